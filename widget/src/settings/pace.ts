import type { Voice } from "../wire";
import { CHOICES, type SettingValues } from "./useSettings";

const RATES = Object.keys(CHOICES.speechRate) as SettingValues["speechRate"][];

/** The settings once "slower, please" or the like has changed the voice. */
export function paced(settings: SettingValues, voice: Voice): Partial<SettingValues> {
  return {
    voice: settings.voice || voice.audio,
    moreTime: voice.more_time,
    speechRate: RATES.find((rate) => Number(rate) === voice.speech_rate) ?? settings.speechRate,
    volume: voice.volume ?? settings.volume,
    gainDb: voice.gain_db,
  };
}
