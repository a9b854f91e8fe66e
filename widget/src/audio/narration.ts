import type { PlayingSpeech } from "../avatar/AvatarView";
import type { ClientEvent, ServerEvent, Speech } from "../wire";
import type { Playout } from "./playout";

const TICK_MS = 30;
const REPORT_EVERY_MS = 250;
/** All was sent, yet nothing has played for this long: the rest isn't coming. */
const STALL_MS = 2_000;
const END_TOLERANCE_MS = 20;
/** What is drawn now reaches the screen a frame later. */
const FRAME_MS = 16;

interface Utterance extends Speech {
  allSent: boolean;
}

export interface Spoken {
  /** From a reply's first `speech` event until its last sound. */
  speaking: boolean;
  /** The words of the latest reply that have begun to sound. */
  words: readonly string[];
  /** The latest reply that was heard to its end. */
  finishedId: string | null;
}

/** Joins a reply's words and visemes to the audio clock, for lips, captions and the gateway's record. */
export class Narration {
  #spoken: Spoken = { speaking: false, words: [], finishedId: null };
  #listeners = new Set<() => void>();
  #line: { playout: Playout; send(event: ClientEvent): void } | null = null;
  #video: Playout | null = null;
  #queue: Utterance[] = [];
  #silencedId: string | null = null;
  #timer?: ReturnType<typeof setInterval>;
  #reportedAt = 0;
  #progressAt = 0;

  /** For useSyncExternalStore. */
  subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  spoken = () => this.#spoken;

  /** What will be audible when the next frame is seen. The avatar asks once a frame. */
  playing = (): PlayingSpeech | null => {
    const position = this.#queue.length ? this.#position() : null;
    const utterance = position?.playing && this.#queue.find((each) => each.reply_id === position.replyId);
    return utterance ? { ...utterance, positionMs: position.ms + FRAME_MS } : null;
  };

  follow(line: { playout: Playout; send(event: ClientEvent): void } | null): void {
    this.#silence();
    this.#line = line;
  }

  /** While the voice is heard from a streamed face, its clock counts in place of the line's. */
  followVideo(playout: Playout | null): void {
    this.#video = playout;
  }

  handle(event: ServerEvent): void {
    this.#line?.playout.handle(event);
    this.#video?.handle(event);
    if (!("reply_id" in event) || event.reply_id === this.#silencedId) return;
    const known = this.#queue.find((each) => each.reply_id === event.reply_id);
    if (event.type === "speech") this.#add(event, known);
    if (event.type === "speech_end" && known) {
      known.allSent = true;
      this.#progressAt = performance.now();
    }
    if (event.type === "interrupted" && known) this.#silence();
  }

  /** Stops the voice here and now, without waiting for the gateway. */
  stop(): void {
    if (!this.#queue.length) return;
    const position = this.#position();
    if (position) this.#report(position.replyId, position.ms);
    this.#line?.send({ type: "interrupt" });
    this.#silence();
  }

  #position() {
    return (this.#video ?? this.#line?.playout)?.position();
  }

  #add(speech: Speech, known: Utterance | undefined): void {
    if (known) {
      known.words = [...known.words, ...speech.words];
      known.visemes = [...known.visemes, ...speech.visemes];
      return;
    }
    this.#queue.push({ ...speech, allSent: false });
    this.#timer ??= setInterval(() => this.#tick(), TICK_MS);
    if (this.#queue.length === 1) this.#publish({ speaking: true, words: [] });
  }

  #tick(): void {
    const position = this.#position();
    const at = this.#queue.findIndex((each) => each.reply_id === position?.replyId);
    if (at > 0) {
      this.#queue.splice(0, at);
      this.#publish({ words: [] });
    }
    const utterance = this.#queue[0];
    if (!utterance) return;
    const now = performance.now();
    if (position && at >= 0) {
      if (position.playing) this.#progressAt = now;
      if (now - this.#reportedAt >= REPORT_EVERY_MS) this.#report(position.replyId, position.ms);
      const words = utterance.words.filter((word) => word.start_ms <= position.ms).map((word) => word.text);
      if (words.length > this.#spoken.words.length) this.#publish({ words });

      const endMs = Math.max(utterance.words.at(-1)?.end_ms ?? 0, utterance.visemes.at(-1)?.end_ms ?? 0);
      if (utterance.allSent && position.ms >= endMs - END_TOLERANCE_MS) {
        this.#report(utterance.reply_id, Math.max(position.ms, endMs));
        this.#advance(utterance.reply_id);
        return;
      }
    }
    if (utterance.allSent && now - this.#progressAt > STALL_MS) this.#advance(null);
  }

  #report(replyId: string, ms: number): void {
    this.#reportedAt = performance.now();
    this.#line?.send({ type: "played", reply_id: replyId, ms: Math.max(0, Math.round(ms)) });
  }

  #advance(finishedId: string | null): void {
    this.#queue.shift();
    if (this.#queue.length) this.#publish({ words: [], finishedId });
    else this.#rest(finishedId);
  }

  #silence(): void {
    this.#silencedId = this.#queue.at(-1)?.reply_id ?? this.#silencedId;
    this.#line?.playout.flush();
    this.#video?.flush();
    this.#queue = [];
    this.#rest(null);
  }

  #rest(finishedId: string | null): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#publish({ speaking: false, words: [], finishedId });
  }

  #publish(changes: Partial<Spoken>): void {
    this.#spoken = { ...this.#spoken, ...changes };
    for (const listener of this.#listeners) listener();
  }
}
