import { describe, expect, it, vi } from "vitest";
import { Animator, type FaceFrame, type PlayingSpeech, type Situation } from "./animator";
import { addPose, EMOTIONS, GESTURES, namesOf, POSES, VISEMES, type Weights } from "./poses";

vi.setConfig({ testTimeout: 60_000 }); // Some tests film thousands of frames.

const IDLE: Situation = { state: "idle", emotion: "neutral", reducedMotion: false, speech: null };

function speech(positionMs: number, changes: Partial<PlayingSpeech> = {}): PlayingSpeech {
  const visemes: PlayingSpeech["visemes"] = [
    { viseme: "aa", start_ms: 0, end_ms: 2000 },
    { viseme: "PP", start_ms: 2000, end_ms: 2060 },
  ];
  return { visemes, words: [], emotion: "neutral", gesture: null, positionMs, ...changes };
}

/** One frame every 10 ms, from 0 to `lengthMs`. */
function film(lengthMs: number, at: (ms: number) => Partial<Situation> = () => ({})): FaceFrame[] {
  let seed = 0.3;
  const animator = new Animator(() => {
    seed = (seed + 0.618) % 1;
    return seed;
  });
  return Array.from({ length: lengthMs / 10 + 1 }, (_, i) =>
    animator.frame(i * 10, { ...IDLE, ...at(i * 10) }),
  );
}

const last = (frames: FaceFrame[]) => frames.at(-1) as FaceFrame;
const span = (values: number[]) => Math.max(...values) - Math.min(...values);

describe("the mouth", () => {
  it.each(namesOf(EMOTIONS))("is shut on p, b and m when %s", (emotion) => {
    const { weights } = last(film(2030, (ms) => ({ speech: speech(ms, { emotion }) })));
    expect(weights.jawOpen).toBeLessThanOrEqual(weights.mouthClose ?? 0);
    for (const shape of ["mouthLowerDownLeft", "mouthUpperUpLeft", "mouthShrugUpper", "mouthFunnel"]) {
      expect(weights[shape] ?? 0).toBe(0);
    }
  });

  it("follows the audio in the same frame, when it starts and when it is cut off", () => {
    const frames = film(20, (ms) => ({ speech: ms === 10 ? speech(500) : null }));
    expect(frames.map(({ weights }) => weights.jawOpen ?? 0)).toEqual([0, 0.35, 0]);
  });
});

describe("emotion", () => {
  it("fades in over the speech", () => {
    const frames = film(1500, (ms) => ({ speech: speech(ms, { emotion: "apologetic" }) }));
    expect(frames[2]?.weights.browInnerUp).toBeLessThan(0.1);
    expect(last(frames).weights.browInnerUp).toBeGreaterThan(0.6);
    expect(last(frames).weights.jawOpen).toBeCloseTo(0.35);
  });

  it("names only ARKit shapes, as do the other tables", () => {
    const weights: Weights = {};
    for (const viseme of Object.values(VISEMES)) addPose(weights, viseme.weights);
    for (const { face, lips, in_silence } of Object.values(EMOTIONS)) {
      addPose(weights, { ...face, ...lips, ...in_silence });
    }
    for (const gesture of Object.values(GESTURES)) {
      for (const shape of Object.keys(gesture.weights)) addPose(weights, { [shape]: 1 });
    }
    expect(POSES.shapes).toEqual(expect.arrayContaining(Object.keys(weights)));
    expect(new Set(POSES.shapes).size).toBe(52);
  });
});

describe("signs of life", () => {
  it("blinks fully, 10 to 25 times a minute", () => {
    const shut = film(60_000).map(({ weights }) => weights.eyeBlinkLeft === 1);
    const blinks = shut.filter((now, i) => now && !shut[i - 1]).length;
    expect(blinks).toBeGreaterThanOrEqual(10);
    expect(blinks).toBeLessThanOrEqual(25);
  });

  it("breathes, and keeps its moving eyes on the customer", () => {
    const frames = film(20_000);
    const looks = frames.map(({ gaze, head }) => gaze.yaw + head.yaw);
    expect(span(frames.map(({ breath }) => breath))).toBeCloseTo(1);
    expect(span(looks)).toBeGreaterThan(1);
    expect(Math.max(...looks.map(Math.abs))).toBeLessThan(2);
  });

  it("nods only while listening", () => {
    const idle = film(15_000);
    const listening = film(15_000, () => ({ state: "listening" }));
    expect(span(idle.map(({ head }) => head.pitch))).toBeLessThan(1.3);
    expect(span(listening.map(({ head }, i) => head.pitch - (idle[i]?.head.pitch ?? 0)))).toBeGreaterThan(2);
  });

  it("glances aside while thinking, unless the answer comes at once", () => {
    const looks = film(2000, (ms) => ({ state: ms < 1500 ? "thinking" : "idle" })).map(
      ({ gaze, head }) => gaze.yaw + head.yaw,
    );
    expect([20, 100, 200].map((frame) => (looks[frame] ?? 0) > 10)).toEqual([false, true, false]);
  });
});

describe("gestures", () => {
  it.each([
    ["nod", "pitch"],
    ["head_shake", "yaw"],
    ["tilt", "roll"],
    ["greeting", "pitch"],
  ] as const)("%s turns the head's %s, once in each reply", (gesture, axis) => {
    const plain = film(6000, (ms) => ({ speech: speech(ms % 4000) }));
    const added = film(6000, (ms) => ({ speech: speech(ms % 4000, { gesture }) })).map(
      ({ head }, i) => head[axis] - (plain[i]?.head[axis] ?? 0),
    );
    expect(span(added.slice(0, 200))).toBeGreaterThan(5);
    expect(span(added.slice(200, 400))).toBe(0);
    expect(span(added.slice(400))).toBeGreaterThan(5);
  });
});

describe("reduced motion", () => {
  it("holds head, eyes and chest still while the lips move", () => {
    const frames = film(3000, (ms) => ({ reducedMotion: true, speech: speech(ms, { gesture: "nod" }) }));
    const motion = frames.flatMap(({ head, gaze, breath }) =>
      [head, gaze].flatMap(Object.values).concat(breath),
    );
    expect(new Set(motion)).toEqual(new Set([0]));
    expect(span(frames.map(({ weights }) => weights.jawOpen ?? 0))).toBeCloseTo(0.35);
  });
});
