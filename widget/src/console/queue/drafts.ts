/** What an agent has written and not yet sent, by conversation or request. It lasts as long as their sign-in. */

import { useSyncExternalStore } from "react";
import { newClientId } from "../../session/http";
import { recall, remember } from "../../storage";

/** The id lasts until the text changes, so a draft whose answer was lost can safely be sent again. */
export interface Draft {
  text: string;
  client_id: string;
}

const BLANK: Draft = { text: "", client_id: "" };

let drafts = recall<Record<string, Draft>>("sessionStorage", "drafts") ?? {};
const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function keep(latest: typeof drafts) {
  drafts = latest;
  remember("sessionStorage", "drafts", drafts);
  for (const listener of listeners) listener();
}

export const forgetDrafts = () => keep({});

export const hasDraft = (subject: string) => Boolean(drafts[subject]?.text.trim());

export function useDraft(subject: string) {
  const read = () => drafts[subject] ?? BLANK;
  const edit = (change: (text: string) => string) =>
    keep({ ...drafts, [subject]: { text: change(read().text), client_id: newClientId() } });
  return [useSyncExternalStore(subscribe, read), edit] as const;
}
