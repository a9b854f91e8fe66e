/** The 2D face: photographs of the 3D model, bent as the model would move, on a plain canvas. */
import { forcedRenderer } from "../capability";
import { download, type Face } from "../face";
import { BUST, framing } from "../framing";
import type { FaceFrame } from "../motion/animator";
import { Detail } from "./detail";
import { amountsOf, type PortraitMesh, UNITS_PER_HEAD } from "./mesh";
import { Painter } from "./painter";
import { readSheet } from "./sheet";

/** A head of more CSS pixels than this needs the large sheet. The chat's is smaller. */
const LARGE_HEAD = 165;
/** Any more, and pixels of the sheet would be skipped, which makes hair glitter. */
const MOST_REDUCED = 1.6;
/** How far a shoulder may move sideways, in heads. */
const SWAY = 0.08;

export async function openPortrait(
  meshFile: Blob,
  small: Blob,
  largeUrl: string,
  signal: AbortSignal,
): Promise<Face> {
  const [json, sheet] = await Promise.all([meshFile.text(), readSheet(small)]);
  const mesh: PortraitMesh = JSON.parse(json);
  const loadLarge = async () => new Painter(mesh, await readSheet(await download(largeUrl, signal)));
  return new Portrait(new Painter(mesh, sheet), loadLarge, signal);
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
    private painter: Painter,
    private readonly loadLarge: () => Promise<Painter>,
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
    const wanted = JSON.stringify(amountsOf(frame));
    if (wanted === this.shown) return;
    if (this.shown === "") this.fit();
    this.shown = wanted;
    const startMs = performance.now();
    const { width, height, data } = this.image;
    this.painter.paint(frame, { width, height, pixels: new Int32Array(data.buffer) }, this.placement);
    this.context?.putImageData(this.image, 0, 0);
    if (this.detail?.adjust(performance.now() - startMs)) this.shown = "";
  }

  dispose(): void {
    this.element.remove();
    this.element.width = 0;
  }

  /** Sizing a canvas clears it, so this is done only just before painting. */
  private fit(): void {
    const { element, painter, box } = this;
    const shown = framing(box.width, box.height);
    const perHead = box.height / shown.height;
    // The canvas leaves out what is empty in a very wide or tall box.
    const width = Math.min(box.width, 2 * perHead * (painter.reach / UNITS_PER_HEAD + SWAY));
    const height = box.height - perHead * (shown.top - BUST.top);
    const sheetRatio = (painter.scale * UNITS_PER_HEAD) / perHead;
    const fullRatio = Math.max(
      Math.min(devicePixelRatio, Math.max(1, sheetRatio)),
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
      this.painter = await this.loadLarge();
      this.element.dataset.sheet = "large";
      this.shown = "";
    } catch (error) {
      if (!this.signal.aborted) console.warn(`Virtual Banker: the large 2D face did not load. ${error}`);
    }
  }
}
