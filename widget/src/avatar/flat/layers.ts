import type { FaceFrame } from "../motion/animator";
import { smoothstep } from "../motion/curves";
import { POSES, sharesOf } from "../motion/poses";
import type { Region } from "./atlas";

export interface Layer {
  region: Region;
  pose: string;
  opacity: number;
}

/** The patches that show a frame, bottom first. Opacities are rounded, so that a still face repeats. */
export function layersOf({ visemes, emotions, gaze, head, weights }: FaceFrame): Layer[] {
  const { sil = 0, ...spoken } = visemes;
  const silent = sharesOf(emotions).map(([name, share]): [string, number] => [name, share * sil]);
  const blink = weights.eyeBlinkLeft ?? 0;
  const aside = (gaze.yaw + head.yaw) / POSES.gaze.aside.yaw;
  const layers: Layer[] = [
    ...crossfade("mouth", [...silent, ...sharesOf(spoken)]),
    ...crossfade("brows", sharesOf(emotions)),
    { region: "eyes", pose: "aside", opacity: smoothstep(0.4, 0.6, aside) },
    { region: "eyes", pose: "half", opacity: smoothstep(0.15, 0.35, blink) },
    { region: "eyes", pose: "closed", opacity: smoothstep(0.65, 0.85, blink) },
  ];
  return layers
    .map((layer) => ({ ...layer, opacity: Math.round(layer.opacity * 20) / 20 }))
    .filter(({ opacity }) => opacity > 0);
}

/** Shares are cubed first: an even mix of two pictures would show two sets of lips. */
function crossfade(region: Region, shares: [string, number][]): Layer[] {
  let total = 0;
  return shares
    .filter(([, share]) => share > 0)
    .sort(([, a], [, b]) => b - a)
    .map(([pose, share]) => {
      total += share ** 3;
      return { region, pose, opacity: share ** 3 / total };
    });
}
