import { useCallback, useState } from "react";
import { recall, remember } from "../storage";

export const CHOICES = {
  talk: { hands_free: "Hands-free", hold: "Hold to talk", toggle: "Tap to talk" },
  speechRate: { "0.75": "Slower", "1.0": "Normal", "1.25": "Faster", "1.5": "Fastest" },
  captionSize: { normal: "Normal", large: "Large", largest: "Largest" },
  motion: { auto: "Same as device", reduced: "Reduced", full: "Full" },
  theme: { auto: "Automatic", light: "Light", dark: "Dark" },
} as const;

export type Choice = keyof typeof CHOICES;

export type SettingValues = { [Name in Choice]: keyof (typeof CHOICES)[Name] } & {
  voice: boolean;
  volume: number;
  /** Only "louder" and "quieter" change it, and it lasts for one visit, since no control shows it. */
  gainDb: number;
  microphoneId: string;
  moreTime: boolean;
  confirmByButton: boolean;
  avatar: boolean;
};

export type ChangeSettings = (changes: Partial<SettingValues>) => void;

const DEFAULTS: SettingValues = {
  talk: "hands_free",
  speechRate: "1.0",
  captionSize: "normal",
  motion: "auto",
  theme: "auto",
  voice: true,
  volume: 1,
  gainDb: 0,
  microphoneId: "",
  moreTime: false,
  confirmByButton: false,
  avatar: true,
};

function isValid([name, value]: [string, unknown]): boolean {
  if (typeof value !== typeof DEFAULTS[name as keyof SettingValues]) return false;
  if (typeof value === "number") return value >= 0 && value <= 1;
  return !(name in CHOICES) || (value as string) in CHOICES[name as Choice];
}

function stored(): SettingValues {
  const entries = Object.entries(recall<object>("localStorage", "settings") ?? {});
  return { ...DEFAULTS, ...Object.fromEntries(entries.filter(isValid)), gainDb: 0 };
}

/** The customer's settings. Changes are `kept` on this device, or else last until they are forgotten. */
export function useSettings(kept: boolean): [SettingValues, ChangeSettings, () => void] {
  const [settings, setSettings] = useState(stored);
  const change = useCallback<ChangeSettings>(
    (changes) => {
      setSettings((before) => {
        const after = { ...before, ...changes };
        if (kept) remember("localStorage", "settings", after);
        return after;
      });
    },
    [kept],
  );
  const forget = useCallback(() => setSettings(stored()), []);
  return [settings, change, forget];
}
