import { useEffect, useSyncExternalStore } from "react";

/** About what a screen reader takes to name a text field and change its mode. */
const DELAY_MS = 2_500;

// The press that opened the widget may have come before this file did.
const focused = document.activeElement?.shadowRoot?.activeElement ?? document.activeElement;
let pressedByKey = Boolean(focused?.matches("button:focus-visible"));
const listeners = new Set<() => void>();

function note(byKey: boolean): void {
  pressedByKey = byKey;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

// Keys and screen readers click with a count of none, and so does Enter in a form.
addEventListener("click", (event) => note(event.isTrusted && event.detail === 0), true);
addEventListener("input", () => note(false), true);

/**
 * How long the next reply's voice should wait. A button that is answered goes away, and a screen reader then
 * says where the focus has gone, just as the banker begins. No page can tell that a screen reader is there,
 * so this follows any press made without a pointer, until someone is `talking`.
 */
export function useVoiceDelay(talking: boolean, microphoneOn: boolean): number {
  const pressed = useSyncExternalStore(subscribe, () => pressedByKey);
  useEffect(() => {
    if (talking) note(false);
  }, [talking]);
  // The Talk button stays where it is.
  useEffect(() => {
    if (!microphoneOn) return;
    note(false);
    return () => note(false);
  }, [microphoneOn]);
  return pressed ? DELAY_MS : 0;
}
