import type { Playout } from "../audio/playout";
import type { Speaker } from "../audio/speaker";
import type { Session } from "../session/session";
import type { ClientEvent, ServerEvent } from "../wire";

/** An open connection for a session's events and audio. It lasts until its signal aborts. */
export interface Line {
  transport: "webrtc" | "websocket";
  playout: Playout;
  send(event: ClientEvent): void;
  /** Sends this microphone until the signal aborts. */
  carry(microphone: MediaStream, signal: AbortSignal): Promise<void>;
}

export interface LineOptions {
  session: Session;
  speaker: Speaker;
  signal: AbortSignal;
  onEvent(event: ServerEvent): void;
  onDrop(): void;
}

/** Resolves when the target fires the event, and rejects when the signal aborts first. */
export function once(target: EventTarget, name: string, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    target.addEventListener(name, () => resolve(), { once: true, capture: true });
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
  });
}
