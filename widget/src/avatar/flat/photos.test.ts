import { expect, it } from "vitest";
import type { FaceFrame } from "../motion/animator";
import { photosFor } from "./photos";

const shown = (frame: Partial<FaceFrame>) =>
  photosFor({ visemes: { sil: 1 }, emotions: { neutral: 1 }, weights: {}, ...frame });

it("shows nothing but closed lips on p, b and m", () => {
  expect(shown({ visemes: { PP: 1 }, emotions: { happy: 1 } }).mouth).toEqual([["PP", 1]]);
});

it("gives a silent mouth the emotion's shape", () => {
  expect(shown({ emotions: { happy: 1 } }).mouth).toEqual([["happy", 1]]);
});

it("mixes two visemes only while they are nearly equal", () => {
  expect(shown({ visemes: { oh: 0.25, aa: 0.75 } }).mouth).toEqual([["aa", 1]]);
  expect(shown({ visemes: { oh: 0.5, aa: 0.5 } }).mouth[1]?.[1]).toBeGreaterThan(0.3);
});

it("takes lips that have begun to part from an open photograph", () => {
  expect(shown({ visemes: { sil: 0.6, aa: 0.4 } }).mouth).toEqual([["aa", 1]]);
});

it.each([
  [0, "neutral"],
  [0.5, "half"],
  [1, "closed"],
])("shows a blink of %d as %s", (blink, name) => {
  expect(shown({ weights: { eyeBlinkLeft: blink, eyeBlinkRight: blink } }).eyes).toEqual([[name, 1]]);
});

it("keeps the lines of a smile through speech, and shows none without one", () => {
  const weights = { mouthSmileLeft: 0.25, mouthSmileRight: 0.25 };
  expect(shown({ visemes: { E: 1 }, weights }).cheeks).toEqual([["smiling", 0.5]]);
  expect(shown({ visemes: { E: 1 } }).cheeks).toEqual([["smiling", 0]]);
});
