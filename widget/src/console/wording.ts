import { msUntil } from "../session/http";
import type { QueueEntry } from "../wire";

export const REASONS = { asked: "Asked for a person", misses: "Not understood", scam: "Possible scam" };
export const CONTACT_KINDS = { call_back: "Call back", written_reply: "Written reply" };

/** "freeze_card" as "Freeze card". */
export const named = (name: string) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

/** Either can be searched for. */
export const customerName = (pseudonym: string | null, conversationId: string) =>
  pseudonym ? `Customer ${pseudonym.slice(0, 8)}` : `Visitor ${conversationId.slice(0, 8)}`;

/** Their own name, for the member who serves them. */
export const nameOf = (who: Pick<QueueEntry, "identity" | "pseudonym" | "conversation_id">) =>
  who.identity?.name || customerName(who.pseudonym, who.conversation_id);

export function age(timestamp: string): string {
  const minutes = Math.floor(-msUntil(timestamp) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 1440
    ? `${Math.floor(minutes / 60)} h ago`
    : `${counted(Math.floor(minutes / 1440), "day")} ago`;
}
