// @vitest-environment jsdom
import { act, render } from "@testing-library/react";
import type { ComponentProps } from "react";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Narration } from "../audio/narration";
import { type Entry, PLAIN_REPLY } from "../conversation/entries";
import type { Reply } from "../wire";
import { Announcer } from "./Announcer";

const ASKED: Entry = { kind: "customer", key: "asked", text: "Send it" };

function reply(key: string, more: Partial<Reply> = {}): Entry {
  return { kind: "reply", key, reply: { ...PLAIN_REPLY, id: key, text: `Reply ${key}.`, ...more } };
}

function announced(
  entries: Entry[],
  finishedId: string,
  more: Partial<ComponentProps<typeof Announcer>> = {},
) {
  const spoken = { speaking: false, words: [], finishedId };
  const narration = { subscribe: () => () => {}, spoken: () => spoken } as unknown as Narration;
  const props = { entries, narration, bankerName: "Maya", voiced: true, muted: false, ...more };
  const { container } = render(<Announcer voiceComing={false} microphoneOpen={false} {...props} />);
  act(() => void vi.advanceTimersByTime(5_000));
  return container.textContent;
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("of a reply that was heard, only what came with it is announced, and nothing into a microphone", () => {
  const entries = [reply("a", { expects: "sign_in" })];
  expect(announced(entries, "a")).toMatch(/^On screen: the sign-in form\. To have replies read/);
  expect(announced(entries, "a", { microphoneOpen: true })).toBe("");
});

test("a reply that was spoken at no volume is announced whole", () => {
  expect(announced([reply("a")], "a", { muted: true })).toBe("Maya: Reply a.");
});

test("a reply that the customer cut in on is left behind, but not one that they stopped", () => {
  const cut = reply("a", { heard_text: "Reply" });
  expect(announced([cut, ASKED, reply("b")], "")).toBe("Maya: Reply b.");
  expect(announced([ASKED, cut], "")).toBe("Maya: Reply a.");
});
