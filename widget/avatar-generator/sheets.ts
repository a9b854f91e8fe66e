/** Runs in Chromium for sheets.py: poses a model on the widget's own stage, and takes a picture. */
import type { FaceFrame } from "../src/avatar/motion/animator";
import { visemesAt } from "../src/avatar/motion/lips";
import { addPose, expressionOf, gazePose, type Weights, withSpeech } from "../src/avatar/motion/poses";
import { loadStage, type Stage } from "../src/avatar/solid/stage";
import type { Emotion, TimedViseme } from "../src/wire";

interface Pose {
  emotion: Emotion;
  sounds: TimedViseme[];
  at_ms: number;
  weights: Weights;
  yaw: number;
}

const LEVEL = { pitch: 0, yaw: 0, roll: 0 };
let stage: Stage;

export async function open(url: string, width: number, height: number, ratio: number): Promise<void> {
  stage = await loadStage(url, {}, new AbortController().signal);
  stage.resize(width, height, ratio);
}

function frameOf({ emotion, sounds, at_ms, weights, yaw }: Pose): FaceFrame {
  const emotions = { [emotion]: 1 };
  const visemes = visemesAt(sounds, at_ms);
  const gaze = { ...LEVEL, yaw: -yaw };
  const expression = expressionOf(emotions, visemes);
  addPose(expression, { ...weights, ...gazePose(gaze) });
  return {
    weights: withSpeech(expression, visemes),
    expression,
    visemes,
    emotions,
    head: { ...LEVEL, yaw },
    torso: LEVEL,
    gaze,
    breath: 0,
  };
}

/** A PNG data URL. Only the box is drawn, since software WebGL pays for every pixel. */
export function picture(pose: Pose, [left, top, right, bottom]: [number, number, number, number]): string {
  const [width, height] = [right - left, bottom - top];
  const gl = stage.element.getContext("webgl2");
  gl?.enable(gl.SCISSOR_TEST);
  gl?.scissor(left, stage.element.height - bottom, width, height);
  stage.draw(frameOf(pose));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d", { willReadFrequently: true })?.drawImage(stage.element, -left, -top);
  return canvas.toDataURL();
}
