import { expect, test } from "vitest";
import { contrast, shades } from "./accent";

const LEVELS = ["00", "33", "66", "77", "99", "cc", "ff"];
const COLORS = LEVELS.flatMap((red) =>
  LEVELS.flatMap((green) => LEVELS.map((blue) => `#${red}${green}${blue}`)),
);

test("contrast is WCAG's", () => {
  expect(contrast("#000000", "#ffffff")).toBeCloseTo(21);
  expect(contrast("#ffffff", "#767676")).toBeCloseTo(4.54, 2);
});

test("any brand colour gives readable shades", () => {
  for (const color of COLORS) {
    const shade = shades(color);
    expect(contrast(shade["--brand"], shade["--on-brand"]), color).toBeGreaterThanOrEqual(4.5);
    expect(contrast(shade["--brand-deep"], "#ffffff"), color).toBeGreaterThanOrEqual(7);
    expect(contrast(shade["--brand-on-light"], "#eef1f5"), color).toBeGreaterThanOrEqual(4.5);
    expect(contrast(shade["--brand-on-dark"], "#242c38"), color).toBeGreaterThanOrEqual(4.5);
  }
});

/** As `color-mix()` in sRGB does, or a layer of `over` that is `share` opaque. */
function mix(over: string, share: number, under: string): string {
  const level = (color: string, at: number) => Number.parseInt(color.slice(at, at + 2), 16);
  const parts = [1, 3, 5].map((at) => Math.round(share * level(over, at) + (1 - share) * level(under, at)));
  return `#${parts.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
}

// The shares are those of face-to-face/scene.css. Axe can't judge words on a gradient.
test("face to face, any brand colour gives a room that words can be read in", () => {
  for (const color of COLORS) {
    const { "--brand-deep": wall, "--brand-on-dark": bright } = shades(color);
    const lamp = mix(bright, 0.72, "#ffffff");
    const underTwoLamps = mix(lamp, 0.07, mix(lamp, 0.14, wall));
    const glassOverAWhiteShirt = mix(mix(wall, 0.22, "#04070c"), 0.8, "#ffffff");
    expect(contrast("#ffffff", underTwoLamps), color).toBeGreaterThanOrEqual(4.5);
    const litWall = mix(lamp, 0.15, wall);
    expect(contrast(mix("#ffffff", 0.88, litWall), litWall), color).toBeGreaterThanOrEqual(4.5);
    expect(contrast(lamp, glassOverAWhiteShirt), color).toBeGreaterThanOrEqual(4.5);
  }
});

test("a colour that is readable already is kept", () => {
  expect(shades("#14467c")["--brand-on-light"]).toBe("#14467c");
});
