import { type LucideIcon, Mic, MicOff, Square, Volume2, VolumeX } from "lucide-react";
import { type ComponentProps, type CSSProperties, use, useEffect, useRef } from "react";
import type { MicrophoneControls } from "../audio/useMicrophone";
import { Button, IconButton } from "../look/Button";
import { OnKiosk } from "../look/kiosk";
import { CHOICES, type SettingValues } from "../settings/useSettings";
import type { Visit } from "./Pages";

const METER_EVERY_MS = 80;
const METER_FLOOR_DB = -55;

export function VoiceControls(visit: Visit) {
  const { speaker, call, settings, onChangeSettings: onChange } = visit;
  const { hearing, microphone } = call;
  const { talk, voice } = settings;
  return (
    // biome-ignore lint/a11y/useSemanticElements: these act at once, and are no form's fields
    <div className="voice" role="group" aria-label="Voice">
      <TalkButton talk={talk} microphone={microphone} />
      {hearing && microphone.stream ? (
        <InputLevel context={speaker.context} stream={microphone.stream} />
      ) : (
        <select
          aria-label="How to talk"
          value={talk}
          onChange={(event) => onChange({ talk: event.target.value as SettingValues["talk"] })}
        >
          {Object.entries(CHOICES.talk).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      )}
      <div className="loudness">
        <IconButton
          icon={voice ? Volume2 : VolumeX}
          label={voice ? "Turn voice off" : "Turn voice on"}
          onClick={() => onChange({ voice: !voice })}
        />
        <Volume {...visit} />
      </div>
    </div>
  );
}

export function Volume({ speaker, settings: { volume }, onChangeSettings: onChange }: Visit) {
  return (
    <input
      type="range"
      hidden={speaker.volumeLocked}
      aria-label="Volume"
      aria-valuetext={`${Math.round(volume * 100)}%`}
      style={{ "--filled": `${volume * 100}%` } as CSSProperties}
      min={0}
      max={1}
      step={0.1}
      value={volume}
      onChange={(event) => onChange({ volume: event.target.valueAsNumber })}
    />
  );
}

interface TalkProps {
  talk: SettingValues["talk"];
  microphone: MicrophoneControls;
  /** In a call, a struck-out microphone would say that it is muted already. */
  muteIcon?: LucideIcon;
}

export function TalkButton({ talk, microphone, muteIcon = MicOff }: TalkProps) {
  const { wanted, start, stop } = microphone;
  const toggle = wanted ? stop : start;
  const isPress = (key: string) => key === " " || key === "Enter";
  const held: ComponentProps<"button"> = {
    onPointerDown(event) {
      event.currentTarget.setPointerCapture(event.pointerId);
      start();
    },
    onLostPointerCapture: stop,
    onKeyDown(event) {
      if (!isPress(event.key)) return;
      event.preventDefault();
      start();
    },
    onKeyUp(event) {
      if (!isPress(event.key)) return;
      event.preventDefault();
      stop();
    },
    onBlur: stop,
    onContextMenu: (event) => event.preventDefault(),
    // Screen readers and voice control click without pressing, and can't hold.
    onClick: (event) => event.detail === 0 && toggle(),
  };
  // A kiosk's Done signs out.
  const done = use(OnKiosk) ? "Stop" : "Done";
  const label = wanted ? { hands_free: "Mute", hold: "Talk", toggle: done }[talk] : "Talk";
  const busyIcon = { hands_free: muteIcon, hold: Mic, toggle: Square }[talk];

  return (
    <Button
      look="primary"
      className={wanted ? "talk live" : "talk"}
      icon={wanted ? busyIcon : Mic}
      aria-label={`${label}: ${talk === "hold" ? "hold to use the" : wanted ? "turn off the" : "turn on the"} microphone`}
      {...(talk === "hold" ? held : { onClick: toggle })}
    >
      <span>{label}</span>
    </Button>
  );
}

export function InputLevel({ context, stream }: { context: AudioContext; stream: MediaStream }) {
  const meter = useRef<HTMLMeterElement>(null);

  useEffect(() => {
    const source = context.createMediaStreamSource(stream);
    const analyser = new AnalyserNode(context, { fftSize: 2048 });
    const samples = new Float32Array(analyser.fftSize);
    source.connect(analyser);
    const timer = setInterval(() => {
      analyser.getFloatTimeDomainData(samples);
      const power = samples.reduce((sum, sample) => sum + sample * sample, 1e-9) / samples.length;
      if (meter.current) meter.current.value = Math.max(0, 1 - (10 * Math.log10(power)) / METER_FLOOR_DB);
    }, METER_EVERY_MS);
    return () => {
      clearInterval(timer);
      source.disconnect();
    };
  }, [context, stream]);

  return (
    <span className="level">
      Listening <meter ref={meter} aria-label="Input level" />
    </span>
  );
}
