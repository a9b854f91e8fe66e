import { ArrowRight, ShieldCheck } from "lucide-react";
import { useEffect, useState } from "react";
import { AvatarView } from "../avatar/AvatarView";
import { Header } from "../components/Header";
import type { Host } from "../host";
import { Button } from "../look/Button";
import type { Appearance } from "../wire";
import { useNoWayOut } from "./useNoWayOut";

const FAREWELL_MS = 8_000;
const ASK_AGAIN_MS = 10_000;

interface Props {
  host: Host;
  /** False from the press on Start until there is a session. */
  vacant: boolean;
  failure: Error | null;
  farewell: string | null;
  reducedMotion: boolean;
  onStart(): void;
}

/** A kiosk between customers. It holds no session, no microphone and no Unreal instance. */
export function Welcome({ host, vacant, failure, farewell, reducedMotion, onStart }: Props) {
  useNoWayOut();
  const appearance = useAppearance(host);
  const [parting, setParting] = useState<string | null>(null);
  useEffect(() => {
    setParting(farewell);
    const timer = setTimeout(setParting, FAREWELL_MS, null);
    return () => clearTimeout(timer);
  }, [farewell]);

  return (
    <div className="welcome">
      <Header appearance={appearance} />
      {appearance && (
        <div className="face">
          <AvatarView
            avatar={appearance.avatar}
            name={appearance.banker_name}
            state="idle"
            emotion="warm"
            reducedMotion={reducedMotion}
            getSpeech={() => null}
            video={null}
          />
        </div>
      )}
      <div className="invitation">
        <h3>{appearance ? `Hello, I’m ${appearance.banker_name}.` : "Hello."}</h3>
        <p>Ask me about your accounts, or anything about the bank. You can talk or type.</p>
        <Button className="start" data-first-stop busy={!vacant && !failure} onClick={onStart}>
          Start <ArrowRight aria-hidden />
        </Button>
        <p className="assurance">
          <ShieldCheck aria-hidden />
          <span role="status">{failure?.message ?? (vacant ? parting : "Connecting…")}</span>
          {vacant && !parting && "This screen clears itself when you leave."}
        </p>
      </div>
    </div>
  );
}

/** Asked for until it comes: a kiosk may be switched on before the network is. */
function useAppearance(host: Host): Appearance | null {
  const [appearance, setAppearance] = useState<Appearance | null>(null);
  useEffect(() => {
    if (appearance) return;
    const ask = () => host.appearance().then(setAppearance, () => {});
    ask();
    const timer = setInterval(ask, ASK_AGAIN_MS);
    return () => clearInterval(timer);
  }, [host, appearance]);
  return appearance;
}
