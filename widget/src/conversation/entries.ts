/** The lines of the log, and how the gateway's transcript is laid over those on the screen. */

import type { Message, Reply } from "../wire";

/** A typed message that isn't known to have arrived. */
export interface Unsent {
  key: string;
  /** As it was typed. The screen may show it masked. */
  text: string;
  /** The confirmation that was on the screen then, which is the only one that it can approve. */
  confirmationId: string;
  /** Whether it may be put in storage. */
  keep: boolean;
}

export type Entry = {
  key: string;
  /** It was there before this page loaded, so it is no news. */
  restored?: boolean;
  /** No transcript has it. */
  local?: boolean;
} & (
  | { kind: "customer"; text: string; unsent?: Unsent; failure?: string }
  | { kind: "reply"; reply: Reply }
  | { kind: "note"; text: string }
);

export const PLAIN_REPLY: Reply = {
  id: "",
  text: "",
  intent: "",
  emotion: "neutral",
  gesture: null,
  expects: null,
  confirmation: null,
  citations: [],
  cards: [],
  suggestions: [],
  pace: null,
  voice: null,
  signed_in: false,
  staff_name: null,
  conversation_id: null,
  said: null,
  commands: null,
  heard_text: null,
};

export const isUnsent = (entry: Entry) => entry.kind === "customer" && entry.unsent !== undefined;

/** A stored transcript, as it is shown. */
export function entriesOf(messages: Message[]): Entry[] {
  return messages.flatMap(({ role, text, reply }, index): Entry[] => {
    const key = reply?.id ?? `stored-${index}`;
    if (role === "user") return [{ kind: "customer", key, text, restored: true }];
    const whole = reply ?? {
      ...PLAIN_REPLY,
      id: key,
      text,
      staff_name: role === "staff" ? "Bank staff" : null,
    };
    return whole.text ? [{ kind: "reply", key, reply: whole, restored: true }] : [];
  });
}

/** The stored entries, with each reply that is on the screen left as it is, and local ones in their places. */
export function overlay(stored: Entry[], shown: Entry[]): Entry[] {
  const replies = new Map(shown.flatMap((entry) => (entry.kind === "reply" ? [[entry.key, entry]] : [])));
  const merged = stored.map((entry) => replies.get(entry.key) ?? entry);
  let place = 0;
  for (const entry of shown) {
    if (entry.local) merged.splice(place++, 0, entry);
    else if (entry.kind === "reply") place = merged.indexOf(entry) + 1 || place;
    else if (!isUnsent(entry) && merged[place]?.kind === "customer") place += 1;
  }
  return merged;
}
