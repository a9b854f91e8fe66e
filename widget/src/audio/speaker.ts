import { audibleTime, latencyMs } from "./output-clock";

/** Starting takes a moment even when the browser allows it. */
const START_GRACE_MS = 1_000;

/** The loudspeaker: its volume, how far behind it runs, and whether the browser lets it sound. */
export class Speaker {
  /** WebSocket audio is connected here. */
  readonly input: GainNode;
  /** WebRTC audio plays here, where every browser's echo cancellation hears it. */
  readonly element = new Audio();
  /** An iPhone lets no page set an element's volume: only its own buttons do. */
  readonly volumeLocked = isVolumeLocked(this.element);
  #listeners = new Set<() => void>();
  #blocked = false;
  #elementRefused = false;
  #volume = 1;
  #video: readonly HTMLMediaElement[] = [];

  constructor(readonly context: AudioContext) {
    this.input = new GainNode(context);
    this.input.connect(context.destination);
    context.addEventListener("statechange", () => this.#review());
  }

  /** For useSyncExternalStore. */
  subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  isBlocked = () => this.#blocked;

  /** Asks to sound. It only helps inside a click or key press, so call it before any await. */
  async unlock(): Promise<void> {
    if (this.element.srcObject && this.element.paused) this.play(this.element.srcObject);
    if (this.context.state === "running") return;
    const grace = new Promise((resolve) => setTimeout(resolve, START_GRACE_MS));
    await Promise.race([this.context.resume().catch(() => {}), grace]);
    this.#review();
  }

  async play(stream: MediaProvider | null): Promise<void> {
    if (this.element.srcObject !== stream) this.element.srcObject = stream;
    const failure = stream && (await this.element.play().catch((error: DOMException) => error));
    this.#elementRefused = failure?.name === "NotAllowedError";
    this.#review();
  }

  /** From 0 to 1, as it is perceived. */
  setVolume(wanted: number): void {
    const volume = this.volumeLocked ? 1 : wanted;
    this.#volume = volume;
    for (const element of [this.element, ...this.#video]) element.volume = volume ** 2;
    this.input.gain.value = this.#video.length ? 0 : volume ** 2;
  }

  /** Silences the line's own audio for as long as the voice comes from these elements. */
  giveWayTo(video: readonly HTMLMediaElement[]): void {
    this.#video = video;
    this.setVolume(this.#volume);
    // Not by the element's volume, which iOS ignores.
    const stream = this.element.srcObject as MediaStream | null;
    for (const track of stream?.getTracks() ?? []) track.enabled = !video.length;
  }

  get audibleTime(): number {
    return audibleTime(this.context);
  }

  get latencyMs(): number {
    return latencyMs(this.context);
  }

  #review(): void {
    this.#blocked = this.context.state !== "running" || this.#elementRefused;
    for (const listener of this.#listeners) listener();
  }
}

function isVolumeLocked(element: HTMLMediaElement): boolean {
  try {
    return element.matches(":volume-locked");
  } catch {
    return false; // a browser that doesn't know the selector
  }
}

/**
 * An iPhone's silent switch mutes Web Audio unless the page's audio is declared to be playback. WebKit then
 * refuses the microphone, so call what this returns before asking for that.
 */
export function declarePlayback(): (() => void) | undefined {
  const { audioSession } = navigator as { audioSession?: { type: string } };
  if (audioSession?.type !== "auto") return;
  audioSession.type = "playback";
  return () => {
    audioSession.type = "auto";
  };
}
