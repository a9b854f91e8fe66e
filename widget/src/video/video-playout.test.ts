import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Speech } from "../wire";
import { VideoPlayout } from "./video-playout";

beforeEach(() => void vi.useFakeTimers({ toFake: ["performance"] }));
afterEach(() => void vi.useRealTimers());

const speech = (reply_id: string): Speech => ({
  type: "speech",
  reply_id,
  emotion: "warm",
  gesture: null,
  words: [],
  visemes: [],
});

test("the position is the node's, less the time that sound spends in the browser", () => {
  const playout = new VideoPlayout({ elements: [], delayMs: () => 80 });
  playout.handle({ type: "video_clock", reply_id: "r", ms: 500, playing: true });
  expect(playout.position()).toBeNull();
  vi.advanceTimersByTime(200);
  playout.handle({ type: "video_clock", reply_id: "r", ms: 700, playing: false });
  expect(playout.position()).toEqual({ replyId: "r", ms: 620, playing: true });
  vi.advanceTimersByTime(300);
  expect(playout.position()).toEqual({ replyId: "r", ms: 700, playing: false });
});

test("captions stop when the clocks do", () => {
  const playout = new VideoPlayout({ elements: [], delayMs: () => 0 });
  playout.handle({ type: "video_clock", reply_id: "r", ms: 0, playing: true });
  vi.advanceTimersByTime(9_000);
  expect(playout.position()).toEqual({ replyId: "r", ms: 1_000, playing: false });
});

test("a flush mutes the rest of that reply, and not the next", () => {
  const video = { muted: true };
  const playout = new VideoPlayout({ elements: [video], delayMs: () => 0 });
  playout.handle(speech("first"));
  expect(video.muted).toBe(false);
  playout.flush();
  playout.handle(speech("first"));
  expect(video.muted).toBe(true);
  playout.handle(speech("second"));
  expect(video.muted).toBe(false);
});
