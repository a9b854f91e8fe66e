/** Where the eyes point: at the customer, aside in thought, or at a card that has just appeared. */
import { approach, between } from "./curves";
import { type Angles, level, POSES } from "./poses";
import type { Situation } from "./situation";

export class Gaze {
  /** What has her attention, or null for the customer. The head follows it. */
  aim: Partial<Angles> | null = null;
  private readonly look = level();
  private readonly fixation = level();
  private saccadeAtMs = 0;
  private cardId?: string;
  private glanceEndsAtMs = 0;

  constructor(private readonly random: () => number) {}

  /** Returns whether the aim has changed. */
  attend(nowMs: number, card: Situation["card"], pondering: boolean, asking: boolean): boolean {
    const { aim } = this;
    if (card && card.id !== this.cardId) this.glanceEndsAtMs = nowMs + POSES.gaze.glance_ms;
    this.cardId = card?.id ?? this.cardId;
    if (asking) this.glanceEndsAtMs = 0;
    if (card && nowMs < this.glanceEndsAtMs) this.aim = POSES.gaze.card[card.side];
    else this.aim = pondering ? POSES.gaze.aside : null;
    return this.aim !== aim;
  }

  /** Relative to the head, which the eyes turn against to stay on their aim. */
  turn(nowMs: number, elapsedMs: number, head: Angles): Angles {
    const { saccade, saccade_ms, gap_ms, widest } = POSES.gaze;
    if (nowMs >= this.saccadeAtMs) {
      this.fixation.yaw = between([-saccade, saccade], this.random);
      this.fixation.pitch = between([-saccade, saccade], this.random) / 2;
      this.saccadeAtMs = nowMs + between(gap_ms, this.random);
    }
    const gaze = level();
    for (const axis of ["yaw", "pitch"] as const) {
      const target = this.fixation[axis] + (this.aim?.[axis] ?? 0);
      this.look[axis] = approach(this.look[axis], target, elapsedMs, saccade_ms);
      gaze[axis] = Math.max(-widest, Math.min(widest, this.look[axis] - head[axis]));
    }
    return gaze;
  }
}
