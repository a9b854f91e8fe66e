/** The tables of media/face_poses.json, typed, and the arithmetic on poses. */
import tables from "../../../../media/face_poses.json";
import type { Emotion, Gesture, Viseme } from "../../wire";

/** ARKit shape weights from 0 to 1. A shape that is absent is 0. */
export type Weights = Record<string, number>;
/** Degrees: pitch down, yaw to the face's left, roll to its right. */
export type Angles = Record<(typeof AXES)[number], number>;
/** Shares that add up to 1. */
export type Mix<Name extends string> = Partial<Record<Name, number>>;

interface VisemePose {
  dominance: number;
  blend_ms: number;
  expression: number;
  weights: Weights;
}

interface EmotionPose {
  face: Weights;
  lips: Weights;
  in_silence: Weights;
  head: Partial<Angles>;
}

export interface GestureKeys {
  duration_ms: number;
  head: Partial<Record<keyof Angles, number[]>>;
  weights: Record<string, number[]>;
}

export const AXES = ["pitch", "yaw", "roll"] as const;
export const POSES = tables;
export const VISEMES: Record<Viseme, VisemePose> = tables.visemes;
export const EMOTIONS: Record<Emotion, EmotionPose> = tables.emotions;
export const GESTURES: Record<Gesture, GestureKeys> = tables.gestures;

const SHAPES = new Set(tables.shapes);

export const level = (): Angles => ({ pitch: 0, yaw: 0, roll: 0 });

export function namesOf<Name extends string>(table: Partial<Record<Name, unknown>>): Name[] {
  return Object.keys(table) as Name[];
}

export function sharesOf<Name extends string>(mix: Mix<Name>): [Name, number][] {
  return Object.entries(mix) as [Name, number][];
}

/** Adds a share of `pose` to `weights`. A shape named without its side moves both sides. */
export function addPose(weights: Weights, pose: Weights, share = 1): void {
  if (share <= 0) return;
  for (const [name, weight] of Object.entries(pose)) {
    for (const shape of SHAPES.has(name) ? [name] : [`${name}Left`, `${name}Right`]) {
      weights[shape] = Math.min(1, (weights[shape] ?? 0) + weight * share);
    }
  }
}

export function addTurn(angles: Angles, turn: Partial<Angles>, share: number): void {
  for (const axis of AXES) angles[axis] += share * (turn[axis] ?? 0);
}

/** The emotions' shapes, with the mouth yielding to what is being said. */
export function expressionOf(emotions: Mix<Emotion>, visemes: Mix<Viseme>): Weights {
  const lipsFree = sharesOf(visemes).reduce(
    (sum, [name, share]) => sum + share * VISEMES[name].expression,
    0,
  );
  const weights: Weights = {};
  for (const [name, share] of sharesOf(emotions)) {
    addPose(weights, EMOTIONS[name].face, share);
    addPose(weights, EMOTIONS[name].lips, share * lipsFree);
    addPose(weights, EMOTIONS[name].in_silence, share * (visemes.sil ?? 0));
  }
  return weights;
}

export function withSpeech(expression: Weights, visemes: Mix<Viseme>): Weights {
  const weights = { ...expression };
  for (const [name, share] of sharesOf(visemes)) addPose(weights, VISEMES[name].weights, share);
  return weights;
}

/** The eye shapes for a direction of gaze, relative to the head. */
export function gazePose({ yaw, pitch }: Angles): Weights {
  const sideways = Math.abs(yaw) / tables.gaze.full_turn;
  return {
    [yaw > 0 ? "eyeLookOutLeft" : "eyeLookInLeft"]: sideways,
    [yaw > 0 ? "eyeLookInRight" : "eyeLookOutRight"]: sideways,
    [pitch > 0 ? "eyeLookDown" : "eyeLookUp"]: Math.abs(pitch) / tables.gaze.full_turn,
  };
}
