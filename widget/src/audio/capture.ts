import workletUrl from "./capture.worklet.js?url";
import { Resampler } from "./resampler";

const MICROPHONE_RATE = 16_000;

/** Turns a microphone into the WebSocket's 16 kHz PCM frames, until the signal aborts. */
export async function capturePcm(
  stream: MediaStream,
  signal: AbortSignal,
  onFrame: (pcm: Int16Array<ArrayBuffer>) => void,
): Promise<void> {
  // Not the loudspeaker's: WebKit moves a context with a worklet to a thread that a busy machine starves,
  // and the banker falls silent. A page that has the microphone may start one without a press.
  const context = new AudioContext();
  signal.addEventListener("abort", () => context.close());
  await context.audioWorklet.addModule(workletUrl);
  if (signal.aborted) return;
  const source = context.createMediaStreamSource(stream);
  const capture = new AudioWorkletNode(context, "banker-capture", {
    numberOfOutputs: 0,
    channelCount: 1,
    channelCountMode: "explicit",
  });
  const resampler = new Resampler(context.sampleRate, MICROPHONE_RATE);
  capture.port.onmessage = ({ data }: MessageEvent<Float32Array>) => {
    if (signal.aborted) return;
    onFrame(Int16Array.from(resampler.push(data), (sample) => Math.max(-1, Math.min(1, sample)) * 32767));
  };
  source.connect(capture);
  await context.resume();
}
