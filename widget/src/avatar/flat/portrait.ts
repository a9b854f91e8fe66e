/** The 2D face: photographs of the 3D model, bent as the model would move, on a plain canvas. */
import { forcedRenderer } from "../capability";
import { download, type Face } from "../face";
import { BUST, framing } from "../framing";
import type { FaceFrame } from "../motion/animator";
import { Detail } from "./detail";
import { amountsOf, type PortraitMesh, reachOf, UNITS_PER_HEAD } from "./mesh";
import { Painter } from "./painter";
import { readSheet } from "./sheet";
import { Still } from "./still";

/** A head of more CSS pixels than this needs the large sheet. The chat's is smaller. */
const LARGE_HEAD = 165;
/** Any more, and pixels of the sheet would be skipped, which makes hair glitter. */
const MOST_REDUCED = 1.6;
/** How far a shoulder may move sideways, in heads. */
const SWAY = 0.08;

/** Decodes the files, and gives a way to open a face from them. */
export async function readPortrait(
  meshFile: Blob,
  small: Blob,
  largeUrl: string,
): Promise<(signal: AbortSignal) => Face> {
  const [json, sheet] = await Promise.all([meshFile.text(), createImageBitmap(small)]);
  const mesh: PortraitMesh = JSON.parse(json);
  const painter = await painterOf(mesh, sheet);
  return (signal) => {
    const loadLarge = async () => painterOf(mesh, await createImageBitmap(await download(largeUrl, signal)));
    return new Portrait(painter, reachOf(mesh), loadLarge, signal);
  };
}

async function painterOf(mesh: PortraitMesh, sheet: ImageBitmap): Promise<Painter | Still> {
  try {
    const painter = new Painter(mesh, await readSheet(sheet));
    sheet.close();
    return painter;
  } catch (error) {
    console.warn(`Virtual Banker: the 2D face is a still picture. ${error}`);
    return new Still(mesh, sheet);
  }
}

class Portrait implements Face {
  readonly element = document.createElement("canvas");
  private readonly context = this.element.getContext("2d");
  private readonly detail = forcedRenderer() ? null : new Detail();
  private box = { width: 1, height: 1 };
  private image = new ImageData(1, 1);
  private placement = { scale: 1, x: 0, y: 0 };
  private shown = "";
  private sharpening: Promise<void> | undefined;

  constructor(
    private painter: Painter | Still,
    private readonly reach: number,
    private readonly loadLarge: () => Promise<Painter | Still>,
    private readonly signal: AbortSignal,
  ) {
    this.element.dataset.sheet = "small";
    Object.assign(this.element.style, { position: "absolute", bottom: "0", left: "50%", translate: "-50%" });
  }

  get ready(): Promise<void> | undefined {
    return this.sharpening;
  }

  resize(width: number, height: number): void {
    this.box = { width, height };
    if (height / framing(width, height).height > LARGE_HEAD) this.sharpening ??= this.sharpen();
    this.shown = "";
  }

  draw(frame: FaceFrame): void {
    const { painter, context } = this;
    const wanted = painter instanceof Still ? "at rest" : JSON.stringify(amountsOf(frame));
    if (wanted === this.shown || !context) return;
    if (this.shown === "") this.fit();
    this.shown = wanted;
    if (painter instanceof Still) painter.draw(context, this.placement);
    else this.paint(painter, context, frame);
  }

  dispose(): void {
    this.element.remove();
    this.element.width = 0;
  }

  private paint(painter: Painter, context: CanvasRenderingContext2D, frame: FaceFrame): void {
    const startMs = performance.now();
    const { width, height, data } = this.image;
    painter.paint(frame, { width, height, pixels: new Int32Array(data.buffer) }, this.placement);
    context.putImageData(this.image, 0, 0);
    if (this.detail?.adjust(performance.now() - startMs)) this.shown = "";
  }

  /** Sizing a canvas clears it, so this is done only just before painting. */
  private fit(): void {
    const { element, painter, box } = this;
    const shown = framing(box.width, box.height);
    const perHead = box.height / shown.height;
    // The canvas leaves out what is empty in a very wide or tall box.
    const width = Math.min(box.width, 2 * perHead * (this.reach / UNITS_PER_HEAD + SWAY));
    const height = box.height - perHead * (shown.top - BUST.top);
    const sheetRatio = (painter.scale * UNITS_PER_HEAD) / perHead;
    // A small sheet that stands in for the large one is left to the browser to enlarge, which is far quicker.
    const least = perHead > LARGE_HEAD && element.dataset.sheet === "small" ? 0 : 1;
    const fullRatio = Math.max(
      Math.min(devicePixelRatio, Math.max(least, sheetRatio)),
      sheetRatio / MOST_REDUCED,
    );
    const ratio = fullRatio * (this.detail?.share ?? 1);
    this.image = new ImageData(Math.ceil(width * ratio), Math.ceil(height * ratio));
    Object.assign(element, { width: this.image.width, height: this.image.height });
    Object.assign(element.style, {
      width: `${element.width / ratio}px`,
      height: `${element.height / ratio}px`,
    });
    this.placement = {
      scale: (ratio * perHead) / UNITS_PER_HEAD,
      x: element.width / 2,
      y: element.height - ratio * (height - perHead * BUST.top),
    };
  }

  private async sharpen(): Promise<void> {
    try {
      const large = await this.loadLarge();
      // A soft face that moves is better than a sharp one that doesn't.
      if (large instanceof Still && !(this.painter instanceof Still)) return;
      this.painter = large;
      this.element.dataset.sheet = "large";
      this.shown = "";
    } catch (error) {
      if (!this.signal.aborted) console.warn(`Virtual Banker: the large 2D face did not load. ${error}`);
    }
  }
}
