import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { RtpPlayout } from "./rtp-playout";

let source = { rtpTimestamp: 0, timestamp: 0, source: 1 };
let playout: RtpPlayout;
const element = { muted: false } as HTMLAudioElement;

const deliver = (rtpTimestamp: number) => {
  source = { ...source, rtpTimestamp, timestamp: Date.now() };
};
const mark = (ms: number, rtp_timestamp: number, playing = true, reply_id = "a") =>
  playout.handle({ type: "speech_clock", reply_id, ms, rtp_timestamp, playing });

beforeEach(() => {
  vi.useFakeTimers({ now: new Date("2030-01-01") });
  playout = new RtpPlayout({ getSynchronizationSources: () => [source] }, { element, latencyMs: 30 });
});
afterEach(() => vi.useRealTimers());

test("the position is the packet's, plus its age, less the loudspeaker's delay", () => {
  mark(0, 1_000);
  deliver(1_000 + 48 * 500);
  vi.advanceTimersByTime(12);
  expect(playout.position()).toEqual({ replyId: "a", ms: 482, playing: true });
});

test("the RTP counter may wrap in mid-reply", () => {
  mark(0, 2 ** 32 - 48 * 100);
  deliver(48 * 200);
  expect(playout.position()?.ms).toBe(270);
});

test("a pause holds the position from when it is heard, not from when it is announced", () => {
  mark(0, 0);
  mark(400, 48 * 400, false);
  mark(400, 48 * 1_000);
  deliver(48 * 330);
  expect(playout.position()).toMatchObject({ ms: 300, playing: true });
  deliver(48 * 700);
  expect(playout.position()).toMatchObject({ ms: 400, playing: false });
  deliver(48 * 1_130);
  expect(playout.position()).toMatchObject({ ms: 500, playing: true });
});

test("the lips stop when the packets do", () => {
  mark(0, 0);
  deliver(48 * 100);
  vi.advanceTimersByTime(1_000);
  expect(playout.position()?.playing).toBe(false);
});

test("a flush silences the jitter buffer until the next reply", () => {
  const speech = { type: "speech", emotion: "neutral", gesture: null } as const;
  playout.handle({ ...speech, reply_id: "a", words: [], visemes: [] });
  mark(0, 0);
  playout.flush();
  playout.handle({ ...speech, reply_id: "a", words: [], visemes: [] });
  expect([playout.position(), element.muted]).toEqual([null, true]);
  playout.handle({ ...speech, reply_id: "b", words: [], visemes: [] });
  expect(element.muted).toBe(false);
});
