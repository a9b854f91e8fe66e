import type { ServerEvent } from "../wire";
import type { Playout, Position } from "./playout";
import { Resampler } from "./resampler";
import type { Speaker } from "./speaker";

/** Room for the audio thread to pick up a buffer that starts from silence. */
const LEAD_SECONDS = 0.03;

interface Chunk {
  replyId: string;
  ms: number;
  startTime: number;
  endTime: number;
  source: AudioBufferSourceNode;
}

/** Plays the WebSocket's PCM back to back, and remembers when each piece is due. */
export class PcmPlayout implements Playout {
  #sampleRate = 0;
  #reply: { id: string; frames: number; resampler: Resampler; dropped: boolean } | null = null;
  #chunks: Chunk[] = [];
  #nextFrame = 0;

  constructor(private readonly speaker: Speaker) {}

  handle(event: ServerEvent): void {
    if (event.type === "ready") this.#sampleRate = event.sample_rate;
    if (event.type === "speech" && event.reply_id !== this.#reply?.id) {
      const resampler = new Resampler(this.#sampleRate, this.speaker.context.sampleRate);
      this.#reply = { id: event.reply_id, frames: 0, resampler, dropped: false };
    }
  }

  play(pcm: ArrayBuffer): void {
    const { context, input } = this.speaker;
    const reply = this.#reply;
    if (!reply || reply.dropped) return;
    const samples = reply.resampler.push(Float32Array.from(new Int16Array(pcm), (sample) => sample / 32768));
    const rate = context.sampleRate;
    const ms = (reply.frames / rate) * 1000;
    reply.frames += samples.length;
    // A suspended context would save it all up, and say it long after its time.
    if (!samples.length || context.state !== "running") return;

    if (this.#nextFrame / rate <= context.currentTime) {
      this.#nextFrame = Math.ceil((context.currentTime + LEAD_SECONDS) * rate);
    }
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: rate });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    const startTime = this.#nextFrame / rate;
    this.#nextFrame += samples.length;
    source.connect(input);
    source.start(startTime);
    this.#chunks.push({ replyId: reply.id, ms, startTime, endTime: this.#nextFrame / rate, source });
  }

  position(): Position | null {
    const now = this.speaker.audibleTime;
    while ((this.#chunks[1]?.startTime ?? Infinity) <= now) this.#chunks.shift();
    const chunk = this.#chunks[0];
    if (!chunk) return null;
    const ms = chunk.ms + (Math.min(now, chunk.endTime) - chunk.startTime) * 1000;
    return { replyId: chunk.replyId, ms, playing: now < chunk.endTime };
  }

  flush(): void {
    for (const { source } of this.#chunks) source.stop();
    this.#chunks = [];
    this.#nextFrame = 0;
    if (this.#reply) this.#reply.dropped = true;
  }
}
