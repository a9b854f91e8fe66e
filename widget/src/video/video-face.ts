import type { Narration } from "../audio/narration";
import type { Speaker } from "../audio/speaker";
import type { Session } from "../session/session";
import type { Line } from "../stream/line";
import type { ServerEvent } from "../wire";
import { VideoPlayout } from "./video-playout";

const PLAYING_WITHIN_MS = 30_000;
const FIRST_RETRY_MS = 3_000;
const LONGEST_RETRY_MS = 60_000;

interface Screen {
  element: HTMLElement;
  onLive(live: boolean): void;
}

/** The face streamed from Unreal. Holds an instance while there is a line, and a screen to show it on. */
export class VideoFace {
  #line: Pick<Line, "send"> | null = null;
  #screen: Screen | null = null;
  #attempt: AbortController | null = null;
  #retry?: ReturnType<typeof setTimeout>;
  #failures = 0;

  constructor(
    private readonly session: Pick<Session, "url" | "token">,
    private readonly speaker: Pick<Speaker, "giveWayTo" | "latencyMs">,
    private readonly narration: Narration,
  ) {}

  follow(line: Pick<Line, "send"> | null): void {
    this.#letGo();
    this.#line = line;
    this.#ask();
  }

  /** Plays in the element until the function that it returns is called. */
  show(element: HTMLElement, onLive: Screen["onLive"]): () => void {
    this.#screen = { element, onLive };
    this.#ask();
    return () => {
      this.#letGo();
      this.#screen = null;
    };
  }

  handle(event: ServerEvent): void {
    if (event.type !== "video_status" || !this.#attempt || !this.#screen) return;
    const { signal } = this.#attempt;
    const fail = () => void (signal.aborted || this.#tryLater());
    if (event.ready) this.#play(this.#screen, signal, fail).catch(fail);
    else fail();
  }

  #ask(): void {
    if (!this.#line || !this.#screen) return;
    this.#attempt = new AbortController();
    this.#line.send({ type: "video", wanted: true });
  }

  #letGo(): void {
    clearTimeout(this.#retry);
    if (!this.#attempt) return;
    this.#attempt.abort();
    this.#attempt = null;
    this.#line?.send({ type: "video", wanted: false });
  }

  #tryLater(): void {
    this.#letGo();
    const delay = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.#ask(), delay);
  }

  async #play(screen: Screen, signal: AbortSignal, onDrop: () => void): Promise<void> {
    const { session, speaker, narration } = this;
    const deadline = setTimeout(onDrop, PLAYING_WITHIN_MS);
    const [{ play }, token] = await Promise.all([import("./player"), session.token()]);
    const url = `${session.url.replace(/^http/, "ws")}/renderer`;
    const player = await play({ screen: screen.element, url, token, signal, onDrop });
    clearTimeout(deadline);

    // The video runs behind the line, so changing over within a reply would repeat a syllable.
    await untilSilent(narration);
    signal.throwIfAborted();
    const delayMs = () => player.bufferMs + speaker.latencyMs;
    narration.followVideo(new VideoPlayout({ elements: player.elements, delayMs }));
    speaker.giveWayTo(player.elements);
    screen.onLive(true);
    const liveAt = performance.now();
    signal.addEventListener("abort", () => {
      if (performance.now() - liveAt > LONGEST_RETRY_MS) this.#failures = 0;
      narration.followVideo(null);
      speaker.giveWayTo([]);
      screen.onLive(false);
    });
  }
}

function untilSilent(narration: Narration): Promise<void> {
  return new Promise((resolve) => {
    const check = () => {
      if (narration.spoken().speaking) return;
      unsubscribe();
      resolve();
    };
    const unsubscribe = narration.subscribe(check);
    check();
  });
}
