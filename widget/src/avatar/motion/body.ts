/** The head and the torso: slow posture under quick movements, within what the 2D face can show. */
import { approach, drift } from "./curves";
import { type Angles, AXES, level, POSES } from "./poses";

const SWAY_PERIOD_MS: Angles = { pitch: 7300, yaw: 11_900, roll: 14_300 };
const SWAY: Angles = { pitch: 0.6, yaw: 1.2, roll: 0.7 };
const SETTLE_MS = 130;
const TORSO_LAG_MS = 450;

export class Body {
  /** Two stages of easing, so that a turn starts as gently as it ends. */
  private readonly intent = level();
  private readonly posture = level();
  private readonly chest = level();

  /** The head settles into `posture`, and makes `movement` at once. `lean` is from 0 to 1. */
  move(nowMs: number, elapsedMs: number, posture: Angles, movement: Angles, lean: number) {
    const [head, torso] = [level(), level()];
    for (const axis of AXES) {
      this.intent[axis] = approach(this.intent[axis], posture[axis], elapsedMs, SETTLE_MS);
      this.posture[axis] = approach(this.posture[axis], this.intent[axis], elapsedMs, SETTLE_MS);
      const turn = this.posture[axis] + movement[axis] + SWAY[axis] * drift(nowMs, SWAY_PERIOD_MS[axis]);
      const own =
        axis === "pitch" ? lean * POSES.listening.lean : drift(nowMs, 1.6 * SWAY_PERIOD_MS[axis]) / 2;
      this.chest[axis] = approach(this.chest[axis], own + POSES.body.follow * turn, elapsedMs, TORSO_LAG_MS);
      torso[axis] = within(POSES.body.widest_torso, this.chest[axis]);
      head[axis] = within(POSES.body.widest_head, turn + torso[axis] / 2);
    }
    return { head, torso };
  }
}

/** Nears the limit without striking it. */
function within(limit: number, angle: number): number {
  return limit * Math.tanh(angle / limit);
}
