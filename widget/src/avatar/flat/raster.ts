/**
 * Paints textured triangles into an array of pixels. A 2D canvas can do this only by clipping,
 * which is slow without a GPU and leaves a seam along every edge.
 */

/** Each pixel is one number, alpha in its top byte. */
export interface Picture {
  width: number;
  height: number;
  pixels: Int32Array;
}

/** A photograph: where the points lie on the sheet, and how much of it (0 to 1) shows at each. */
export interface Coat {
  source: Float32Array;
  cover: (point: number) => number;
}

/** Positions on the sheet are counted in these parts of a pixel. */
const FIXED = 0x10000;
/** Two channels at once, each with a byte of room to be multiplied in. */
const PAIR = 0x00ff00ff;
const ROUNDING = 0x00800080;

/** A value that changes evenly over a triangle. */
class Ramp {
  private origin = 0;
  private perRow = 0;
  private perColumn = 0;
  step = 0;

  fit({ x, y, dx1, dy1, dx2, dy2, area }: Triangle, first: number, second: number, third: number): void {
    this.perColumn = (FIXED * ((second - first) * dy2 - (third - first) * dy1)) / area;
    this.perRow = (FIXED * ((third - first) * dx1 - (second - first) * dx2)) / area;
    this.origin = FIXED * first + (0.5 - x) * this.perColumn + (0.5 - y) * this.perRow;
    this.step = this.perColumn | 0;
  }

  /** At the middle of a pixel, in fixed point. */
  at(column: number, row: number): number {
    return (this.origin + column * this.perColumn + row * this.perRow) | 0;
  }
}

/** Reads one coat of one triangle, a row at a time. */
class Lookup {
  /** The row that was read last. */
  readonly colors: Int32Array;
  readonly cover = new Ramp();
  private readonly u = new Ramp();
  private readonly v = new Ramp();

  constructor(width: number) {
    this.colors = new Int32Array(width);
  }

  fit(triangle: Triangle, { source, cover }: Coat): void {
    const { a, b, c } = triangle;
    this.cover.fit(triangle, cover(a), cover(b), cover(c));
    // A pixel's colour is at its middle.
    this.u.fit(triangle, xOf(source, a) - 0.5, xOf(source, b) - 0.5, xOf(source, c) - 0.5);
    this.v.fit(triangle, yOf(source, a) - 0.5, yOf(source, b) - 0.5, yOf(source, c) - 0.5);
  }

  /** Bilinear sampling. Most of a frame's time is spent in this loop, so it calls nothing. */
  read({ pixels, width }: Picture, row: number, from: number, to: number): void {
    const { colors } = this;
    const du = this.u.step;
    const dv = this.v.step;
    let u = this.u.at(from, row);
    let v = this.v.at(from, row);
    for (let column = from; column < to; column++, u = (u + du) | 0, v = (v + dv) | 0) {
      const at = (Math.imul(v >> 16, width) + (u >> 16)) | 0;
      const a = pixels[at] ?? 0;
      const b = pixels[(at + 1) | 0] ?? 0;
      const c = pixels[(at + width) | 0] ?? 0;
      const d = pixels[(at + width + 1) | 0] ?? 0;
      const across = (u >> 8) & 255;
      const down = (v >> 8) & 255;
      const ofD = Math.imul(across, down) >> 8;
      const ofC = down - ofD;
      const ofB = across - ofD;
      const ofA = 256 - across - ofC;
      const even =
        Math.imul(a & PAIR, ofA) +
        Math.imul(b & PAIR, ofB) +
        Math.imul(c & PAIR, ofC) +
        Math.imul(d & PAIR, ofD);
      const odd =
        Math.imul((a >> 8) & PAIR, ofA) +
        Math.imul((b >> 8) & PAIR, ofB) +
        Math.imul((c >> 8) & PAIR, ofC) +
        Math.imul((d >> 8) & PAIR, ofD);
      colors[column] = (((even + ROUNDING) >> 8) & PAIR) | ((odd + ROUNDING) & ~PAIR);
    }
  }
}

type Triangle = ReturnType<typeof triangleOf>;

const xOf = (points: Float32Array, index: number) => points[2 * index] ?? 0;
const yOf = (points: Float32Array, index: number) => points[2 * index + 1] ?? 0;

function triangleOf(points: Float32Array, a: number, b: number, c: number) {
  const x = xOf(points, a);
  const y = yOf(points, a);
  const dx1 = xOf(points, b) - x;
  const dy1 = yOf(points, b) - y;
  const dx2 = xOf(points, c) - x;
  const dy2 = yOf(points, c) - y;
  return { a, b, c, x, y, dx1, dy1, dx2, dy2, area: dx1 * dy2 - dx2 * dy1 };
}

/** Both pictures are premultiplied. Paint goes under what is there, so a hidden pixel costs next to nothing. */
export class Rasteriser {
  private readonly lookups: Lookup[] = [];
  private coatsInUse = 0;

  constructor(
    private readonly sheet: Picture,
    private readonly target: Picture,
  ) {}

