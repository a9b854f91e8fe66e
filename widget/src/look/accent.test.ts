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

test("a colour that is readable already is kept", () => {
  expect(shades("#14467c")["--brand-on-light"]).toBe("#14467c");
});
