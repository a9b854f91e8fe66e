/** Of the 33 ms of a frame at 30 a second. The browser and the page need the rest. */
const BUDGET_MS = 17;
const WINDOW = 30;
const LEAST = 0.4;

/** Gives up sharpness on a device that paints too slowly, and takes it back when there is room. */
export class Detail {
  /** Of the full width and height. */
  share = 1;
  private costsMs: number[] = [];

  /** Takes the time that a frame took to paint. True when the share has changed. */
  adjust(costMs: number): boolean {
    if (this.costsMs.push(costMs) < WINDOW) return false;
    // The quickest frame tells what the device can do; the others, only that it was busy.
    const bestMs = Math.min(...this.costsMs);
    this.costsMs = [];
    if (bestMs > BUDGET_MS / 2 && bestMs <= BUDGET_MS) return false;
    const before = this.share;
    this.share = Math.min(1, Math.max(LEAST, before * Math.sqrt((0.8 * BUDGET_MS) / bestMs)));
    return this.share !== before;
  }
}
