import { Keyboard, LogOut, MessagesSquare, Mic, Settings2, Volume2, VolumeX } from "lucide-react";
import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Composer } from "../components/Composer";
import type { Visit } from "../components/Pages";
import { InputLevel, TalkButton } from "../components/VoiceControls";
import { Button } from "../look/Button";
import { SIGNED_OUT } from "../session/tabs";

/** The call's controls. Where there is room the message field is among them, and elsewhere behind Type. */
export function Dock(visit: Visit) {
  const { host, conversation, call, speaker, settings, page, onPage, onChangeSettings } = visit;
  const { microphone } = call;
  const dock = useRef<HTMLDivElement>(null);
  const [chosen, setChosen] = useState(false);
  const { composed, expects } = conversation;
  const mustType = composed !== "" || expects === "one_time_code" || microphone.trouble !== null;
  const typing = chosen || mustType;
  const reading = page !== null && page !== "Settings";

  function toggleTyping() {
    // Within the press, or a phone won't raise its keyboard.
    flushSync(() => setChosen(!typing || mustType));
    dock.current?.querySelector("textarea")?.focus();
  }

  return (
    <div ref={dock} className="dock" data-typing={typing} onInput={() => setChosen(true)}>
      <Composer {...visit} />
      {/* biome-ignore lint/a11y/useSemanticElements: these act at once, and are no form's fields */}
      <div className="keys" role="group" aria-label="Call controls">
        <Button className="type" icon={Keyboard} aria-expanded={typing} onClick={toggleTyping}>
          <span>Type</span>
        </Button>
        <Button
          icon={settings.voice ? Volume2 : VolumeX}
          aria-label={settings.voice ? "Voice on: turn it off" : "Voice off: turn it on"}
          onClick={() => onChangeSettings({ voice: !settings.voice })}
        >
          <span>{settings.voice ? "Voice on" : "Voice off"}</span>
        </Button>
        <div className="microphone">
          <TalkButton talk={settings.talk} microphone={microphone} muteIcon={Mic} />
          {call.hearing && microphone.stream && (
            <InputLevel context={speaker.context} stream={microphone.stream} />
          )}
        </div>
        <Button icon={MessagesSquare} aria-expanded={reading} onClick={() => onPage(reading ? null : "Chat")}>
          <span>Messages</span>
        </Button>
        <Button
          icon={Settings2}
          aria-expanded={page === "Settings"}
          onClick={() => onPage(page === "Settings" ? null : "Settings")}
        >
          <span>Settings</span>
        </Button>
        {host.kiosk && (
          <Button
            className="done"
            icon={LogOut}
            aria-label="Done: sign out and clear the screen"
            onClick={() => host.tabs.end(SIGNED_OUT)}
          >
            <span>Done</span>
          </Button>
        )}
      </div>
    </div>
  );
}
