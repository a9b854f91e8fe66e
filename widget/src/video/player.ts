/** Epic's Pixel Streaming frontend, as a screen and nothing more. Only a tenant that uses Unreal loads it. */
import { Config, Logger, LogLevel, PixelStreaming } from "@epicgames-ps/lib-pixelstreamingfrontend-ue5.7";
import { once } from "../stream/line";

const WATCH_EVERY_MS = 400;
/** A machine that vanishes closes no socket, so this many looks without a new packet end the stream. */
const STALLED_LOOKS = 5;

export interface Player {
  elements: HTMLMediaElement[];
  /** How long the browser holds sound back, to even out the network and to keep it with the picture. */
  bufferMs: number;
}

interface Options {
  screen: HTMLElement;
  url: string;
  token: string;
  signal: AbortSignal;
  onDrop(): void;
}

/** Resolves when the video plays, muted. It lasts until the signal aborts. */
export async function play({ screen, url, token, signal, onDrop }: Options): Promise<Player> {
  signal.throwIfAborted();
  Logger.InitLogging(LogLevel.Error, false);
  const config = new Config({
    webSocketProtocols: ["pixel-streaming", token],
    initialSettings: {
      ss: url,
      AutoPlayVideo: true,
      StartVideoMuted: true,
      MaxReconnectAttempts: 0,
      WaitForStreamer: false,
      // Nothing of the customer's goes to Unreal.
      UseMic: false,
      UseCamera: false,
      KeyboardInput: false,
      MouseInput: false,
      TouchInput: false,
      GamepadInput: false,
      XRControllerInput: false,
    },
  });
  const parent = screen.appendChild(document.createElement("div"));
  // Without this class the library sets a style attribute, which a strict content security policy refuses.
  parent.className = "fixed-size";
  const stream = new PixelStreaming(config, { videoElementParent: parent });
  const controller = stream.webRtcController;
  // Nothing reads the library's statistics, and a poll that a disconnection overtakes throws into the page.
  controller.getStats = () => {};
  const video = controller.videoPlayer.getVideoElement();
  Object.assign(video.style, { objectFit: "cover", pointerEvents: "none" });
  const player: Player = { elements: [video, controller.streamController.audioElement], bufferMs: 0 };

  let watch: ReturnType<typeof setInterval> | undefined;
  signal.addEventListener("abort", () => {
    clearInterval(watch);
    stream.disconnect();
    for (const element of player.elements) element.srcObject = null;
    parent.remove();
  });
  for (const name of [
    "webRtcDisconnected",
    "webRtcFailed",
    "subscribeFailed",
    "playStreamRejected",
  ] as const) {
    stream.addEventListener(name, onDrop);
  }
  stream.connect();
  await once(video, "playing", signal);
  // As a browser does when it won't let the video be unmuted.
  video.addEventListener("pause", onDrop, { signal });
  const look = watchOver(controller.peerConnectionController.peerConnection, player, onDrop);
  watch = setInterval(() => look().catch(onDrop), WATCH_EVERY_MS);
  return player;
}

function watchOver(peer: RTCPeerConnection, player: Player, onStall: () => void) {
  let [packets, stalled, delay, samples] = [0, 0, 0, 0];
  return async () => {
    for (const report of (await peer.getStats()).values()) {
      if (report.type !== "inbound-rtp") continue;
      if (report.kind === "video") {
        stalled = report.packetsReceived > packets ? 0 : stalled + 1;
        packets = report.packetsReceived;
      } else if (report.jitterBufferEmittedCount > samples) {
        const seconds = (report.jitterBufferDelay - delay) / (report.jitterBufferEmittedCount - samples);
        player.bufferMs = seconds * 1000;
        [delay, samples] = [report.jitterBufferDelay, report.jitterBufferEmittedCount];
      }
    }
    if (stalled >= STALLED_LOOKS) onStall();
  };
}
