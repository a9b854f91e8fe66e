/** What is on the screen, as a pure function of what has happened. */

import type { Confirmation, HandOff, Message, Reply, ServerEvent, SessionStatus, TurnState } from "../wire";

/** Older entries stay in the transcript, and leave the page. */
const MAX_ENTRIES = 300;
export const LAPSED = "You were signed out to keep your accounts safe, and the screen was cleared.";

const NO_HAND_OFF: HandOff = { type: "hand_off", status: "ended", place: null, staff_name: null };

export type Entry = { key: string; restored?: boolean } & (
  | { kind: "customer"; text: string; spoken?: boolean; delivery?: "sending" | "failed" }
  | { kind: "reply"; reply: Reply }
  | { kind: "note"; text: string }
);

export interface Conversation {
  entries: Entry[];
  /** Reply ids. Each reply may come twice, over HTTP and over the stream. */
  seen: string[];
  /** Counts the entries that have no id of their own. */
  serial: number;
  /** Counts the times that the screen was cleared, for what keeps words of its own. */
  clearings: number;
  /** A generated reply's first sentences. */
  draft: { replyId: string; text: string } | null;
  /** What the customer is saying, or has just said. */
  heard: { text: string; final: boolean } | null;
  turn: TurnState;
  signedIn: boolean;
  customerName: string | null;
  lapsesAt: string | null;
  expects: string | null;
  confirmation: Confirmation | null;
  suggestions: string[];
  handOff: HandOff | null;
}

export type Action =
  | ServerEvent
  | { type: "typed"; key: string; text: string }
  | { type: "delivery"; key: string; delivery?: "sending" | "failed"; text?: string }
  | { type: "note"; text: string }
  /** `asOf` is the last reply that was known when the gateway was asked. */
  | { type: "status"; status: SessionStatus; asOf: string | undefined }
  | { type: "restored"; messages: Message[]; asOf: string | undefined }
  /** The transcript after a sign-in on top of another, which is a new one if the customer has changed. */
  | { type: "signed_in_again"; messages: Message[]; replyId: string }
  | { type: "confirmation_gone"; id: string; text: string }
  | { type: "lapsed" }
  | { type: "line_lost" };

export const EMPTY: Conversation = {
  entries: [],
  seen: [],
  serial: 0,
  clearings: 0,
  draft: null,
  heard: null,
  turn: "listening",
  signedIn: false,
  customerName: null,
  lapsesAt: null,
  expects: null,
  confirmation: null,
  suggestions: [],
  handOff: null,
};

export function reduce(state: Conversation, action: Action): Conversation {
  switch (action.type) {
    case "state":
      return { ...state, turn: action.state };
    case "line_lost":
      return { ...state, turn: "listening", heard: null, draft: null };
    case "transcript":
      return hear(state, action);
    case "reply_delta": {
      if (state.seen.includes(action.reply_id)) return state;
      const before = state.draft?.replyId === action.reply_id ? `${state.draft.text} ` : "";
      return { ...state, draft: { replyId: action.reply_id, text: before + action.text.trim() } };
    }
    case "interrupted":
      return state.draft?.replyId === action.reply_id ? { ...state, draft: null } : state;
    case "reply":
      return receive(state, action);
    case "hand_off":
      return handOver(state, action);
    case "typed": {
      const entry: Entry = { kind: "customer", key: action.key, text: action.text, delivery: "sending" };
      return append({ ...state, suggestions: [], heard: null }, entry);
    }
    case "delivery": {
      const { key, delivery, text } = action;
      const entries = state.entries.map((entry) =>
        entry.key === key && entry.kind === "customer"
          ? { ...entry, delivery, text: text ?? entry.text }
          : entry,
      );
      return { ...state, entries };
    }
    case "note":
      return note(state, action.text);
    case "status":
      return action.asOf === state.seen.at(-1) ? applyStatus(state, action.status) : state;
    case "restored":
      return restore(state, action.messages, action.asOf);
    case "signed_in_again": {
      const stored = entriesOf(action.messages);
      const sameCustomer = stored.some(({ key }) => key !== action.replyId && state.seen.includes(key));
      if (sameCustomer) return state;
      const entries = state.entries.filter(({ key }) => key === action.replyId);
      return { ...state, entries, handOff: null, clearings: state.clearings + 1 };
    }
    case "confirmation_gone":
      if (state.confirmation?.id !== action.id) return state;
      return note({ ...state, confirmation: null, expects: null, suggestions: [] }, action.text);
    case "lapsed":
      return state.signedIn ? note(clear(state), LAPSED) : state;
    default:
      return state;
  }
}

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
  signed_in: false,
  staff_name: null,
};

