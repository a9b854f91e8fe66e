import { msUntil } from "../session/http";

export const REASONS = { asked: "Asked for a person", misses: "Not understood", scam: "Possible scam" };

/** "freeze_card" as "Freeze card". */
export const named = (name: string) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

export const customerName = (pseudonym: string | null) =>
  pseudonym ? `Customer ${pseudonym.slice(0, 8)}` : "Visitor";

export function age(timestamp: string): string {
  const minutes = Math.floor(-msUntil(timestamp) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 1440
    ? `${Math.floor(minutes / 60)} h ago`
    : `${counted(Math.floor(minutes / 1440), "day")} ago`;
}
