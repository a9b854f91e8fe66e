import { expect, it } from "vitest";
import { type Picture, premultiply, Rasteriser, unpremultiply } from "./raster";

const SIZE = 16;
const rgba = (red: number, green: number, blue: number, alpha = 255) =>
  (alpha << 24) | (blue << 16) | (green << 8) | red;

function picture(width: number, colorAt: (x: number, y: number) => number = () => 0): Picture {
  const pixels = Int32Array.from({ length: width * width }, (_, at) =>
    colorAt(at % width, Math.floor(at / width)),
  );
  return { width, height: width, pixels };
}

/** Four triangles around a point inside a square. */
const FAN = [0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4];
const square = (left: number, top: number, middle = [SIZE / 2, SIZE / 2]) =>
  Float32Array.from([0, 0, SIZE, 0, SIZE, SIZE, 0, SIZE, ...middle], (it, at) => it + (at % 2 ? top : left));
const from = (left: number, top: number) => [{ source: square(left, top), cover: () => 1 }];
const GRADIENT = picture(40, (x, y) => rgba(4 * x, 4 * y, 9));

it("copies a photograph that is not bent, and reads between its pixels", () => {
  const target = picture(SIZE);
  new Rasteriser(GRADIENT, target).paint(FAN, square(0, 0), from(3, 5.5));
  expect(target).toEqual(picture(SIZE, (x, y) => rgba(4 * (x + 3), 4 * (y + 5.5), 9)));
});

it.each([
  [8, 8],
  [7.5, 7.5],
  [2.31, 13.77],
  [15.99, 0.01],
])("paints every pixel exactly once, with the middle bent to %d, %d", (x, y) => {
  const veil = rgba(50, 50, 50, 100);
  const target = picture(SIZE);
  new Rasteriser(
    picture(40, () => veil),
    target,
  ).paint(FAN, square(0, 0, [x, y]), from(4, 4));
  expect(new Set(target.pixels)).toEqual(new Set([veil]));
});

it("does not wrap around the edge of the picture", () => {
  const target = picture(SIZE);
  new Rasteriser(GRADIENT, target).paint(FAN, square(-10, 12), from(0, 0));
  expect(target).toEqual(
    picture(SIZE, (x, y) => (x < 6 && y >= 12 ? rgba(4 * (x + 10), 4 * (y - 12), 9) : 0)),
  );
});

it("paints under what is there, and gives back plain colours", () => {
  const target = picture(SIZE, (x) => rgba(0, 0, 200, [255, 128][x] ?? 0));
  premultiply(target.pixels);
  const glass = picture(40, () => rgba(128, 0, 0, 128));
  new Rasteriser(glass, target).paint(FAN, square(0, 0), from(4, 4));
  unpremultiply(target.pixels);
  expect([...target.pixels.slice(0, 3)]).toEqual([
    rgba(0, 0, 200),
    rgba(85, 0, 132, 192),
    rgba(255, 0, 0, 128),
  ]);
});

it("fades each coat into those beneath", () => {
  const sheet = picture(40, (x, y) =>
    y < 20 ? rgba(0, 0, 200) : x < 20 ? rgba(200, 0, 0) : rgba(0, 200, 0),
  );
  const target = picture(SIZE);
  const red = { source: square(1, 21), cover: (point: number) => [1, 0, 0, 1, 0.5][point] ?? 0 };
  const green = { source: square(21, 21), cover: () => 0.25 };
  new Rasteriser(sheet, target).paint(FAN, square(0, 0), [...from(1, 1), red, green]);
  expect([target.pixels[0], target.pixels[SIZE - 1]]).toEqual([rgba(146, 50, 5), rgba(5, 50, 146)]);
});
