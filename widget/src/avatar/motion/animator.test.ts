import { describe, expect, it, vi } from "vitest";
import { Animator, type FaceFrame, type PlayingSpeech, type Situation } from "./animator";
import { AXES, addPose, EMOTIONS, GESTURES, namesOf, POSES, VISEMES, type Weights } from "./poses";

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

const CARD = { id: "1", side: "right" } as const;

/** Each lasts 400 ms. One that starts with a star has an accent in its middle. */
function wordsOf(text: string): PlayingSpeech["words"] {
  return text.split(" ").map((word, at) => ({
    text: word.replace("*", ""),
    start_ms: 400 * at,
    end_ms: 400 * at + 400,
    accents: word.startsWith("*") ? [{ after_ms: 200, strength: 1 }] : [],
  }));
}

function saying(text: string, more: Partial<Situation> = {}): FaceFrame[] {
  const words = wordsOf(text);
  return film(400 * words.length, (ms) => ({ ...more, speech: speech(ms, { words }) }));
}

type Measure = (frame: FaceFrame) => number;
const pitch: Measure = ({ head }) => head.pitch;
const brows: Measure = ({ weights }) => weights.browOuterUpLeft ?? 0;
const smile: Measure = ({ weights }) => weights.mouthSmileLeft ?? 0;
const look: Measure = ({ gaze, head }) => gaze.yaw + head.yaw;

/** How one film differs from another, frame by frame. */
function over(frames: FaceFrame[], plain: FaceFrame[], measure: Measure): number[] {
  return frames.map((frame, at) => measure(frame) - measure(plain[at] as FaceFrame));
}

/** The times of the peaks above `least`. */
function peaks(values: number[], least: number): number[] {
  const isPeak = (value: number, at: number) =>
    value > least && value > (values[at - 1] ?? value) && value >= (values[at + 1] ?? value + 1);
  return values.flatMap((value, at) => (isPeak(value, at) ? [10 * at] : []));
}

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

  it("glances aside while thinking, unless the answer comes at once", () => {
    const looks = film(2000, (ms) => ({ state: ms < 1500 ? "thinking" : "idle" })).map(
      ({ gaze, head }) => gaze.yaw + head.yaw,
    );
    expect([20, 100, 200].map((frame) => (looks[frame] ?? 0) > 10)).toEqual([false, true, false]);
  });
});

describe("the voice", () => {
  it.each([
    ["head", pitch, 1.5],
    ["brows", brows, 0.2],
  ])("moves the %s on its accents and nowhere else", (_, measure, least) => {
    const added = over(saying("I'll send *fifty to her *today then"), saying("a b c d e f g"), measure);
    const times = peaks(added, least);
    expect(times).toHaveLength(2);
    for (const [at, ms] of [1000, 2200].entries()) expect(Math.abs((times[at] ?? 0) - ms)).toBeLessThan(40);
    expect(span(added.slice(0, 70))).toBe(0);
  });

  it("lifts the brows and tilts the head at a question's end", () => {
    const [asked, told] = [saying("You want to go on now?"), saying("You want to go on now")];
    expect(span(over(asked, told, brows).slice(0, 150))).toBe(0);
    expect(over(asked, told, brows).at(-1)).toBeGreaterThan(0.35);
    expect(over(asked, told, ({ head }) => head.roll).at(-1)).toBeGreaterThan(2);
  });

  it("shifts the head and shoulders, and blinks, where a phrase ends", () => {
    const [two, one] = [saying("a b c d, e f g h"), saying("a b c d e f g h")];
    expect(span(over(two, one, ({ head }) => head.yaw).slice(0, 160))).toBe(0);
    expect(over(two, one, ({ head }) => head.yaw).at(-1)).toBeLessThan(-2.5);
    expect(over(two, one, ({ torso }) => torso.yaw).at(-1)).toBeLessThan(-0.4);
    expect([two, one].map((frames) => frames[166]?.weights.eyeBlinkLeft ?? 0)).toEqual([1, 0]);
  });
});

describe("a card", () => {
  it.each([
    ["left", "yaw", -1],
    ["right", "yaw", 1],
    ["below", "pitch", 1],
  ] as const)("%s gets one glance, eyes first", (side, axis, sign) => {
    const [frames, plain] = [film(4000, () => ({ card: { id: "1", side } })), film(4000)];
    const eyes = over(frames, plain, ({ gaze }) => sign * gaze[axis]);
    const head = over(frames, plain, ({ head }) => sign * head[axis]);
    expect(eyes[10]).toBeGreaterThan(12);
    expect(head[10]).toBeLessThan(1.5);
    expect(head[80]).toBeGreaterThan(3);
    expect(span(eyes.slice(250))).toBeLessThan(2.5);
  });

  it("is glanced at once, however often it is hidden and shown", () => {
    const card = (ms: number) => (ms >= 6000 ? { ...CARD, id: "2" } : ms % 2000 < 1500 ? CARD : null);
    const looks = film(7000, (ms) => ({ card: card(ms) })).map(look);
    expect([50, 250, 450, 650].map((at) => (looks[at] ?? 0) > 10)).toEqual([true, false, false, true]);
  });

  it.each([
    ["Here. Is it this one?", 400],
    ["Which of these do you", 0], // The rest has yet to arrive.
  ])("gets no look during a question: %s", (text, askedAtMs) => {
    const looks = saying(text, { card: CARD }).map(look);
    expect(Math.max(...looks.slice(askedAtMs / 10).map(Math.abs))).toBeLessThan(2);
    expect(look(saying("Here are the ones", { card: CARD })[50] as FaceFrame)).toBeGreaterThan(15);
  });
});

