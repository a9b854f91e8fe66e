import { ChevronDown, FileText } from "lucide-react";
import type { Citation } from "../wire";

export const citedPlace = ({ title, section }: Citation) =>
  [...new Set([title, section])].filter(Boolean).join(" · ");

/** One line for each section that is cited, which opens to its quotes. */
export function Citations({ citations }: { citations: Citation[] }) {
  return [...new Set(citations.map(citedPlace))].map((name) => {
    const here = citations.filter((citation) => citedPlace(citation) === name);
    const distinct = (part: "quote" | "source") => [...new Set(here.map((citation) => citation[part]))];
    return (
      <details key={name} className="citation">
        <summary>
          <FileText aria-hidden />
          <span>
            <span className="unseen">Source: </span>
            {name}
          </span>
          <ChevronDown aria-hidden />
        </summary>
        {distinct("quote").map((quote) => (
          <blockquote key={quote}>{quote}</blockquote>
        ))}
        <p className="fine">{distinct("source").join(", ")}</p>
      </details>
    );
  });
}
