import { expect, it } from "vitest";
import { Animator, type FaceFrame } from "../motion/animator";
import { layersOf } from "./layers";

const REST = new Animator().frame(0, {
  state: "idle",
  emotion: "neutral",
  reducedMotion: true,
  speech: null,
});
const shown = (changes: Partial<FaceFrame>, region: string) =>
  layersOf({ ...REST, ...changes })
    .filter((layer) => layer.region === region)
    .map(({ pose, opacity }) => [pose, opacity]);

it("shows nothing but closed lips on p, b and m", () => {
  expect(shown({ visemes: { PP: 1 }, emotions: { happy: 1 } }, "mouth")).toEqual([["PP", 1]]);
});

it("gives a silent mouth the emotion's shape", () => {
  expect(shown({ emotions: { happy: 1 } }, "mouth")).toEqual([["happy", 1]]);
});

it("favours the stronger of two visemes", () => {
  expect(shown({ visemes: { oh: 0.3, aa: 0.7 } }, "mouth")).toEqual([
    ["aa", 1],
    ["oh", 0.05],
  ]);
});

it("draws a blink over a glance", () => {
  const eyes = shown({ weights: { eyeBlinkLeft: 1 }, gaze: { yaw: 15, pitch: 0, roll: 0 } }, "eyes");
  expect([eyes[0]?.[0], eyes.at(-1)?.[0]]).toEqual(["aside", "closed"]);
});