  /** `points` are on the target. The lowest coat comes first, and must cover everything. */
  paint(triangles: readonly number[], points: Float32Array, coats: readonly Coat[]): void {
    while (this.lookups.length < coats.length) this.lookups.push(new Lookup(this.target.width));
    for (let index = 0; index < triangles.length; index += 3) {
      const corners = triangles.slice(index, index + 3);
      const [a = 0, b = 0, c = 0] = corners;
      const triangle = triangleOf(points, a, b, c);
      if (triangle.area <= 0) continue; // It has turned away, and its neighbours cover it.
      for (const coat of coats) {
        if (corners.every((point) => coat.cover(point) === 1)) this.coatsInUse = 0;
        if (corners.some(coat.cover)) this.lookups[this.coatsInUse++]?.fit(triangle, coat);
      }
      this.fill(points, triangle);
    }
  }

  /** Fills the pixels whose middles are inside, so that neighbours neither overlap nor leave a gap. */
  private fill(points: Float32Array, { a: top, b: middle, c: bottom }: Triangle): void {
    if (yOf(points, top) > yOf(points, middle)) [top, middle] = [middle, top];
    if (yOf(points, middle) > yOf(points, bottom)) [middle, bottom] = [bottom, middle];
    if (yOf(points, top) > yOf(points, middle)) [top, middle] = [middle, top];
    this.fillBetween(points, top, middle, top, bottom);
    this.fillBetween(points, middle, bottom, top, bottom);
  }

  /** The rows along the edge from `a` down to `b`, as far as the longer edge from `c` down to `d`. */
  private fillBetween(points: Float32Array, a: number, b: number, c: number, d: number): void {
    const { width, height } = this.target;
    const shortSlope = slope(points, a, b);
    const longSlope = slope(points, c, d);
    const shortAtTop = xOf(points, a) + (0.5 - yOf(points, a)) * shortSlope - 0.5;
    const longAtTop = xOf(points, c) + (0.5 - yOf(points, c)) * longSlope - 0.5;
    const lastRow = Math.min(height, Math.ceil(yOf(points, b) - 0.5)) | 0;
    for (let row = Math.max(0, Math.ceil(yOf(points, a) - 0.5)) | 0; row < lastRow; row++) {
      const short = Math.ceil(shortAtTop + row * shortSlope) | 0;
      const long = Math.ceil(longAtTop + row * longSlope) | 0;
      const from = Math.max(0, Math.min(long, short));
      const to = Math.min(width, Math.max(long, short));
      this.fillRow(row, from, to);
    }
  }

  private fillRow(row: number, from: number, to: number): void {
    const { pixels, width } = this.target;
    const start = row * width;
    // What is hidden at either end is not even sampled.
    while (from < to && (pixels[start + from] ?? 0) >>> 24 === 255) from++;
    while (from < to && (pixels[start + to - 1] ?? 0) >>> 24 === 255) to--;
    const lowest = this.lookups[0];
    if (from >= to || !lowest) return;
    lowest.read(this.sheet, row, from, to);
    for (let index = 1; index < this.coatsInUse; index++) {
      const coat = this.lookups[index] ?? lowest;
      coat.read(this.sheet, row, from, to);
      dissolve(lowest.colors, coat, row, from, to);
    }
    slideUnder(pixels, start, lowest.colors, from, to);
  }
}

function slope(points: Float32Array, from: number, to: number): number {
  return (xOf(points, to) - xOf(points, from)) / (yOf(points, to) - yOf(points, from));
}

function dissolve(colors: Int32Array, coat: Lookup, row: number, from: number, to: number): void {
  let cover = coat.cover.at(from, row) + 128;
  for (let column = from; column < to; column++, cover = (cover + coat.cover.step) | 0) {
    const a = colors[column] ?? 0;
    const b = coat.colors[column] ?? 0;
    const ofB = cover >> 8;
    const even = Math.imul(a & PAIR, 256 - ofB) + Math.imul(b & PAIR, ofB);
    const odd = Math.imul((a >> 8) & PAIR, 256 - ofB) + Math.imul((b >> 8) & PAIR, ofB);
    colors[column] = (((even + ROUNDING) >> 8) & PAIR) | ((odd + ROUNDING) & ~PAIR);
  }
}

function slideUnder(pixels: Int32Array, start: number, colors: Int32Array, from: number, to: number): void {
  for (let column = from; column < to; column++) {
    const over = pixels[start + column] ?? 0;
    const color = colors[column] ?? 0;
    pixels[start + column] = over === 0 ? color : over + dim(color, 256 - (over >>> 24));
  }
}

/** Rounds down, so that no sum of colours can overflow its byte. */
function dim(color: number, share: number): number {
  return ((Math.imul(color & PAIR, share) >> 8) & PAIR) | (Math.imul((color >> 8) & PAIR, share) & ~PAIR);
}

/** A canvas gives and takes plain colours, but only premultiplied ones can be blended. */
export function premultiply(pixels: Int32Array): void {
  for (let at = 0; at < pixels.length; at++) {
    const color = pixels[at] ?? 0;
    const alpha = color >>> 24;
    if (alpha !== 255) pixels[at] = dim(color | 0xff000000, alpha + 1);
  }
}

export function unpremultiply(pixels: Int32Array): void {
  for (let at = 0; at < pixels.length; at++) {
    const color = pixels[at] ?? 0;
    const alpha = color >>> 24;
    if (((alpha + 1) & 254) === 0) continue; // Clear or opaque.
    const gain = 255 / alpha;
    const red = Math.min(255, (color & 255) * gain);
    const green = Math.min(255, ((color >> 8) & 255) * gain);
    const blue = Math.min(255, ((color >> 16) & 255) * gain);
    pixels[at] = (alpha << 24) | (blue << 16) | (green << 8) | red;
  }
}
