import type { ServerEvent } from "../wire";

export interface Position {
  replyId: string;
  /** Into the reply's audio. */
  ms: number;
  /** False while the audio is paused or has run dry; `ms` then holds still. */
  playing: boolean;
}

/** The audio clock: which moment of which reply is leaving the loudspeaker. Each transport has one. */
export interface Playout {
  /** Sees every event of the stream, in order with the audio. */
  handle(event: ServerEvent): void;
  position(): Position | null;
  /** Falls silent at once. */
  flush(): void;
}
