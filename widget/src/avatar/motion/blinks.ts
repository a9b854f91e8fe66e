import { between, keyframe } from "./curves";
import { addPose, POSES, type Weights } from "./poses";

/** People blink where a phrase ends or their gaze shifts, and otherwise every few seconds. */
export class Blinks {
  private nextAtMs?: number;
  private lastAtMs = Number.NEGATIVE_INFINITY;

  constructor(private readonly random: () => number) {}

  close(expression: Weights, nowMs: number, atABreak: boolean): void {
    const { duration_ms, closure, gap_ms, shortest_gap_ms } = POSES.blink;
    if (nowMs >= (this.nextAtMs ?? Number.NaN) || (atABreak && nowMs - this.lastAtMs > shortest_gap_ms)) {
      this.lastAtMs = nowMs;
      this.nextAtMs = undefined;
    }
    this.nextAtMs ??= nowMs + between(gap_ms, this.random);
    const closed = keyframe(closure, (nowMs - this.lastAtMs) / duration_ms);
    // Squints and glances move the lids too, and would push them past each other.
    for (const [shape, weight] of Object.entries(expression)) {
      if (shape.startsWith("eye")) expression[shape] = weight * (1 - closed);
    }
    addPose(expression, { eyeBlink: 1 }, closed);
  }
}
