import { Download, LogOut } from "lucide-react";
import { use, useEffect, useId, useState } from "react";
import { Button } from "../look/Button";
import { OnKiosk } from "../look/kiosk";
import { useAction } from "../look/useAction";
import { CHOICES, type ChangeSettings, type Choice, type SettingValues } from "../settings/useSettings";

type Switchable = "voice" | "moreTime" | "confirmByButton" | "avatar";

interface Props {
  settings: SettingValues;
  onChange: ChangeSettings;
  onDownload(): Promise<void>;
  onEnd(): Promise<void>;
}

export function Settings({ settings, onChange, onDownload, onEnd }: Props) {
  const microphones = useMicrophones();
  const { busy, failure, run } = useAction();
  const id = useId();

  const toggle = (name: Switchable, label: string, hint?: string) => (
    <div className="setting">
      <div>
        <label htmlFor={id + name}>{label}</label>
        {hint && (
          <p id={`${id}${name}-hint`} className="fine">
            {hint}
          </p>
        )}
      </div>
      <input
        id={id + name}
        type="checkbox"
        className="switch"
        aria-describedby={hint && `${id}${name}-hint`}
        checked={settings[name]}
        onChange={(event) => onChange({ [name]: event.target.checked })}
      />
    </div>
  );

  const select = (name: Choice | "microphoneId", label: string, options: [string, string][]) => (
    <div className="setting">
      <label htmlFor={id + name}>{label}</label>
      <select
        id={id + name}
        value={settings[name]}
        onChange={(event) => onChange({ [name]: event.target.value })}
      >
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
  const choice = (name: Choice, label: string) => select(name, label, Object.entries(CHOICES[name]));

  return (
    <>
      <fieldset>
        <legend>Listening</legend>
        {toggle("voice", "Speak replies aloud", "Press Ctrl at any time to stop the voice.")}
        {choice("speechRate", "Speech rate")}
      </fieldset>
      <fieldset>
        <legend>Talking</legend>
        {select("microphoneId", "Microphone", [["", "Default"], ...microphones])}
        {choice("talk", "How to talk")}
        {toggle("moreTime", "More time to speak", "Waits longer when you pause.")}
        {toggle("confirmByButton", "Confirm by button only", "Nothing said aloud can approve a change.")}
      </fieldset>
      <fieldset>
        <legend>Display</legend>
        {toggle("avatar", "Show the avatar")}
        {choice("captionSize", "Caption size")}
        {choice("motion", "Motion")}
        {choice("theme", "Theme")}
      </fieldset>
      {!use(OnKiosk) && (
        <div className="actions">
          <Button icon={Download} busy={busy} onClick={() => run(onDownload)}>
            Download transcript
          </Button>
          <Button icon={LogOut} busy={busy} onClick={() => run(onEnd)}>
            End conversation
          </Button>
        </div>
      )}
      {failure && (
        <p className="failure" role="alert">
          {failure}
        </p>
      )}
    </>
  );
}

/** Ids and names. A browser names them only once the customer has allowed the microphone. */
function useMicrophones(): [string, string][] {
  const [devices, setDevices] = useState<MediaDeviceInfo[]>([]);
  useEffect(() => {
    const { mediaDevices } = navigator;
    if (!mediaDevices) return;
    const list = () => mediaDevices.enumerateDevices().then(setDevices, () => {});
    list();
    mediaDevices.addEventListener("devicechange", list);
    return () => mediaDevices.removeEventListener("devicechange", list);
  }, []);
  return devices
    .filter(({ kind, label, deviceId }) => kind === "audioinput" && label && deviceId !== "default")
    .map(({ deviceId, label }) => [deviceId, label]);
}
