import { describe, expect, it } from "vitest";
import { BUST, framing } from "./framing";

describe("framing", () => {
  it.each([
    [380, 160],
    [900, 1000],
    [1920, 1080],
    [320, 900],
    [90, 200],
  ])("shows the whole head at %i by %i, undistorted, and nothing below the bust", (width, height) => {
    const shown = framing(width, height);
    expect(shown.width / shown.height).toBeCloseTo(width / height);
    expect(shown.top).toBeGreaterThan(1);
    expect(shown.width).toBeGreaterThan(1.1);
    expect(shown.top - shown.height).toBeLessThan(-0.25);
    expect(shown.top - shown.height).toBeGreaterThanOrEqual(BUST.top - BUST.height - 1e-9);
  });

  it("comes closer in a small box", () => {
    expect(framing(380, 160).height).toBeLessThan(0.75 * framing(900, 1000).height);
  });
});
