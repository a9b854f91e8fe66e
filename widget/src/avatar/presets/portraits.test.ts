import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { type PortraitMesh, place } from "../flat/mesh";
import { PHOTOS } from "../flat/photos";
import { PRESETS } from ".";

const STALE = "run widget/avatar-generator/portrait.py";
const read = (name: string) => readFileSync(new URL(name, import.meta.url));

describe.each(Object.keys(PRESETS))("%s's 2D face", (preset) => {
  const json = read(`${preset}.mesh.json`);
  const [small, large] = [read(`${preset}.small.webp`), read(`${preset}.large.webp`)];
  const mesh: PortraitMesh = JSON.parse(json.toString());

  it("was photographed from the present model, in the present poses", () => {
    expect(mesh.model, STALE).toBe(
      createHash("sha256")
        .update(read(`${preset}.glb`))
        .digest("hex"),
    );
    const patches = mesh.layers.flatMap((layer) => layer.patches);
    expect(patches.map(({ region }) => region)).toEqual(Object.keys(PHOTOS));
    for (const { region, photos } of patches) {
      for (const [name, pose] of Object.entries(PHOTOS[region])) {
        const weights = Object.entries(pose).map(([shape, weight]) => [shape, expect.closeTo(weight, 3)]);
        expect(photos[name]?.weights, `${name}: ${STALE}`).toEqual(Object.fromEntries(weights));
      }
    }
  });

  it.each([small, large].map((webp) => ({ webp })))("has its layers within sheet %#", ({ webp }) => {
    const size = [24, 27].map((offset) => webp.readUIntLE(offset, 3) + 1);
    const scale = (size[0] ?? 0) / mesh.sheetWidth;
    for (const { triangles, photo } of mesh.layers) {
      const [x, y] = photo.origin;
      const points = place(mesh, photo.weights, { scale, x: x * scale, y: y * scale });
      for (const [axis, length] of size.entries()) {
        const along = triangles.map((point) => points[2 * point + axis] ?? Number.NaN);
        expect(Math.min(...along)).toBeGreaterThan(1);
        expect(Math.max(...along)).toBeLessThan(length - 1);
      }
    }
  });

  it("needs at most 125 KB for the chat, and 900 KB more for a large box", () => {
    expect(gzipSync(json).length + small.length).toBeLessThanOrEqual(125_000);
    expect(large.length).toBeLessThanOrEqual(900_000);
  });
});
