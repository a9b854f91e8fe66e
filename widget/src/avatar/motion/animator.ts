/** The time and the speech go in, one frame of the face comes out. No clock, DOM or drawing. */
import type { Emotion, Gesture, TimedViseme, TimedWord, Viseme } from "../../wire";
import { approach, drift, keyframe, smoothstep } from "./curves";
import { visemesAt } from "./lips";
import {
  type Angles,
  AXES,
  addPose,
  EMOTIONS,
  expressionOf,
  GESTURES,
  gazePose,
  type Mix,
  namesOf,
  POSES,
  sharesOf,
  type Weights,
  withSpeech,
} from "./poses";

export interface PlayingSpeech {
  visemes: readonly TimedViseme[];
  words: readonly TimedWord[];
  emotion: Emotion;
  gesture: Gesture | null;
  /** The point of the reply's audio that is audible now. */
  positionMs: number;
}

export interface Situation {
  state: "idle" | "listening" | "thinking" | "speaking";
  emotion: Emotion;
  reducedMotion: boolean;
  speech: PlayingSpeech | null;
  /** The card on show, and where it lies on the screen, seen from her face. A new `id` is a new card. */
  card?: { id: string; side: "left" | "right" | "below" } | null;
  /** What the customer has said so far in this turn. */
  heard?: string | null;
}

export interface FaceFrame {
  /** The whole face in ARKit shapes. */
  weights: Weights;
  /** The same without the speech, for models that have viseme shapes. */
  expression: Weights;
  visemes: Mix<Viseme>;
  emotions: Mix<Emotion>;
  head: Angles;
  /** The chest and shoulders, turning about the waist. `head` includes it. */
  torso: Angles;
  /** Relative to the head. */
  gaze: Angles;
  /** 0 breathed out, 1 breathed in. */
  breath: number;
}

const SWAY_PERIOD_MS: Angles = { pitch: 7300, yaw: 11_900, roll: 14_300 };
const SWAY: Angles = { pitch: 0.6, yaw: 1.2, roll: 0.7 };
const SETTLE_MS = 130;
const STRESSED_WORD_MS = 340;
const STRESS = [0, 1, 0.5, 0];

const level = (): Angles => ({ pitch: 0, yaw: 0, roll: 0 });

export class Animator {
  private nowMs = Number.NaN;
  private state: Situation["state"] = "idle";
  private stateSinceMs = 0;
  private emotions: Mix<Emotion> = { neutral: 1 };
  private posture = level();
  private look = level();
  private fixation = level();
  private emphasis = 0;
  private blinkAtMs = 0;
  private saccadeAtMs = 0;
  private nodAtMs = 0;
  private gestureOfReply: Gesture | null = null;
  private speechPositionMs = 0;
  private gestures: { name: Gesture; startMs: number; strength: number }[] = [];

  constructor(private readonly random: () => number = Math.random) {}

  frame(nowMs: number, situation: Situation): FaceFrame {
    const { speech, reducedMotion } = situation;
    const elapsedMs = nowMs - this.nowMs || 0;
    if (Number.isNaN(this.nowMs)) this.blinkAtMs = nowMs + this.between(POSES.blink.gap_ms);
    this.nowMs = nowMs;
    this.enter(speech ? "speaking" : situation.state);
    // An answer that comes at once should not make the face flicker.
    const pondering = this.state === "thinking" && nowMs - this.stateSinceMs > POSES.gaze.aside_after_ms;
    this.feel(pondering ? "thinking" : (speech ?? situation).emotion, elapsedMs);
    this.cueGestures(speech);

    const visemes = speech ? visemesAt(speech.visemes, speech.positionMs) : { sil: 1 };
    const expression = expressionOf(this.emotions, visemes);
    let [head, gaze, breath] = [level(), level(), 0];
    if (!reducedMotion) {
      this.emphasis = approach(this.emphasis, speech ? stressAt(speech) : 0, elapsedMs, SETTLE_MS / 2);
      addPose(expression, { browInnerUp: 0.12, browOuterUp: 0.16 }, this.emphasis);
      head = this.moveHead(pondering, elapsedMs);
      this.playGestures(head, expression);
      gaze = this.moveEyes(pondering, head, elapsedMs);
      addPose(expression, gazePose(gaze));
      breath = 0.5 - 0.5 * Math.cos((2 * Math.PI * nowMs) / POSES.breath_ms);
    }
    this.blink(expression);
    const weights = withSpeech(expression, visemes);
    return { weights, expression, visemes, emotions: this.emotions, head, torso: level(), gaze, breath };
  }

  private enter(state: Situation["state"]): void {
    if (state === this.state) return;
    this.state = state;
    this.stateSinceMs = this.nowMs;
    this.nodAtMs = this.nowMs + this.between(POSES.listening_nod.gap_ms);
  }

