import { ChevronDown, FileText } from "lucide-react";
import type { Citation } from "../wire";

export function Citations({ citations }: { citations: Citation[] }) {
  return citations.map(({ title, section, quote, source }) => (
    <details key={`${source} ${quote}`} className="citation">
      <summary>
        <FileText aria-hidden />
        <span>
          <span className="unseen">Source: </span>
          {[...new Set([title, section])].filter(Boolean).join(" · ")}
        </span>
        <ChevronDown aria-hidden />
      </summary>
      <blockquote>{quote}</blockquote>
      <p className="fine">{source}</p>
    </details>
  ));
}
