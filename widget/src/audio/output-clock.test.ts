import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { audibleTime, latencyMs } from "./output-clock";

const NOW_MS = 6_400;

function contextWith(timestamp: AudioTimestamp) {
  return { currentTime: 6, outputLatency: 0.2, baseLatency: 0.01, getOutputTimestamp: () => timestamp };
}

beforeEach(() => {
  vi.stubGlobal("navigator", { userAgent: "Mozilla/5.0 (Windows NT 10.0) Gecko/20100101 Firefox/153.0" });
  vi.spyOn(performance, "now").mockReturnValue(NOW_MS);
});

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

test("the device's timestamp is carried forward to now", () => {
  expect(audibleTime(contextWith({ contextTime: 5.7, performanceTime: NOW_MS - 10 }))).toBeCloseTo(5.71);
});

test("a timestamp that is missing, or far in the future, gives way to the latency", () => {
  expect(audibleTime(contextWith({ contextTime: 0, performanceTime: 0 }))).toBeCloseTo(5.8);
  expect(audibleTime(contextWith({ contextTime: 5.99, performanceTime: 2 * NOW_MS }))).toBeCloseTo(5.8);
});

test("Firefox on Linux is asked nothing that could freeze it", () => {
  vi.stubGlobal("navigator", { userAgent: "Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101 Firefox/153.0" });
  const freeze = () => expect.unreachable();
  const context = Object.defineProperties(contextWith({}), {
    outputLatency: { get: freeze },
    getOutputTimestamp: { value: freeze },
  });
  expect(audibleTime(context)).toBeCloseTo(6 - latencyMs(context) / 1000);
});
