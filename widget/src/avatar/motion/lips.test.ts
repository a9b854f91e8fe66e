import { describe, expect, it } from "vitest";
import type { TimedViseme, Viseme } from "../../wire";
import { visemesAt } from "./lips";
import { namesOf, sharesOf, VISEMES } from "./poses";

function timeline(...sounds: [Viseme, number][]): TimedViseme[] {
  let end_ms = 0;
  return sounds.map(([viseme, length]) => {
    end_ms += length;
    return { viseme, start_ms: end_ms - length, end_ms };
  });
}

const milliseconds = (from: number, to: number) => Array.from({ length: to - from }, (_, i) => from + i);

describe("visemesAt", () => {
  it.each(namesOf(VISEMES))(
    "closes the lips for a whole 30 Hz frame on a brief p between two %s",
    (around) => {
      const sounds = timeline([around, 100], ["PP", 12], [around, 100]);
      for (const ms of milliseconds(89, 123)) expect(visemesAt(sounds, ms)).toEqual({ PP: 1 });
    },
  );

  it("rounds the lips ahead of a rounded vowel", () => {
    const mix = visemesAt(timeline(["kk", 70], ["ou", 150]), 45);
    expect(mix.ou).toBeGreaterThan(0.4);
    expect(mix.kk).toBeGreaterThan(0.2);
  });

  it.each(namesOf(VISEMES).slice(1))("centres %s on its sound, neither early nor late", (viseme) => {
    const sounds = timeline(["sil", 300], [viseme, 200], ["sil", 300]);
    const shares = milliseconds(0, 800).map((ms) => visemesAt(sounds, ms)[viseme] ?? 0);
    const total = shares.reduce((sum, share) => sum + share);
    expect(shares.reduce((sum, share, ms) => sum + share * ms, 0) / total).toBeCloseTo(400, 0);
    expect(shares[400]).toBeCloseTo(1);
  });

  it("always adds up to one and never jumps", { timeout: 60_000 }, () => {
    const sounds = timeline(...namesOf(VISEMES).map((name, i): [Viseme, number] => [name, (i * 37) % 130]));
    for (const ms of milliseconds(-200, 1300)) {
      const [now, next] = [visemesAt(sounds, ms), visemesAt(sounds, ms + 1)];
      expect(sharesOf(now).reduce((sum, [, share]) => sum + share, 0)).toBeCloseTo(1);
      for (const [name, share] of sharesOf(now))
        expect(Math.abs(share - (next[name] ?? 0))).toBeLessThan(0.08);
    }
  });

  it.each([-500, 5000, Number.NaN])("rests at %s ms, outside the speech", (ms) => {
    expect(visemesAt(timeline(["aa", 100]), ms)).toEqual({ sil: 1 });
  });
});
