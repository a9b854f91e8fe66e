import type { Playout, Position } from "../audio/playout";
import type { ServerEvent, VideoClock } from "../wire";

/** A clock comes four times a second while the voice plays. */
const STALE_MS = 1_000;

export interface Sound {
  elements: readonly Pick<HTMLMediaElement, "muted">[];
  /** From a packet's arrival until it is heard. */
  delayMs(): number;
}

/** The clock of the voice in the video. The node's marks travel beside the sound, but skip its buffers. */
export class VideoPlayout implements Playout {
  #marks: (VideoClock & { arrivedAt: number })[] = [];
  #replyId: string | null = null;

  constructor(private readonly sound: Sound) {}

  handle(event: ServerEvent): void {
    if (event.type === "video_clock") this.#marks.push({ ...event, arrivedAt: performance.now() });
    if (event.type === "speech" && event.reply_id !== this.#replyId) {
      this.#replyId = event.reply_id;
      this.#mute(false);
    }
  }

  position(): Position | null {
    const heard = performance.now() - this.sound.delayMs();
    while ((this.#marks[1]?.arrivedAt ?? Infinity) <= heard) this.#marks.shift();
    const mark = this.#marks[0];
    if (!mark || mark.arrivedAt > heard) return null;
    const since = mark.playing ? Math.min(heard - mark.arrivedAt, STALE_MS) : 0;
    return { replyId: mark.reply_id, ms: mark.ms + since, playing: mark.playing && since < STALE_MS };
  }

  flush(): void {
    this.#marks = [];
    // What is already on its way can't be called back.
    this.#mute(true);
  }

  #mute(muted: boolean): void {
    for (const element of this.sound.elements) element.muted = muted;
  }
}
