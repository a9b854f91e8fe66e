/** Gestures run on the frame clock, so they finish smoothly when the speech is cut off. */
import type { Gesture } from "../../wire";
import { keyframe } from "./curves";
import { type Angles, AXES, addPose, GESTURES, type GestureKeys, type Weights } from "./poses";
import type { PlayingSpeech } from "./situation";

export class Gestures {
  private playing: { keys: GestureKeys; startMs: number }[] = [];
  private ofReply?: Gesture | null;
  private positionMs = 0;

  start(keys: GestureKeys, startMs: number): void {
    this.playing.push({ keys, startMs });
  }

  /** Starts each reply's gesture once. */
  follow(speech: PlayingSpeech | null, nowMs: number): void {
    const { gesture, positionMs = 0 } = speech ?? {};
    const nextReply = positionMs < this.positionMs - 250;
    if (gesture && (gesture !== this.ofReply || nextReply)) this.start(GESTURES[gesture], nowMs);
    this.ofReply = gesture;
    this.positionMs = positionMs;
    this.playing = this.playing.filter(({ keys, startMs }) => nowMs < startMs + keys.duration_ms);
  }

  play(nowMs: number, head: Angles, expression: Weights): void {
    for (const { keys, startMs } of this.playing) {
      const progress = (nowMs - startMs) / keys.duration_ms;
      for (const axis of AXES) head[axis] += keyframe(keys.head[axis] ?? [], progress);
      for (const [shape, weights] of Object.entries(keys.weights)) {
        addPose(expression, { [shape]: keyframe(weights, progress) });
      }
    }
  }
}
