/** What the face is told, once a frame. */
import type { Emotion, Gesture, TimedViseme, TimedWord } from "../../wire";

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
  /** The card on show, and on which side of the face the customer sees it. A new `id` is a new card. */
  card?: { id: string; side: "left" | "right" | "below" } | null;
  /** What the customer has said so far in this turn. */
  heard?: string | null;
}
