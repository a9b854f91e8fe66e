import type { ServerEvent, SpeechClock } from "../wire";
import type { Playout, Position } from "./playout";
import type { Speaker } from "./speaker";

const TICKS_PER_MS = 48;
/** With no packet for this long, nothing is playing any more. */
const STALE_MS = 200;

/** Reads the WebRTC receiver's RTP time, and places it in a reply by the gateway's `speech_clock` marks. */
export class RtpPlayout implements Playout {
  #marks: SpeechClock[] = [];
  #replyId: string | null = null;

  constructor(
    private readonly receiver: Pick<RTCRtpReceiver, "getSynchronizationSources">,
    private readonly speaker: Pick<Speaker, "element" | "latencyMs">,
  ) {}

  handle(event: ServerEvent): void {
    if (event.type === "speech_clock") this.#marks.push(event);
    if (event.type === "speech" && event.reply_id !== this.#replyId) {
      this.#replyId = event.reply_id;
      this.speaker.element.muted = false;
    }
  }

  position(): Position | null {
    const [source] = this.receiver.getSynchronizationSources();
    if (!source) return null;
    const age = ageMs(source.timestamp);
    // `| 0` makes the difference of two 32-bit counters right when one has wrapped.
    const since = (mark: SpeechClock) =>
      ((source.rtpTimestamp - mark.rtp_timestamp) | 0) / TICKS_PER_MS +
      Math.min(age, STALE_MS) -
      this.speaker.latencyMs;

    while (this.#marks[1] && since(this.#marks[1]) >= 0) this.#marks.shift();
    const mark = this.#marks[0];
    if (!mark) return null;
    const ms = mark.ms + (mark.playing ? since(mark) : 0);
    return { replyId: mark.reply_id, ms, playing: mark.playing && age < STALE_MS };
  }

  flush(): void {
    this.#marks = [];
    // What is already in the jitter buffer can't be taken out.
    this.speaker.element.muted = true;
  }
}

/** Browsers differ on the clock of this timestamp, and the two drift apart while a device sleeps. */
function ageMs(timestamp: number): number {
  const ages = [performance.timeOrigin + performance.now(), Date.now(), performance.now()].map(
    (now) => now - timestamp,
  );
  return Math.max(
    0,
    ages.reduce((best, age) => (Math.abs(age) < Math.abs(best) ? age : best)),
  );
}
