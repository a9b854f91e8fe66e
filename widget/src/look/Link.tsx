import { ExternalLink } from "lucide-react";
import { use } from "react";
import type { LinkCard } from "../wire";
import { OnKiosk } from "./kiosk";

/** Null for any other kind of address, such as one that would run a script. */
export function webAddress(url: string): URL | null {
  try {
    const address = new URL(url);
    return ["http:", "https:"].includes(address.protocol) ? address : null;
  } catch {
    return null;
  }
}

export function Link({ title, url }: LinkCard) {
  const address = webAddress(url);
  if (use(OnKiosk) || !address) {
    return (
      <div className="card">
        <h3>{title}</h3>
        <p className="fine">
          {address
            ? `On your own device, go to ${address.host}${address.pathname}`
            : "This link can’t be opened."}
        </p>
      </div>
    );
  }
  return (
    <a className="card link" href={address.href} target="_blank" rel="noopener noreferrer">
      <span>
        <strong>{title}</strong> <span className="fine">{address.host} · opens in a new tab</span>
      </span>
      <ExternalLink aria-hidden />
    </a>
  );
}