describe("listening", () => {
  const PARTS = [
    "I was",
    "I was at the shop and...",
    "I was at the shop and it went,",
    "I was at the shop and it went, so then I",
  ];
  const heard = (ms: number) => PARTS[Math.min(3, Math.floor(ms / 1200))];
  const nods = (emotion: Situation["emotion"]) =>
    over(
      film(9000, (ms) => ({ emotion, state: "listening", heard: heard(ms) })),
      film(9000, () => ({ emotion, state: "listening", heard: "I" })),
      pitch,
    );

  it("leans in and lifts the brows once there are words", () => {
    const [frames, plain] = [film(2000, () => ({ heard: "I" })), film(2000, () => ({ state: "listening" }))];
    expect(over(frames, plain, ({ torso }) => torso.pitch).at(-1)).toBeGreaterThan(1);
    expect(over(frames, plain, brows).at(-1)).toBeGreaterThan(0.1);
  });

  it("nods once at a clause's end and once at a silence, and never to an open microphone", () => {
    expect(peaks(nods("neutral"), 1).map((ms) => Math.round(ms / 200) * 200)).toEqual([2600, 5200]);
    expect(span(film(15_000, () => ({ state: "listening" })).map(pitch))).toBeLessThan(2);
  });

  it("bows the head slowly and slightly at bad news", () => {
    const pace = (angles: number[]) => span(angles.map((angle, at) => angle - (angles[at - 1] ?? angle)));
    expect(pace(nods("concerned"))).toBeLessThan(pace(nods("neutral")) / 2);
    expect(peaks(nods("concerned"), 1)).toHaveLength(2);
  });
});

describe("a smile", () => {
  it.each([{ heard: "My husband" }, { state: "thinking" }] as const)("fades given %j", (change) => {
    const smiles = film(2000, (ms) => ({ emotion: "happy", ...(ms >= 1000 && change) })).map(smile);
    expect(smiles[99]).toBeGreaterThan(0.4);
    expect(smiles.at(-1)).toBeLessThan(0.01);
  });

  it.each(["neutral", "concerned", "apologetic"] as const)("is in no sound or state when %s", (emotion) => {
    const visemes = namesOf(VISEMES).map((viseme, at) => ({
      viseme,
      start_ms: 200 * at,
      end_ms: 200 * at + 200,
    }));
    const frames = film(6000, (ms) => ({
      emotion,
      state: ms < 4500 ? "listening" : "thinking",
      speech: ms < 3000 ? speech(ms, { emotion, visemes, gesture: "nod" }) : null,
    }));
    expect(Math.max(...frames.map(smile))).toBe(0);
  });
});

it("keeps within the angles that the 2D face can show, and never jumps", () => {
  const words = wordsOf("*Here, *it *is. *Is *it *right?");
  const frames = film(30_000, (ms) => ({
    card: { id: `${Math.floor(ms / 1700)}`, side: ms % 3400 < 1700 ? "left" : "below" },
    heard: "one two three.",
    speech:
      ms % 3000 < 2100 ? speech(ms % 3000, { words, gesture: "greeting", emotion: "apologetic" }) : null,
  }));
  const widest = (part: "head" | "torso" | "gaze") =>
    Math.max(...frames.flatMap((frame) => Object.values(frame[part]).map(Math.abs)));
  expect(widest("head")).toBeLessThan(7);
  expect(widest("torso")).toBeLessThan(2);
  expect(widest("gaze")).toBeLessThanOrEqual(20);
  for (const axis of AXES) {
    const steps = over(frames.slice(1), frames, ({ head }) => head[axis]);
    expect(Math.max(...steps.map(Math.abs))).toBeLessThan(0.7);
  }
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
    expect(span(added.slice(0, 200))).toBeGreaterThan(3.5);
    expect(span(added.slice(250, 400))).toBeLessThan(0.1);
    expect(span(added.slice(400))).toBeGreaterThan(3.5);
  });
});

describe("reduced motion", () => {
  it("holds head, eyes and chest still while the lips move", () => {
    const frames = film(6000, (ms) => ({
      reducedMotion: true,
      card: CARD,
      speech: ms < 3000 ? speech(ms, { gesture: "nod", words: wordsOf("Is *that all?") }) : null,
      heard: "Yes, that is all.",
    }));
    expect(span(frames.map(({ weights }) => weights.browOuterUpLeft ?? 0))).toBe(0);
    expect(span(frames.map(({ weights }) => weights.eyeBlinkLeft ?? 0))).toBe(1);
    const motion = frames.flatMap(({ head, torso, gaze, breath }) =>
      [head, torso, gaze].flatMap(Object.values).concat(breath),
    );
    expect(new Set(motion)).toEqual(new Set([0]));
    expect(span(frames.map(({ weights }) => weights.jawOpen ?? 0))).toBeCloseTo(0.35);
  });
});
