const ZERO_CROSSINGS = 8;
const STEPS_PER_CROSSING = 256;

/** One side of a Hann-windowed sinc. */
const KERNEL = Float32Array.from({ length: ZERO_CROSSINGS * STEPS_PER_CROSSING + 2 }, (_, step) => {
  const x = (Math.PI * step) / STEPS_PER_CROSSING;
  return step === 0 ? 1 : (Math.sin(x) / x) * (0.5 + 0.5 * Math.cos(x / ZERO_CROSSINGS));
});

/**
 * Changes the rate of a stream that comes in pieces. Web Audio resamples each buffer by itself,
 * which clicks at every join, and not every browser records at a chosen rate.
 */
export class Resampler {
  readonly #step: number;
  readonly #bandwidth: number;
  readonly #reach: number;
  #held: Float32Array;
  #position: number;

  constructor(fromRate: number, toRate: number) {
    this.#step = fromRate / toRate;
    this.#bandwidth = 0.95 * Math.min(1, toRate / fromRate);
    this.#reach = ZERO_CROSSINGS / this.#bandwidth;
    this.#position = Math.ceil(this.#reach);
    this.#held = new Float32Array(this.#position);
  }

  push(samples: Float32Array): Float32Array<ArrayBuffer> {
    const input = new Float32Array(this.#held.length + samples.length);
    input.set(this.#held);
    input.set(samples, this.#held.length);

    const count = Math.ceil((input.length - 1 - this.#reach - this.#position) / this.#step);
    const output = new Float32Array(Math.max(0, count));
    const scale = this.#bandwidth * STEPS_PER_CROSSING;
    for (let made = 0; made < output.length; made++, this.#position += this.#step) {
      let sum = 0;
      for (let at = Math.ceil(this.#position - this.#reach); at <= this.#position + this.#reach; at++) {
        sum += (input[at] ?? 0) * (KERNEL[Math.round(Math.abs(at - this.#position) * scale)] ?? 0);
      }
      output[made] = sum * this.#bandwidth;
    }

    const spent = Math.max(0, Math.floor(this.#position - this.#reach));
    this.#held = input.subarray(spent);
    this.#position -= spent;
    return output;
  }
}
