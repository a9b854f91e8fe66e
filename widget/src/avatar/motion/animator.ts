/** The time and the situation go in, one frame of the face comes out. No clock, DOM or drawing. */
import type { Emotion, Viseme } from "../../wire";
import { Blinks } from "./blinks";
import { Body } from "./body";
import { approach, between } from "./curves";
import { Gaze } from "./gaze";
import { Gestures } from "./gestures";
import { visemesAt } from "./lips";
import { Pauses } from "./listening";
import {
  type Angles,
  addPose,
  addTurn,
  EMOTIONS,
  expressionOf,
  gazePose,
  level,
  type Mix,
  namesOf,
  POSES,
  sharesOf,
  type Weights,
  withSpeech,
} from "./poses";
import { type Prosody, prosodyOf } from "./prosody";
import type { PlayingSpeech, Situation } from "./situation";

export type { PlayingSpeech, Situation };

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

const SILENCE: Prosody = { beat: 0, asking: false, rise: 0, phrases: 0 };
const BEAT_EASE_MS = 35;

export class Animator {
  private readonly body = new Body();
  private readonly gestures = new Gestures();
  private readonly pauses = new Pauses();
  private readonly gaze: Gaze;
  private readonly blinks: Blinks;
  private nowMs = Number.NaN;
  private thinkingMs = 0;
  private emotions: Mix<Emotion> = { neutral: 1 };
  /** Each from 0 to 1. */
  private beat = 0;
  private query = 0;
  private attention = 0;
  private phrases = 0;
  /** Which way the head leans for this phrase, from -1 to 1. */
  private stance = 1;

  constructor(private readonly random: () => number = Math.random) {
    this.gaze = new Gaze(random);
    this.blinks = new Blinks(random);
  }

  frame(nowMs: number, situation: Situation): FaceFrame {
    const { speech, card } = situation;
    const elapsedMs = nowMs - this.nowMs || 0;
    this.nowMs = nowMs;
    const heard = (!speech && situation.heard) || "";
    const thinking = !speech && situation.state === "thinking";
    this.thinkingMs = thinking ? this.thinkingMs + elapsedMs : 0;
    // An answer that comes at once should not make the face flicker.
    const pondering = this.thinkingMs > POSES.gaze.aside_after_ms;
    const { emotion } = speech ?? situation;
    const grave = emotion === "concerned" || emotion === "apologetic";
    // What the customer is saying may be bad news, so a smile waits for the reply.
    const waiting = !grave && (thinking || heard);
    this.feel(waiting ? (pondering ? "thinking" : "neutral") : emotion, elapsedMs);

    const prosody = speech ? prosodyOf(speech) : SILENCE;
    const shifted = this.speak(prosody, Boolean(heard) || thinking, elapsedMs);
    const paused = this.pauses.reached(nowMs, heard);
    if (paused) this.gestures.start(POSES.listening[grave ? "grave_nod" : "nod"], nowMs);
    this.gestures.follow(speech, nowMs);
    this.attention = approach(
      this.attention,
      heard && !pondering ? 1 : 0,
      elapsedMs,
      POSES.listening.ease_ms,
    );
    const looked = this.gaze.attend(nowMs, card, pondering, prosody.asking) && !this.gaze.aim;

    const visemes = speech ? visemesAt(speech.visemes, speech.positionMs) : { sil: 1 };
    const expression = expressionOf(this.emotions, visemes);
    const motion = situation.reducedMotion
      ? { head: level(), torso: level(), gaze: level(), breath: 0 }
      : this.move(expression, Boolean(speech), elapsedMs);
    this.blinks.close(expression, nowMs, shifted || paused || looked);
    const weights = withSpeech(expression, visemes);
    return { weights, expression, visemes, emotions: this.emotions, ...motion };
  }

  private feel(emotion: Emotion, elapsedMs: number): void {
    const shares = namesOf(EMOTIONS).map((name): [Emotion, number] => [
      name,
      approach(this.emotions[name] ?? 0, Number(name === emotion), elapsedMs, POSES.emotion_blend_ms),
    ]);
    this.emotions = Object.fromEntries(shares.filter(([name, share]) => name === emotion || share > 1e-4));
  }

  /** Returns whether a phrase has just ended. A question's look lingers until it is being answered. */
  private speak({ beat, rise, phrases }: Prosody, answered: boolean, elapsedMs: number): boolean {
    const { ease_ms, linger_ms } = POSES.question;
    this.beat = approach(this.beat, beat, elapsedMs, BEAT_EASE_MS);
    this.query = approach(this.query, rise, elapsedMs, rise > this.query || answered ? ease_ms : linger_ms);
    const ended = phrases > this.phrases;
    this.phrases = phrases;
    if (ended && !rise) this.stance = -Math.sign(this.stance) * between([0.4, 1], this.random);
    return ended;
  }

  /** All that reduced motion leaves out. */
  private move(expression: Weights, speaking: boolean, elapsedMs: number) {
    const { nowMs, emotions, stance } = this;
    const { beat, question, listening, phrase } = POSES;
    const [posture, movement] = [level(), level()];
    for (const [name, share] of sharesOf(emotions)) addTurn(posture, EMOTIONS[name].head, share);
    // A tilt goes the way that the emotion already leans, or the two would cancel out.
    const side = posture.roll < -0.5 ? -1 : 1;
    if (speaking) addTurn(posture, phrase.head, stance * (1 - this.query));
    addTurn(posture, { roll: question.roll * this.query + listening.roll * this.attention }, side);
    addTurn(posture, this.gaze.aim ?? {}, POSES.gaze.head_share);
    addTurn(movement, beat.head, this.beat);

    // Brows that are drawn in concern would look startled if they flew up.
    const brows = 1 - 0.6 * ((emotions.concerned ?? 0) + (emotions.apologetic ?? 0));
    const lift = Math.max(this.beat ** 2 * beat.brows, this.query, this.attention * listening.brows);
    addPose(expression, POSES.raised_brows, brows * lift);
    this.gestures.play(nowMs, movement, expression);

    const { head, torso } = this.body.move(nowMs, elapsedMs, posture, movement, this.attention);
    const gaze = this.gaze.turn(nowMs, elapsedMs, head);
    addPose(expression, gazePose(gaze));
    return { head, torso, gaze, breath: 0.5 - 0.5 * Math.cos((2 * Math.PI * nowMs) / POSES.breath_ms) };
  }
}
