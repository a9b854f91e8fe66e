import { Clock, Headset, Hourglass, MicOff, TriangleAlert, VolumeX, WifiOff, X } from "lucide-react";
import { useEffect, useState } from "react";
import type { Conversation } from "../conversation/state";
import { Banner } from "../look/Banner";
import { Button, IconButton } from "../look/Button";
import { useAction } from "../look/useAction";
import { msUntil } from "../session/http";
import type { Call } from "../stream/useCall";
import type { HandOff } from "../wire";
import type { ViewChoice } from "./useFaceToFace";

const WARN_OF_SIGN_OUT_MS = 120_000;
const WARN_OF_CONFIRMATION_MS = 45_000;

interface Props {
  conversation: Conversation;
  call: Call;
  view: ViewChoice;
  onExtend(): Promise<void>;
}

/** Time-outs, the hand-off, and whatever is wrong with sound or connection, each in plain words. */
export function Notices({
  conversation: { confirmation, lapsesAt, handOff, behind },
  call,
  view,
  onExtend,
}: Props) {
  // It may have been answered already.
  const confirmationDue = useDue(confirmation?.expires_at, WARN_OF_CONFIRMATION_MS) && !behind;
  const signOutDue = useDue(lapsesAt, WARN_OF_SIGN_OUT_MS);
  const { busy, failure, run } = useAction();
  const { microphone } = call;
  const timeOut = confirmationDue
    ? "This request is about to run out of time."
    : "You’ll soon be signed out.";
  const meanwhile = microphone.wanted
    ? "Until then, the banker can’t hear you."
    : "Your conversation is saved.";

  return (
    <div className="notices" aria-live="polite">
      {(confirmationDue || signOutDue) && (
        <Banner icon={Clock} tone="warning" text={`${timeOut} ${failure ?? ""}`.trim()}>
          <Button busy={busy} onClick={() => run(onExtend)}>
            {confirmationDue ? "More time" : "Stay signed in"}
          </Button>
        </Banner>
      )}
      {handOff && (
        <Banner icon={handOff.status === "waiting" ? Hourglass : Headset} text={describe(handOff)} />
      )}
      {call.reconnecting && <Banner icon={WifiOff} text={`Reconnecting… ${meanwhile}`} />}
      {call.soundBlocked && (
        <Banner icon={VolumeX} text="Your browser has blocked the sound.">
          <Button onClick={call.unlockSound}>Turn on sound</Button>
        </Banner>
      )}
      {microphone.trouble && (
        <Banner icon={MicOff} tone="warning" text={microphone.trouble}>
          <IconButton icon={X} label="Dismiss" onClick={microphone.dismissTrouble} />
        </Banner>
      )}
      {call.trouble && (
        <Banner icon={TriangleAlert} tone="warning" text={call.trouble}>
          <IconButton icon={X} label="Dismiss" onClick={call.dismissTrouble} />
        </Banner>
      )}
      {view.failed && (
        <Banner
          icon={TriangleAlert}
          tone="warning"
          text="The face-to-face view couldn’t be loaded. You can carry on here."
        >
          <IconButton icon={X} label="Dismiss" onClick={view.dismissFailure} />
        </Banner>
      )}
    </div>
  );
}

function describe({ status, place, staff_name }: HandOff): string {
  if (status === "with_staff")
    return `${staff_name ?? "A colleague"}, a person at the bank, is answering now.`;
  if (!place) return "Waiting for a person at the bank.";
  return `Waiting for a person. You’re ${place === 1 ? "next" : `number ${place}`} in the queue.`;
}

/** Whether a deadline is within `warnMs`. A short one warns half way, but at least 20 s ahead (WCAG 2.2.1). */
function useDue(deadline: string | null | undefined, warnMs: number): boolean {
  const [dueFor, setDueFor] = useState<string | null>(null);
  useEffect(() => {
    if (!deadline) return;
    const left = msUntil(deadline);
    const wait = left > 2 * warnMs ? left - warnMs : Math.min(left / 2, Math.max(0, left - 20_000));
    const timer = setTimeout(() => setDueFor(deadline), Math.min(wait, 2 ** 30));
    return () => clearTimeout(timer);
  }, [deadline, warnMs]);
  return Boolean(deadline) && dueFor === deadline;
}
