import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { ClientEvent } from "../wire";
import { Narration } from "./narration";
import type { Position } from "./playout";

let narration: Narration;
let position: Position | null;
let sent: ClientEvent[];
const flush = vi.fn();

function speech(reply_id: string, text: string, from = 0) {
  const words = text
    .split(" ")
    .map((text, at) => ({ text, start_ms: from + at * 100, end_ms: from + at * 100 + 100, accents: [] }));
  narration.handle({ type: "speech", reply_id, emotion: "warm", gesture: null, words, visemes: [] });
}

function playTo(replyId: string, ms: number, playing = true) {
  position = { replyId, ms, playing };
  vi.advanceTimersByTime(300);
}

beforeEach(() => {
  vi.useFakeTimers();
  narration = new Narration();
  position = null;
  sent = [];
  narration.follow({
    playout: { handle() {}, position: () => position, flush },
    send: (event) => sent.push(event),
  });
  flush.mockClear();
});
afterEach(() => vi.useRealTimers());

test("words appear as they sound, across several speech events", () => {
  speech("a", "Your balance");
  speech("a", "is $5.", 200);
  playTo("a", 120);
  expect(narration.spoken().words).toEqual(["Your", "balance"]);
  playTo("a", 310);
  expect(narration.spoken().words).toEqual(["Your", "balance", "is", "$5."]);
  expect(sent.at(-1)).toEqual({ type: "played", reply_id: "a", ms: 310 });
});

test("a reply is over when it has been heard, not when it has been sent", () => {
  speech("a", "one two three");
  narration.handle({ type: "speech_end", reply_id: "a" });
  playTo("a", 150);
  expect(narration.spoken().speaking).toBe(true);
  playTo("a", 299, false);
  expect(narration.spoken()).toMatchObject({ speaking: false, finishedId: "a" });
  expect(sent.at(-1)).toEqual({ type: "played", reply_id: "a", ms: 300 });
});

test("the mouth rests during a pause, and the captions stay", () => {
  speech("a", "one two three");
  playTo("a", 150, false);
  expect(narration.playing()).toBeNull();
  expect(narration.spoken()).toMatchObject({ speaking: true, words: ["one", "two"] });
});

test("the next reply takes the lips only when its own sound begins", () => {
  speech("a", "one two");
  speech("b", "three");
  playTo("a", 150);
  expect(narration.playing()?.words).toHaveLength(2);
  playTo("b", 10);
  expect(narration.spoken().words).toEqual(["three"]);
});

test("stopping is at once, tells how much was heard, and ignores the reply's late events", () => {
  speech("a", "one two three");
  position = { replyId: "a", ms: 140, playing: true };
  narration.stop();
  speech("a", "four", 300);
  expect(sent).toEqual([{ type: "played", reply_id: "a", ms: 140 }, { type: "interrupt" }]);
  expect(flush).toHaveBeenCalledOnce();
  expect([narration.playing(), narration.spoken().speaking]).toEqual([null, false]);
});

test("audio that never comes doesn't leave the banker speaking for ever", () => {
  speech("a", "one");
  narration.handle({ type: "speech_end", reply_id: "a" });
  vi.advanceTimersByTime(3_000);
  expect(narration.spoken()).toMatchObject({ speaking: false, finishedId: null });
});
