import type { Reply } from "../wire";
import type { Entry } from "./entries";

/**
 * The reply whose cards and sources are being talked about. They stay while the customer's next words are
 * being answered, and through a prompt after a silence.
 */
export function onShow(entries: Entry[]): Reply | null {
  const last = entries.findLastIndex((entry) => entry.kind === "reply");
  let intent: string | undefined;
  for (const entry of entries.slice(0, last + 1).reverse()) {
    if (entry.kind !== "reply") break;
    const { reply } = entry;
    if (intent !== undefined && (reply.intent !== intent || reply.confirmation)) break;
    if (reply.cards.length || reply.citations.length) return reply;
    intent = reply.intent;
  }
  return null;
}
