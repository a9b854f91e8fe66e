/** The layout of a portrait atlas: one still of the 3D model, then patches of it in other poses. */
import { EMOTIONS, namesOf, VISEMES } from "../motion/poses";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const PORTRAIT = { width: 800, height: 640, neckY: 448 };

/** Where each kind of patch lies on the portrait. */
export const REGIONS = {
  mouth: { x: 304, y: 280, width: 192, height: 160 },
  brows: { x: 288, y: 160, width: 224, height: 128 },
  eyes: { x: 304, y: 208, width: 192, height: 64 },
} satisfies Record<string, Box>;

export type Region = keyof typeof REGIONS;

/** The poses kept for each region. A silent mouth is kept once for each emotion. */
export const PATCHES: Record<Region, string[]> = {
  mouth: [...namesOf(EMOTIONS), ...namesOf(VISEMES).filter((name) => name !== "sil")],
  brows: namesOf(EMOTIONS),
  eyes: ["aside", "half", "closed"],
};

export const ATLAS = { width: PORTRAIT.width, height: PORTRAIT.height };
const firstRow = { mouth: 0, brows: 0, eyes: 0 };
const columnsOf = (region: Region) => Math.floor(ATLAS.width / REGIONS[region].width);
for (const region of namesOf(REGIONS)) {
  firstRow[region] = ATLAS.height;
  ATLAS.height += Math.ceil(PATCHES[region].length / columnsOf(region)) * REGIONS[region].height;
}

/** Where a patch lies in the atlas. */
export function cellOf(region: Region, pose: string): Box {
  const { width, height } = REGIONS[region];
  const index = PATCHES[region].indexOf(pose);
  const columns = columnsOf(region);
  const y = firstRow[region] + Math.floor(index / columns) * height;
  return { x: (index % columns) * width, y, width, height };
}
