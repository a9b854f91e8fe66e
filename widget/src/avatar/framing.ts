/** What a box shows of the banker, in heads: the jaw is at 0 and the crown at 1. 2D and 3D share it. */

/** The most that is ever shown, from above the crown to mid-chest, and wide enough for both arms. */
export const BUST = { top: 1.14, height: 2.3, width: 2.6 };

const SMALL = { pixels: 160, height: 1.6 };
const LARGE = { pixels: 560, height: BUST.height };
const LEAST = { width: 1.2, height: 1.45 };

/** The part that a box of this size shows, centred on the face. */
export function framing(width: number, height: number): { top: number; width: number; height: number } {
  // A small box crops the bust from below, so that the face stays legible.
  const growth = Math.min(1, (height - SMALL.pixels) / (LARGE.pixels - SMALL.pixels));
  const wanted = Math.max(LEAST.height, SMALL.height + growth * (LARGE.height - SMALL.height));
  // A narrow box keeps the whole head, with more of the chest and then more room above.
  const shown = Math.max(wanted, (LEAST.width * height) / width);
  return { top: BUST.top + Math.max(0, shown - BUST.height), width: (shown * width) / height, height: shown };
}
