import { afterEach, describe, expect, it, vi } from "vitest";
import { canAfford3d, PaceWatch } from "./capability";

afterEach(() => vi.unstubAllGlobals());

describe("canAfford3d", () => {
  it.each([
    ["ANGLE (Apple, ANGLE Metal Renderer: Apple M2)", false, true],
    ["ANGLE (Apple, ANGLE Metal Renderer: Apple M2)", true, false],
    ["ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero)))", false, false],
    ["llvmpipe (LLVM 15.0.7, 256 bits)", false, false],
    [null, false, false],
  ])("on %s, saving data %s: %s", (renderer, saveData, expected) => {
    const gl = renderer && { getExtension: () => null, getParameter: () => renderer };
    vi.stubGlobal("document", { createElement: () => ({ getContext: () => gl }) });
    vi.stubGlobal("navigator", { connection: { saveData } });
    expect(canAfford3d()).toBe(expected);
  });
});

describe("PaceWatch", () => {
  const frames = (count: number, ms: number): number[] => Array(count).fill(ms);

  it.each([
    ["30 frames a second", frames(1000, 33), false],
    ["a tab that was hidden twice", [60_000, ...frames(60, 16), 60_000], false],
    ["12 frames a second", frames(24, 83), true],
    ["one frame a second", frames(4, 1000), true],
  ])("judges %s", (_, intervals, tooSlow) => {
    const watch = new PaceWatch();
    expect(intervals.some((ms) => watch.tooSlow(ms))).toBe(tooSlow);
  });
});
