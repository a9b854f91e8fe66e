import { expect, test } from "vitest";
import { Resampler } from "./resampler";

const tone = (hertz: number, rate: number, length = rate / 5) =>
  Float32Array.from({ length }, (_, at) => Math.sin((2 * Math.PI * hertz * at) / rate));

function inPieces(samples: Float32Array, fromRate: number, toRate: number): number[] {
  const resampler = new Resampler(fromRate, toRate);
  const output: number[] = [];
  for (let at = 0, size = 1; at < samples.length; at += size, size = ((size * 7) % 500) + 1) {
    output.push(...resampler.push(samples.subarray(at, at + size)));
  }
  return output;
}

test.each([
  [22_050, 48_000],
  [48_000, 16_000],
  [44_100, 16_000],
  [16_000, 16_000],
])("a tone keeps its pitch, level and timing from %i to %i Hz, with no click at the joins", (from, to) => {
  const output = inPieces(tone(440, from), from, to);
  const expected = tone(440, to, output.length);
  const errors = output.map((sample, at) => Math.abs(sample - (expected[at] ?? 0))).slice(50);
  expect(Math.max(...errors)).toBeLessThan(0.01);
  expect(output.length).toBeGreaterThan(to / 5 - 30);
});

test("what 16 kHz can't carry is removed, not folded into speech", () => {
  const output = inPieces(tone(12_000, 48_000), 48_000, 16_000).slice(50);
  expect(Math.max(...output.map(Math.abs))).toBeLessThan(0.01);
});
