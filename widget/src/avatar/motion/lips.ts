/** Co-articulation. It depends on the audio's position alone, so the lips have no lag of their own. */
import type { TimedViseme, Viseme } from "../../wire";
import { smoothstep } from "./curves";
import { type Mix, POSES, sharesOf, VISEMES } from "./poses";

const CONTACTS = POSES.coarticulation.contacts as Viseme[];
const REACH_MS = 150;

/** How much of each viseme the mouth shows at `positionMs` of the reply's audio. */
export function visemesAt(timeline: readonly TimedViseme[], positionMs: number): Mix<Viseme> {
  const near = timeline.filter(
    (sound) => sound.start_ms - REACH_MS < positionMs && positionMs < sound.end_ms + REACH_MS,
  );
  let mix = blend(near, positionMs);
  // Lips that nearly touch look wrong, so contacts override their neighbours. The last listed wins.
  for (const contact of CONTACTS) {
    const holds = near.filter((sound) => sound.viseme === contact).map((sound) => hold(sound, positionMs));
    const strength = Math.max(0, ...holds);
    if (strength === 0) continue;
    mix = scale(mix, 1 - strength);
    mix[contact] = (mix[contact] ?? 0) + strength;
  }
  return mix;
}

/** Each sound fades in and out around its edges; a dominant one colours its neighbours more. */
function blend(sounds: readonly TimedViseme[], positionMs: number): Mix<Viseme> {
  const mix: Mix<Viseme> = {};
  let covered = 0;
  for (const { viseme, start_ms, end_ms } of sounds) {
    const { blend_ms, dominance } = VISEMES[viseme];
    const presence =
      smoothstep(-blend_ms, blend_ms, positionMs - start_ms) -
      smoothstep(-blend_ms, blend_ms, positionMs - end_ms);
    if (presence <= 0) continue;
    covered += presence;
    mix[viseme] = (mix[viseme] ?? 0) + presence * dominance;
  }
  mix.sil = (mix.sil ?? 0) + Math.max(0, 1 - covered);
  return scale(mix, 1 / sharesOf(mix).reduce((sum, [, share]) => sum + share, 0));
}

/** 1 throughout the sound, and for long enough that a frame shows it. */
function hold({ viseme, start_ms, end_ms }: TimedViseme, positionMs: number): number {
  const halfLength = Math.max(end_ms - start_ms, POSES.coarticulation.shortest_contact_ms) / 2;
  const outside = Math.abs(positionMs - (start_ms + end_ms) / 2) - halfLength;
  return 1 - smoothstep(0, VISEMES[viseme].blend_ms, outside);
}

function scale(mix: Mix<Viseme>, factor: number): Mix<Viseme> {
  const scaled = sharesOf(mix).map(([name, share]) => [name, share * factor] as const);
  return Object.fromEntries(scaled.filter(([, share]) => share > 0));
}
