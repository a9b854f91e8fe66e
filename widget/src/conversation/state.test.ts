import { expect, test } from "vitest";
import type { Message, Reply, SessionStatus } from "../wire";
import { type Action, EMPTY, LAPSED, PLAIN_REPLY, reduce } from "./state";

const reply = (text: string, more: Partial<Reply> = {}) =>
  ({ ...PLAIN_REPLY, type: "reply", id: text, text, ...more }) as const;
const said = (text: string, continues = false): Action => ({
  type: "transcript",
  text,
  final: true,
  continues,
});
const stored = (text: string): Message => ({ role: "assistant", text, timestamp: "", reply: reply(text) });
const SIGNED_OUT: SessionStatus = {
  hand_off: null,
  signed_in: false,
  customer_name: null,
  sign_in_lapses_at: null,
  expects: null,
  confirmation: null,
};

const after = (...actions: Action[]) => actions.reduce(reduce, EMPTY);
const screen = (...actions: Action[]) =>
  after(...actions).entries.map((entry) => (entry.kind === "reply" ? entry.reply.text : entry.text));

test("a reply that comes over HTTP and over the stream is shown once", () => {
  expect(screen(reply("Hi"), reply("Hi"))).toEqual(["Hi"]);
});

test("the greeting comes first even when the customer typed before it arrived", () => {
  const typed: Action = { type: "typed", key: "k", text: "Balance" };
  expect(screen(typed, reply("I'm an AI", { intent: "greeting" }))).toEqual(["I'm an AI", "Balance"]);
});

test("signing out clears the screen, and a late copy of an old reply doesn't come back", () => {
  const balance = reply("$5", { signed_in: true });
  expect(screen(balance, said("sign out"), reply("Signed out"), balance)).toEqual(["Signed out"]);
});

test("a lapse clears the screen and says why", () => {
  const lapse: Action = { type: "status", status: SIGNED_OUT, asOf: "$5" };
  expect(screen(reply("$5", { signed_in: true }), lapse)).toEqual([LAPSED]);
});

test("a status that was asked for before the last reply is ignored", () => {
  const stale: Action = { type: "status", status: SIGNED_OUT, asOf: "Hi" };
  expect(after(reply("Hi"), reply("Welcome", { signed_in: true }), stale).signedIn).toBe(true);
});

test("signing in on top of a sign-in clears the screen only for another customer", () => {
  const both = [reply("$5", { signed_in: true }), reply("Welcome", { signed_in: true })];
  const again = (...texts: string[]): Action => ({
    type: "signed_in_again",
    messages: texts.map(stored),
    replyId: "Welcome",
  });
  expect(screen(...both, again("$5", "Welcome"))).toEqual(["$5", "Welcome"]);
  expect(screen(...both, again("Welcome"))).toEqual(["Welcome"]);
});

test("a person's message doesn't sign the customer out", () => {
  expect(screen(reply("$5", { signed_in: true }), reply("Hello", { staff_name: "Sam" }))).toEqual([
    "$5",
    "Hello",
  ]);
});

test("speech that goes on replaces the cut-off turn and its reply", () => {
  const turns = [reply("Hi"), said("Send fifty"), reply("To whom?"), said("Send fifty to Ann", true)];
  expect(screen(...turns)).toEqual(["Hi", "Send fifty to Ann"]);
});

test("a generated reply grows by sentences until the whole replaces it", () => {
  const delta = (text: string): Action => ({
    type: "reply_delta",
    reply_id: "r",
    text,
    emotion: "neutral",
    gesture: null,
  });
  expect(after(delta("One."), delta("Two.")).draft?.text).toBe("One. Two.");
  expect(after(delta("One."), reply("One. Two.", { id: "r" }), delta("Two.")).draft).toBeNull();
});

test("after a dropped line only what was missed is news, and an unsent message is kept", () => {
  const { entries } = after(
    reply("Hi"),
    { type: "typed", key: "k", text: "Unsent" },
    { type: "restored", messages: [stored("Hi"), stored("Missed")], asOf: "Hi" },
  );
  expect(entries.map(({ key, restored }) => [key, Boolean(restored)])).toEqual([
    ["Hi", true],
    ["Missed", false],
    ["k", false],
  ]);
});

test("the page holds a bounded number of messages", () => {
  expect(screen(...Array.from({ length: 400 }, (_, at) => reply(`${at}`)))).toHaveLength(300);
});

test("a status tells of a hand-off that no stream did, and of its end", () => {
  const hand_off = { type: "hand_off", status: "with_staff", place: null, staff_name: "Sam" } as const;
  const withSam: Action = { type: "status", status: { ...SIGNED_OUT, hand_off }, asOf: undefined };
  expect(after(withSam).handOff).toEqual(hand_off);
  expect(screen(withSam, { ...withSam, status: SIGNED_OUT })).toEqual([
    "Sam has left the conversation. You’re back with the AI banker.",
  ]);
});
