import { describe, expect, it } from "vitest";
import { ShapeMap } from "./shapes";

const FRAME = {
  weights: { jawOpen: 0.3, eyeBlinkLeft: 1 },
  expression: { eyeBlinkLeft: 1 },
  visemes: { oh: 0.8, PP: 0.2 },
};

describe("ShapeMap", () => {
  it.each([
    ["jawOpen", "eyeBlinkLeft"],
    ["JawOpen", "Eye_Blink_L"],
    ["blendShape1.jawOpen", "blendShape1.eyeBlink_L"],
  ])("knows the ARKit shapes as %s and %s", (jaw, lid) => {
    expect(new ShapeMap([jaw, lid], {}).translate(FRAME)).toEqual({ [jaw]: 0.3, [lid]: 1 });
  });

  it("speaks with a model's own visemes, without opening the jaw twice", () => {
    const shapes = new ShapeMap(["jawOpen", "eyeBlinkLeft", "viseme_aa", "viseme_O", "viseme_PP"], {});
    expect(shapes.translate(FRAME)).toEqual({ viseme_O: 0.8, viseme_PP: 0.2, eyeBlinkLeft: 1 });
  });

  it("follows the bank's names, and stands in for a missing viseme", () => {
    const shapes = new ShapeMap(["face.Ah", "face.Mm"], { viseme_aa: "Ah", PP: "face.Mm" });
    expect(shapes.translate(FRAME)).toEqual({ "face.Ah": expect.closeTo(0.6), "face.Mm": 0.2 });
  });

  it("moves every target that a name lists, in any script", () => {
    const shapes = new ShapeMap(["あ", "い", "teeth.Open"], { jawOpen: "あ, Open" });
    expect(shapes.translate(FRAME)).toEqual({ あ: 0.3, "teeth.Open": 0.3 });
  });

  it("lists the shapes of a model that cannot speak", () => {
    expect(() => new ShapeMap(["Ah", "Mm"], {})).toThrow(/shape_names.*Ah, Mm/);
  });
});
