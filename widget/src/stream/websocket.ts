import { capturePcm } from "../audio/capture";
import { PcmPlayout } from "../audio/pcm-playout";
import { type Line, type LineOptions, once } from "./line";

/** Two seconds of microphone. Older speech is of no use, and a burst of it would be refused. */
const MAX_BACKLOG_BYTES = 64_000;

export async function openWebSocket({
  session,
  speaker,
  signal,
  onEvent,
  onDrop,
}: LineOptions): Promise<Line> {
  const socket = new WebSocket(`${session.url.replace(/^http/, "ws")}/stream`);
  const playout = new PcmPlayout(speaker);
  socket.binaryType = "arraybuffer";
  socket.addEventListener("close", onDrop, { signal });
  socket.addEventListener(
    "message",
    ({ data }) => (typeof data === "string" ? onEvent(JSON.parse(data)) : playout.play(data)),
    { signal },
  );
  signal.addEventListener("abort", () => socket.close());
  await once(socket, "open", signal);

  const isOpen = () => socket.readyState === WebSocket.OPEN;
  return {
    transport: "websocket",
    playout,
    send(event) {
      if (isOpen()) socket.send(JSON.stringify(event));
    },
    carry: (microphone, until) =>
      capturePcm(microphone, until, (pcm) => {
        const sounding = microphone.getTracks()[0]?.enabled;
        if (sounding && isOpen() && socket.bufferedAmount < MAX_BACKLOG_BYTES) socket.send(pcm);
      }),
  };
}
