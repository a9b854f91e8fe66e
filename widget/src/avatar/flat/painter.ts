/** Paints a frame of the 2D face from a sheet of photographs. No DOM. */
import type { FaceFrame } from "../motion/animator";
import { amountsOf, type Patch, type Photo, type Placement, type PortraitMesh, place } from "./mesh";
import { photosFor, type Showing } from "./photos";
import { type Coat, type Picture, Rasteriser, unpremultiply } from "./raster";

const FAINTEST = 0.05;

export class Painter {
  /** The sheet's pixels to one of the mesh's units. */
  readonly scale: number;
  private readonly sources = new Map<Photo, Float32Array>();

  constructor(
    private readonly mesh: PortraitMesh,
    private readonly sheet: Picture,
  ) {
    this.scale = sheet.width / mesh.sheetWidth;
  }

  paint(frame: FaceFrame, target: Picture, placement: Placement): void {
    const points = place(this.mesh, amountsOf(frame), placement);
    const showing = photosFor(frame);
    const rasteriser = new Rasteriser(this.sheet, target);
    target.pixels.fill(0);
    for (const { triangles, photo, patches } of this.mesh.layers) {
      const coats = patches.flatMap((patch) => this.coats(patch, showing[patch.region]));
      rasteriser.paint(triangles, points, [{ source: this.source(photo), cover: () => 1 }, ...coats]);
    }
    unpremultiply(target.pixels);
  }

  private coats({ photos, cover }: Patch, showing: Showing): Coat[] {
    return showing.flatMap(([name, opacity]) => {
      const photo = photos[name];
      if (!photo || opacity < FAINTEST) return [];
      return { source: this.source(photo), cover: (point) => (opacity * (cover[point] ?? 0)) / 100 };
    });
  }

  /** Where the mesh's points were when a photograph was taken. */
  private source(photo: Photo): Float32Array {
    const { scale } = this;
    const [x, y] = photo.origin;
    const points =
      this.sources.get(photo) ?? place(this.mesh, photo.weights, { scale, x: x * scale, y: y * scale });
    this.sources.set(photo, points);
    return points;
  }
}
