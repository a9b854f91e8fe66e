import type { Reply } from "../wire";
import { CHOICES, type SettingValues } from "./useSettings";

const RATES = Object.keys(CHOICES.speechRate) as SettingValues["speechRate"][];
const VOLUME_STEP = 0.25;

/** What "slower, please" and the like change in the settings. */
export function paced(settings: SettingValues, pace: NonNullable<Reply["pace"]>): Partial<SettingValues> {
  const { speechRate, volume } = settings;
  switch (pace) {
    case "slower":
    case "faster":
      return { speechRate: RATES[RATES.indexOf(speechRate) + (pace === "faster" ? 1 : -1)] ?? speechRate };
    case "louder":
      return { voice: true, volume: Math.min(volume + VOLUME_STEP, 1) };
    case "quieter":
      return { volume: Math.max(volume - VOLUME_STEP, Math.min(volume, VOLUME_STEP)) };
    case "more_time":
      return { moreTime: true };
  }
}
