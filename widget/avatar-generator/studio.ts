/** Runs in Chromium for studio.py: photographs a model with the widget's own renderer. */
import { ATLAS, type Box, cellOf, PATCHES, PORTRAIT, REGIONS, type Region } from "../src/avatar/flat/atlas";
import type { FaceFrame } from "../src/avatar/motion/animator";
import {
  addPose,
  EMOTIONS,
  expressionOf,
  gazePose,
  namesOf,
  POSES,
  VISEMES,
  withSpeech,
} from "../src/avatar/motion/poses";
import { loadStage, type Stage } from "../src/avatar/solid/stage";
import type { Emotion, Viseme } from "../src/wire";

const LEVEL = { pitch: 0, yaw: 0, roll: 0 };
const BLINKS: Record<string, number> = { half: 0.5, closed: 1 };
const TURNS: Record<string, number> = { left: 28, right: -28 };
const FEATHER = 14;
const WHOLE: Box = { x: 0, y: 0, ...PORTRAIT };

/** A pose is an emotion, a viseme, or one of aside, half, closed, left and right. */
function frameOf(pose: string): FaceFrame {
  const emotions = { [pose in EMOTIONS ? (pose as Emotion) : "neutral"]: 1 };
  const visemes = { [pose in VISEMES ? (pose as Viseme) : "sil"]: 1 };
  const gaze = pose === "aside" ? { ...LEVEL, ...POSES.gaze.aside } : LEVEL;
  const expression = expressionOf(emotions, visemes);
  addPose(expression, { eyeBlink: BLINKS[pose] ?? 0, ...gazePose(gaze) });
  const head = { ...LEVEL, yaw: TURNS[pose] ?? 0 };
  const weights = withSpeech(expression, visemes);
  return { weights, expression, visemes, emotions, head, torso: head, gaze, breath: 0 };
}

function blank(width: number, height: number): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d", {
    willReadFrequently: true,
  });
  if (!context) throw new Error("No 2D canvas");
  context.imageSmoothingQuality = "high";
  return context;
}

/** Draws only what is in the box, since software WebGL pays for every pixel. */
function photograph(stage: Stage, pose: string, { x, y, width, height }: Box): HTMLCanvasElement {
  const scale = stage.element.width / PORTRAIT.width;
  const source = [x * scale, y * scale, width * scale, height * scale] as const;
  const gl = stage.element.getContext("webgl2");
  gl?.enable(gl.SCISSOR_TEST);
  gl?.scissor(source[0], stage.element.height - source[1] - source[3], source[2], source[3]);
  stage.draw(frameOf(pose));
  const photo = blank(width, height);
  photo.drawImage(stage.element, ...source, 0, 0, width, height);
  return photo.canvas;
}

/** The photograph, fading out toward its edges. */
function feather(photo: HTMLCanvasElement): HTMLCanvasElement {
  const patch = blank(photo.width, photo.height);
  patch.filter = `blur(${FEATHER / 5}px)`;
  patch.fillRect(FEATHER / 2, FEATHER / 2, photo.width - FEATHER, photo.height - FEATHER);
  patch.filter = "none";
  patch.globalCompositeOperation = "source-in";
  patch.drawImage(photo, 0, 0);
  return patch.canvas;
}

async function open(url: string): Promise<Stage> {
  const stage = await loadStage(url, {}, new AbortController().signal);
  stage.resize(PORTRAIT.width, PORTRAIT.height);
  return stage;
}

/** The 2D face's atlas, as a PNG data URL. */
export async function atlas(url: string): Promise<string> {
  const stage = await open(url);
  const sheet = blank(ATLAS.width, ATLAS.height);
  sheet.drawImage(photograph(stage, "neutral", WHOLE), 0, 0);
  for (const region of namesOf<Region>(REGIONS)) {
    for (const pose of PATCHES[region]) {
      const { x, y } = cellOf(region, pose);
      sheet.drawImage(feather(photograph(stage, pose, REGIONS[region])), x, y);
    }
  }
  return sheet.canvas.toDataURL();
}

/** The poses side by side, as a PNG data URL. */
export async function stills(url: string, poses: string[]): Promise<string> {
  const stage = await open(url);
  const { width, height } = PORTRAIT;
  const sheet = blank(width * poses.length, height);
  for (const [index, pose] of poses.entries())
    sheet.drawImage(photograph(stage, pose, WHOLE), index * width, 0);
  return sheet.canvas.toDataURL();
}
