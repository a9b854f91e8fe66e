import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { Speaker } from "../audio/speaker";
import type { Commands, Host, View } from "../host";
import { Button } from "../look/Button";
import { FileSource } from "../look/Files";
import { OnKiosk } from "../look/kiosk";
import { useMedia } from "../look/useMedia";
import { useSession } from "../session/useSession";
import { useSettings } from "../settings/useSettings";
import { Banker } from "./Banker";
import { Header } from "./Header";
import { Panel } from "./Panel";
import { useFaceToFace } from "./useFaceToFace";

interface Props extends View {
  host: Host;
  /** Given the commands once there is a session, the reason when there can't be one, and null between. */
  onOutcome(outcome: Commands | Error | null): void;
}

const NOBODY = new Error("Nobody has pressed Start on the kiosk.");

export function App({ onOutcome, host, open, takeFocus, theme }: Props) {
  const { started, failure, restart, vacant, farewell } = useSession(host);
  const [settings, changeSettings, forgetSettings] = useSettings(!host.kiosk);
  const view = useFaceToFace(host, open);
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

  useLayoutEffect(() => onOutcome(vacant ? NOBODY : (failure ?? commands.current)));
  useLayoutEffect(() => {
    if (vacant) forgetSettings();
  }, [vacant, forgetSettings]);

  function content() {
    if (started && !view.awaited) {
      return (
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
            view={view}
            onChangeSettings={changeSettings}
          />
        </FileSource>
      );
    }
    if (host.kiosk && view.shown) {
      const state = { vacant, failure, farewell, reducedMotion };
      return <view.shown.Welcome {...state} host={host} onStart={() => restart()} />;
    }
    // A kiosk has no chat to fall back on, since the view is what clears it.
    const unloaded = host.kiosk && view.failed;
    return (
      <>
        <Header appearance={null} onClose={host.inline ? undefined : host.close} />
        <div className="placeholder">
          <p role="status">
            {unloaded ? "This screen couldn’t be loaded." : (failure?.message ?? "Connecting…")}
          </p>
          {(failure || unloaded) && (
            <Button onClick={() => (unloaded ? location.reload() : restart())}>Try again</Button>
          )}
        </div>
      </>
    );
  }

  return (
    <div
      className="look"
      data-theme={settings.theme === "auto" ? theme : settings.theme}
      data-still={reducedMotion}
      data-view={view.shown ? "face-to-face" : "chat"}
    >
      <Panel
        label={appearance ? `${appearance.banker_name}, ${appearance.name}’s AI banker` : "Virtual banker"}
        inline={host.inline}
        open={open}
        takeFocus={takeFocus}
        large={view.shown !== null}
        onBack={view.shown && !host.faceToFace ? () => view.choose(false) : host.close}
        onClose={host.close}
        onUse={onUse}
      >
        <OnKiosk value={host.kiosk !== null}>{content()}</OnKiosk>
      </Panel>
    </div>
  );
}
