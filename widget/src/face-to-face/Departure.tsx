import { useCallback, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { Visit } from "../components/Pages";
import { SIGNED_OUT } from "../session/tabs";
import type { Reply } from "../wire";
import { chime } from "./chime";
import { StillThere } from "./StillThere";
import { useHoldPresses } from "./useHoldPresses";
import { useNoWayOut } from "./useNoWayOut";

/** Someone who is waiting for a person, or for their answer, has reason to be quiet. */
const PATIENCE_IN_HAND_OFF = 4;
/** A screen reader's press may be a click and nothing else. */
const SIGNS_OF_LIFE = ["pointerdown", "click", "keydown", "input", "wheel"];
const CHIME_EVERY_MS = 7_000;

// "Never mind" has the intent of a goodbye too, but no wave.
const isParting = ({ intent, gesture }: Reply) =>
  intent === "sign_out" || (intent === "goodbye" && gesture === "greeting");

/** Ends a kiosk's visit when the customer has left: by saying so, by hiding the page, or in silence. */
export function Departure(visit: Visit & { silenceSeconds: number }) {
  const { host, conversation, call, speaker, settings, thinking, silenceSeconds } = visit;
  const { entries, heard, handOff, signedIn, confirmation } = conversation;
  const leave = useCallback(() => void host.tabs.end(SIGNED_OUT), [host]);
  useNoWayOut();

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
    return () => listening.abort();
  }, [leave]);

  const [warning, setWarning] = useState(false);
  useHoldPresses(warning, !!confirmation);
  const quietMs = 1000 * silenceSeconds * (handOff ? PATIENCE_IN_HAND_OFF : 1);
  // Not the number of entries, which a catch-up may change though nobody has spoken.
  const lastReplyId = entries.findLast((entry) => entry.kind === "reply")?.reply.id;
  // biome-ignore lint/correctness/useExhaustiveDependencies: whatever is said begins the wait again
  useLayoutEffect(() => setWarning(false), [call.speaking, thinking, heard?.text, lastReplyId]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: as above
  useLayoutEffect(() => {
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
  }, [warning, quietMs, call.speaking, thinking, heard?.text, lastReplyId]);

  // A spoken "yes" to the warning's question would approve the read-back that it covers.
  const { release } = call.microphone;
  useEffect(() => {
    if (warning && confirmation) release();
  }, [warning, confirmation, release]);

  useEffect(() => {
    if (!warning || !settings.voice) return;
    const ring = () => chime(speaker.context, settings.volume);
    ring();
    const timer = setInterval(ring, CHIME_EVERY_MS);
    return () => clearInterval(timer);
  }, [warning, speaker, settings.voice, settings.volume]);

  function stay() {
    setWarning(false);
    if (signedIn) visit.dialogue.extend().catch(() => {});
  }

  return warning && <StillThere onStay={stay} onLeave={leave} />;
}
