import { useCallback, useEffect, useId, useLayoutEffect, useRef, useState } from "react";
import type { Visit } from "../components/Pages";
import { Button } from "../look/Button";
import { SIGNED_OUT } from "../session/tabs";
import type { Reply } from "../wire";

/** The least that WCAG 2.2.1 allows. */
const WARNING_SECONDS = 20;
/** Someone who is waiting for a person, or for their answer, has reason to be quiet. */
const PATIENCE_IN_HAND_OFF = 4;
const SIGNS_OF_LIFE = ["pointerdown", "keydown", "input", "wheel"];
/** The browser's menu saves, prints and searches the web, and the clipboard outlasts the visit. */
const WAYS_OUT = ["contextmenu", "copy", "cut", "dragstart"];

// "Never mind" has the intent of a goodbye too, but no wave.
const isParting = ({ intent, gesture }: Reply) =>
  intent === "sign_out" || (intent === "goodbye" && gesture === "greeting");

/** Ends a kiosk's visit when the customer has left: by saying so, by hiding the page, or in silence. */
export function Departure(visit: Visit & { silenceSeconds: number }) {
  const { host, conversation, call, thinking, silenceSeconds } = visit;
  const { entries, heard, handOff, signedIn } = conversation;
  const leave = useCallback(() => void host.tabs.end(SIGNED_OUT), [host]);

  const wasSignedIn = useRef(false);
  const hasParted = entries.some((entry) => entry.kind === "reply" && isParting(entry.reply));
  useEffect(() => {
    // Ending flushes React, which an effect may not.
    if (hasParted || (wasSignedIn.current && !signedIn)) queueMicrotask(leave);
    wasSignedIn.current = signedIn;
  }, [hasParted, signedIn, leave]);

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const ifHidden = () => document.hidden && leave();
    queueMicrotask(ifHidden);
    document.addEventListener("visibilitychange", ifHidden, { signal });
    addEventListener("pagehide", leave, { signal });
    for (const name of WAYS_OUT) addEventListener(name, (event) => event.preventDefault(), { signal });
    return () => listening.abort();
  }, [leave]);

  const [warning, setWarning] = useState(false);
  const quietMs = 1000 * silenceSeconds * (handOff ? PATIENCE_IN_HAND_OFF : 1);
  // biome-ignore lint/correctness/useExhaustiveDependencies: whatever is said begins the wait again
  useEffect(() => setWarning(false), [call.speaking, thinking, heard?.text, entries.length]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: as above
  useEffect(() => {
    if (warning || call.speaking) return;
    const listening = new AbortController();
    let timer: ReturnType<typeof setTimeout>;
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(setWarning, quietMs, true);
    };
    wait();
    for (const name of SIGNS_OF_LIFE)
      addEventListener(name, wait, { capture: true, signal: listening.signal });
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, [warning, quietMs, call.speaking, thinking, heard?.text, entries.length]);

  function stay() {
    setWarning(false);
    if (signedIn) visit.dialogue.extend().catch(() => {});
  }

  return warning && <Warning onStay={stay} onLeave={leave} />;
}

/** It covers the screen, so that a passer-by reads nothing, and the press that answers it lands on nothing else. */
function Warning({ onStay, onLeave }: { onStay(): void; onLeave(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [left, setLeft] = useState(WARNING_SECONDS);
  const id = useId();

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);

  useEffect(() => {
    const countdown = setInterval(() => setLeft((seconds) => Math.max(0, seconds - 1)), 1000);
    const deadline = setTimeout(onLeave, 1000 * WARNING_SECONDS);
    return () => {
      clearInterval(countdown);
      clearTimeout(deadline);
    };
  }, [onLeave]);

  return (
    <dialog
      ref={dialog}
      className="still-there"
      role="alertdialog"
      aria-labelledby={`${id}-title`}
      aria-describedby={`${id}-text`}
      onKeyDown={(event) => event.key === "Escape" && onStay()}
      onCancel={onStay}
    >
      <div>
        <p className="countdown" aria-hidden>
          {left}
        </p>
        <h2 id={`${id}-title`}>Are you still there?</h2>
        <p id={`${id}-text`}>
          To keep your details private, this screen clears after {WARNING_SECONDS} seconds.
        </p>
        <div className="actions">
          <Button look="primary" onClick={onStay}>
            I’m still here
          </Button>
          <Button onClick={onLeave}>Clear it now</Button>
        </div>
      </div>
    </dialog>
  );
}
