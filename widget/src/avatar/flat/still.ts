/** The 2D face at rest, for a browser that lets a page draw a sheet of photographs but not read it. */
import { type Placement, type PortraitMesh, place } from "./mesh";

export class Still {
  /** The sheet's pixels to one of the mesh's units. */
  readonly scale: number;

  constructor(
    private readonly mesh: PortraitMesh,
    private readonly sheet: ImageBitmap,
  ) {
    this.scale = sheet.width / mesh.sheetWidth;
  }

  /** Cuts each layer's photograph out of the sheet. */
  draw(context: CanvasRenderingContext2D, placement: Placement): void {
    const { mesh, sheet } = this;
    const { scale, x, y } = placement;
    const zoom = scale / this.scale;
    for (const { triangles, photo } of [...mesh.layers].reverse()) {
      const [left, top] = [x - scale * photo.origin[0], y - scale * photo.origin[1]];
      context.save();
      context.clip(outline(triangles, place(mesh, photo.weights, placement)));
      context.drawImage(sheet, left, top, zoom * sheet.width, zoom * sheet.height);
      context.restore();
    }
  }
}

function outline(triangles: readonly number[], points: Float32Array): Path2D {
  const path = new Path2D();
  for (const [index, point] of triangles.entries()) {
    path[index % 3 ? "lineTo" : "moveTo"](points[2 * point] ?? 0, points[2 * point + 1] ?? 0);
  }
  return path;
}