function append(state: Conversation, entry: Entry): Conversation {
  return { ...state, serial: state.serial + 1, entries: [...state.entries, entry].slice(-MAX_ENTRIES) };
}

function note(state: Conversation, text: string): Conversation {
  return append(state, { kind: "note", key: `note-${state.serial}`, text });
}

function clear({ seen, serial, turn, clearings }: Conversation): Conversation {
  return { ...EMPTY, seen, serial, turn, clearings: clearings + 1 };
}

function hear(state: Conversation, { text, final, continues }: Extract<Action, { type: "transcript" }>) {
  const heard = text ? { text, final } : null;
  if (!final || !text) return { ...state, heard };
  const cut = continues
    ? state.entries.findLastIndex((entry) => entry.kind === "customer" && entry.spoken)
    : -1;
  const entries = cut < 0 ? state.entries : state.entries.slice(0, cut);
  const entry: Entry = { kind: "customer", key: `spoken-${state.serial}`, text, spoken: true };
  return append({ ...state, entries, heard, suggestions: [] }, entry);
}

function receive(before: Conversation, reply: Reply): Conversation {
  if (before.seen.includes(reply.id)) return before;
  const entry: Entry = { kind: "reply", key: reply.id, reply };
  const seen = [...before.seen, reply.id].slice(-2 * MAX_ENTRIES);
  // A person's message says nothing of the sign-in.
  if (reply.staff_name) return append({ ...before, seen }, entry);

  const { expects, confirmation, suggestions, signed_in: signedIn } = reply;
  const kept = before.signedIn && !signedIn ? clear(before) : before;
  const state = { ...kept, seen, expects, confirmation, suggestions, signedIn, draft: null, heard: null };
  // The greeting comes first even when the customer was quicker.
  const opening = !before.seen.length && reply.intent === "greeting";
  if (opening) return { ...state, entries: state.entries.toSpliced(unsentFrom(state.entries), 0, entry) };
  return reply.text ? append(state, entry) : state;
}

function unsentFrom(entries: Entry[]): number {
  return entries.findLastIndex((entry) => entry.kind !== "customer" || !entry.delivery) + 1;
}

function handOver(state: Conversation, handOff: HandOff): Conversation {
  // The banker goes on helping a customer who waits.
  if (handOff.status === "waiting") return { ...state, handOff };
  if (handOff.status === "with_staff") return { ...state, handOff, confirmation: null };
  const { status, staff_name } = state.handOff ?? {};
  const left = status === "with_staff" ? `${staff_name ?? "Our colleague"} has left the conversation. ` : "";
  return status ? note({ ...state, handOff: null }, `${left}You’re back with the AI banker.`) : state;
}

function applyStatus(state: Conversation, status: SessionStatus): Conversation {
  const current = status.signed_in ? state : reduce(state, { type: "lapsed" });
  return {
    ...handOver(current, status.hand_off ?? NO_HAND_OFF),
    signedIn: status.signed_in,
    customerName: status.customer_name,
    lapsesAt: status.sign_in_lapses_at,
    expects: status.expects,
    confirmation: status.confirmation,
  };
}

/** Takes the gateway's transcript, and keeps what it can't have known yet. */
function restore(state: Conversation, messages: Message[], asOf: string | undefined): Conversation {
  const stored = entriesOf(messages);
  const replies = stored.flatMap((entry) => (entry.kind === "reply" ? [entry.reply] : []));
  const missed = replies.filter((reply) => !state.seen.includes(reply.id));
  if (!missed.length || asOf !== state.seen.at(-1)) return state;
  // What came while the line was down is news; what a new page loads is not.
  const isNews = (entry: Entry) => asOf !== undefined && missed.some((reply) => reply.id === entry.key);
  return {
    ...state,
    entries: [
      ...stored.map((entry) => ({ ...entry, restored: !isNews(entry) })),
      ...state.entries.filter((entry) => entry.kind === "customer" && entry.delivery),
    ].slice(-MAX_ENTRIES),
    seen: [...state.seen, ...missed.map((reply) => reply.id)],
    suggestions: replies.at(-1)?.suggestions ?? [],
  };
}
