/** The 2D face: stills of the 3D model, cross-faded on a canvas. The compositor moves the head. */
import { download, type Face, zoomFor } from "../face";
import type { FaceFrame } from "../motion/animator";
import { cellOf, PORTRAIT, REGIONS } from "./atlas";
import { layersOf } from "./layers";

/** The head fades into the body over this many rows of the neck. */
const OVERLAP = 16;

const percent = (rows: number) => `${(100 * rows) / PORTRAIT.height}%`;

export async function loadPortrait(url: string, signal: AbortSignal): Promise<Face> {
  return new Portrait(await createImageBitmap(await download(url, signal)));
}

class Portrait implements Face {
  readonly element = document.createElement("div");
  private readonly body: CanvasRenderingContext2D;
  private readonly head: CanvasRenderingContext2D;
  private shown = "";

  constructor(private readonly atlas: ImageBitmap) {
    Object.assign(this.element.style, { position: "absolute", top: "0", left: "50%", translate: "-50%" });
    this.body = this.addSlice(PORTRAIT.neckY - OVERLAP, PORTRAIT.height);
    this.head = this.addSlice(0, PORTRAIT.neckY + OVERLAP);
    this.body.canvas.style.transformOrigin = "bottom";
    Object.assign(this.head.canvas.style, {
      transformOrigin: "bottom",
      maskImage: `linear-gradient(to top, transparent, black ${percent(2 * OVERLAP)})`,
    });
  }

  resize(_width: number, height: number): void {
    const drawnHeight = height * zoomFor(height);
    this.element.style.height = `${drawnHeight}px`;
    this.element.style.width = `${(drawnHeight * PORTRAIT.width) / PORTRAIT.height}px`;
  }

  draw(frame: FaceFrame): void {
    const { pitch, yaw, roll } = frame.head;
    const rise = -0.3 * frame.breath;
    this.body.canvas.style.transform = `scaleY(${1 + 0.007 * frame.breath})`;
    // Shear and scale leave the neck where it is, which a true rotation would not.
    this.head.canvas.style.transform = [
      `translateY(${rise}%)`,
      `skew(${0.55 * roll - 0.25 * yaw}deg, ${-0.35 * roll}deg)`,
      `scaleY(${1 - 0.004 * pitch})`,
    ].join(" ");

    const layers = layersOf(frame);
    const wanted = JSON.stringify(layers);
    if (wanted === this.shown) return;
    this.shown = wanted;
    this.head.globalAlpha = 1;
    for (const { x, y, width, height } of Object.values(REGIONS)) {
      this.head.clearRect(x, y, width, height);
      this.head.drawImage(this.atlas, x, y, width, height, x, y, width, height);
    }
    for (const { region, pose, opacity } of layers) {
      const { x, y, width, height } = cellOf(region, pose);
      this.head.globalAlpha = opacity;
      this.head.drawImage(
        this.atlas,
        x,
        y,
        width,
        height,
        REGIONS[region].x,
        REGIONS[region].y,
        width,
        height,
      );
    }
  }

  dispose(): void {
    this.element.remove();
    this.atlas.close();
  }

  private addSlice(top: number, bottom: number): CanvasRenderingContext2D {
    const canvas = this.element.appendChild(document.createElement("canvas"));
    canvas.width = PORTRAIT.width;
    canvas.height = bottom - top;
    Object.assign(canvas.style, {
      position: "absolute",
      left: "0",
      top: percent(top),
      width: "100%",
      height: percent(bottom - top),
    });
    const context = canvas.getContext("2d");
    if (!context) throw new Error("This browser has no 2D canvas");
    context.drawImage(this.atlas, 0, -top);
    return context;
  }
}
