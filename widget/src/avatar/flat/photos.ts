/** The poses in which the parts of the face are photographed, and which of them show a frame. */
import type { Emotion, Viseme } from "../../wire";
import type { FaceFrame } from "../motion/animator";
import { smoothstep } from "../motion/curves";
import {
  addPose,
  EMOTIONS,
  expressionOf,
  type Mix,
  namesOf,
  sharesOf,
  VISEMES,
  type Weights,
  withSpeech,
} from "../motion/poses";

export type Region = "cheeks" | "forehead" | "mouth" | "eyes";

/** From open to shut, evenly. */
const LIDS = ["neutral", "lowered", "half", "nearly", "closed"];

const SMILE = { mouthSmile: 0.5, cheekSquint: 0.25 };
const RAISED = { browInnerUp: 0.7, browOuterUp: 0.45 };
const KNIT = { browInnerUp: 0.5, browDown: 0.3 };

function pose(emotion: Emotion, viseme: Viseme, more: Weights = {}): Weights {
  const visemes = { [viseme]: 1 };
  const weights = withSpeech(expressionOf({ [emotion]: 1 }, visemes), visemes);
  addPose(weights, more);
  return weights;
}

const neutralWith = (more: Weights) => pose("neutral", "sil", more);
const spoken = namesOf(VISEMES).filter((name) => name !== "sil");

/** Whole layers are photographed as `neutral`. The cheeks and the forehead are kept for their lines. */
export const PHOTOS: Record<Region, Record<string, Weights>> = {
  cheeks: { smiling: neutralWith(SMILE) },
  forehead: { raised: neutralWith(RAISED), knit: neutralWith(KNIT) },
  mouth: Object.fromEntries([
    ...namesOf(EMOTIONS).map((name) => [name, pose(name, "sil")]),
    ...spoken.map((name) => [name, pose("neutral", name)]),
  ]),
  eyes: Object.fromEntries(
    LIDS.map((name, index) => [name, neutralWith(index ? { eyeBlink: index / (LIDS.length - 1) } : {})]),
  ),
};

/** Photographs and their opacities, the lowest first. All are bent to one shape, so their edges meet. */
export type Showing = [name: string, opacity: number][];

type Expression = Pick<FaceFrame, "visemes" | "emotions" | "weights">;

export function photosFor({ visemes, emotions, weights }: Expression): Record<Region, Showing> {
  const both = (shape: string) => ((weights[`${shape}Left`] ?? 0) + (weights[`${shape}Right`] ?? 0)) / 2;
  const lift = ((weights.browInnerUp ?? 0) + both("browOuterUp")) / (RAISED.browInnerUp + RAISED.browOuterUp);
  return {
    cheeks: [["smiling", Math.min(1, both("mouthSmile") / SMILE.mouthSmile)]],
    forehead: [
      ["raised", Math.min(1, lift)],
      ["knit", Math.min(1, both("browDown") / KNIT.browDown)],
    ],
    mouth: mouthFor(visemes, emotions),
    eyes: lidsFor(both("eyeBlink")),
  };
}

function mouthFor({ sil = 0, ...sounds }: Mix<Viseme>, emotions: Mix<Emotion>): Showing {
  const silent = sharesOf(emotions).map(([name, share]): [string, number] => [name, share * sil]);
  const claims = [...silent, ...sharesOf(sounds)].map(([name, share]) => ({
    name,
    claim: share * openness(name),
  }));
  const [first, second] = claims.sort((a, b) => b.claim - a.claim);
  if (!first) return [];
  // Teeth don't follow the lips, so the dissolve is kept short.
  const mix = second ? smoothstep(0.3, 0.7, second.claim / (first.claim + second.claim)) : 0;
  return dissolve(first.name, second?.name, mix);
}

/** An open mouth can be squeezed shut, but a shut one has no inside to show. */
function openness(photo: string): number {
  const { jawOpen = 0, mouthLowerDownLeft = 0 } = PHOTOS.mouth[photo] ?? {};
  return Math.sqrt(0.02 + jawOpen + 0.3 * mouthLowerDownLeft);
}

function lidsFor(blink: number): Showing {
  const position = blink * (LIDS.length - 1);
  const [first = "closed", second] = LIDS.slice(Math.floor(position));
  return dissolve(first, second, smoothstep(0.4, 0.7, position % 1));
}

function dissolve(first: string, second: string | undefined, mix: number): Showing {
  const showing: Showing = [[first, 1]];
  return second && mix > 0 ? [...showing, [second, mix]] : showing;
}