  private feel(emotion: Emotion, elapsedMs: number): void {
    const shares = namesOf(EMOTIONS).map((name): [Emotion, number] => [
      name,
      approach(this.emotions[name] ?? 0, Number(name === emotion), elapsedMs, POSES.emotion_blend_ms),
    ]);
    this.emotions = Object.fromEntries(shares.filter(([name, share]) => name === emotion || share > 1e-4));
  }

  /** A gesture runs on the frame clock, so it finishes smoothly when the speech is cut off. */
  private cueGestures(speech: PlayingSpeech | null): void {
    this.gestures = this.gestures.filter(
      ({ name, startMs }) => this.nowMs < startMs + GESTURES[name].duration_ms,
    );
    const positionMs = speech?.positionMs ?? 0;
    const gesture = speech?.gesture ?? null;
    const nextReply = positionMs < this.speechPositionMs - 250;
    if (gesture && (gesture !== this.gestureOfReply || nextReply)) {
      this.gestures.push({ name: gesture, startMs: this.nowMs, strength: 1 });
    }
    this.gestureOfReply = gesture;
    this.speechPositionMs = positionMs;
    if (this.state === "listening" && this.nowMs >= this.nodAtMs) {
      this.gestures.push({ name: "nod", startMs: this.nowMs, strength: POSES.listening_nod.strength });
      this.nodAtMs = this.nowMs + this.between(POSES.listening_nod.gap_ms);
    }
  }

  private playGestures(head: Angles, expression: Weights): void {
    for (const { name, startMs, strength } of this.gestures) {
      const gesture = GESTURES[name];
      const progress = (this.nowMs - startMs) / gesture.duration_ms;
      for (const axis of AXES) head[axis] += strength * keyframe(gesture.head[axis] ?? [], progress);
      for (const [shape, keys] of Object.entries(gesture.weights)) {
        addPose(expression, { [shape]: keyframe(keys, progress) }, strength);
      }
    }
  }

  private moveHead(pondering: boolean, elapsedMs: number): Angles {
    const head = level();
    for (const axis of AXES) {
      let target = this.state === "speaking" ? SWAY[axis] * drift(this.nowMs, SWAY_PERIOD_MS[axis] / 3) : 0;
      for (const [name, share] of sharesOf(this.emotions)) target += share * (EMOTIONS[name].head[axis] ?? 0);
      if (pondering && axis === "yaw") target += POSES.gaze.aside.yaw / 4;
      this.posture[axis] = approach(this.posture[axis], target, elapsedMs, 2 * SETTLE_MS);
      head[axis] = this.posture[axis] + SWAY[axis] * drift(this.nowMs, SWAY_PERIOD_MS[axis]);
    }
    head.pitch += 1.4 * this.emphasis;
    return head;
  }

  private moveEyes(pondering: boolean, head: Angles, elapsedMs: number): Angles {
    const { saccade, saccade_ms, gap_ms, aside } = POSES.gaze;
    if (this.nowMs >= this.saccadeAtMs) {
      this.fixation.yaw = this.between([-saccade, saccade]);
      this.fixation.pitch = this.between([-saccade, saccade]) / 2;
      this.saccadeAtMs = this.nowMs + this.between(gap_ms);
    }
    const gaze = level();
    for (const axis of ["yaw", "pitch"] as const) {
      const target = this.fixation[axis] + (pondering ? aside[axis] : 0);
      this.look[axis] = approach(this.look[axis], target, elapsedMs, saccade_ms);
      // The eyes turn against the head, which keeps them on the customer.
      gaze[axis] = this.look[axis] - head[axis];
    }
    return gaze;
  }

  private blink(expression: Weights): void {
    const { duration_ms, closure, gap_ms } = POSES.blink;
    const progress = (this.nowMs - this.blinkAtMs) / duration_ms;
    if (progress >= 1) this.blinkAtMs = this.nowMs + this.between(gap_ms);
    const closed = keyframe(closure, progress);
    // Squints and glances move the lids too, and would push them past each other.
    for (const [shape, weight] of Object.entries(expression)) {
      if (shape.startsWith("eye")) expression[shape] = weight * (1 - closed);
    }
    addPose(expression, { eyeBlink: 1 }, closed);
  }

  private between([low = 0, high = 0]: readonly number[]): number {
    return low + (high - low) * this.random();
  }
}

/** Drawn-out words are the stressed ones: the head dips and the brows lift on them. */
function stressAt({ words, positionMs }: PlayingSpeech): number {
  const word = words.find(({ start_ms, end_ms }) => start_ms <= positionMs && positionMs < end_ms);
  if (!word) return 0;
  const lengthMs = word.end_ms - word.start_ms;
  const weight = smoothstep(STRESSED_WORD_MS / 2, STRESSED_WORD_MS, lengthMs);
  return weight * keyframe(STRESS, (positionMs - word.start_ms) / lengthMs);
}
