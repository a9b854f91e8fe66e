import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { Speaker } from "../audio/speaker";
import type { Commands, Host, View } from "../host";
import { Button } from "../look/Button";
import { FileSource } from "../look/Files";
import { useMedia } from "../look/useMedia";
import { useSession } from "../session/useSession";
import { useSettings } from "../settings/useSettings";
import { Banker } from "./Banker";
import { Header } from "./Header";
import { Panel } from "./Panel";

interface Props extends View {
  host: Host;
  /** Given the commands once there is a session, the reason when there can't be one, and null between. */
  onOutcome(outcome: Commands | Error | null): void;
}

export function App({ onOutcome, host, open, takeFocus, theme }: Props) {
  const { started, failure, restart } = useSession(host);
  const [settings, changeSettings] = useSettings();
  const [speaker] = useState(() => new Speaker(host.audio));
  const prefersStill = useMedia("(prefers-reduced-motion: reduce)");
  const reducedMotion = settings.motion === "auto" ? prefersStill : settings.motion === "reduced";
  const commands = useRef<Commands>(null);
  const appearance = started?.appearance;

  // Tabs share a conversation, and only the one that was used last speaks and listens.
  const [inUse, setInUse] = useState(true);
  useEffect(() => {
    const giveWay = () => setInUse(false);
    host.tabs.addEventListener("in_use", giveWay);
    return () => host.tabs.removeEventListener("in_use", giveWay);
  }, [host]);

  function onUse() {
    speaker.unlock();
    setInUse(true);
    host.tabs.tell("in_use");
  }

  useLayoutEffect(() => onOutcome(failure ?? commands.current));

  return (
    <div
      className="look"
      data-theme={settings.theme === "auto" ? theme : settings.theme}
      data-still={reducedMotion}
    >
      <Panel
        label={appearance ? `${appearance.banker_name}, ${appearance.name}’s AI banker` : "Virtual banker"}
        inline={host.inline}
        open={open}
        takeFocus={takeFocus}
        onClose={host.close}
        onUse={onUse}
      >
        {started ? (
          <FileSource value={started.session.file}>
            <Banker
              {...started}
              key={started.session.id}
              ref={commands}
              host={host}
              open={open}
              inUse={inUse}
              speaker={speaker}
              settings={settings}
              reducedMotion={reducedMotion}
              onChangeSettings={changeSettings}
            />
          </FileSource>
        ) : (
          <>
            <Header appearance={null} onClose={host.inline ? undefined : host.close} />
            <div className="placeholder">
              <p role="status">{failure?.message ?? "Connecting…"}</p>
              {failure && <Button onClick={() => restart()}>Try again</Button>}
            </div>
          </>
        )}
      </Panel>
    </div>
  );
}
