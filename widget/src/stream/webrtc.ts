import { RtpPlayout } from "../audio/rtp-playout";
import { type Line, type LineOptions, once } from "./line";

/** The offer goes in one piece; a STUN or TURN server that is silent for this long is left out. */
const GATHER_MS = 1_500;
/** A firewall that drops UDP says nothing, and the browser would go on trying for half a minute. */
const CONNECT_MS = 5_000;

export async function openWebRTC({ session, speaker, signal, onEvent, onDrop }: LineOptions): Promise<Line> {
  const { ice_servers } = await session.iceServers();
  signal.throwIfAborted();
  const peer = new RTCPeerConnection({
    bundlePolicy: "max-bundle",
    iceServers: ice_servers.map(({ urls, username, credential }) =>
      username && credential ? { urls, username, credential } : { urls },
    ),
  });
  signal.addEventListener("abort", () => {
    peer.close();
    speaker.play(null);
  });
  // The microphone is attached later, without a new offer, so the banker can speak before any prompt.
  const { sender, receiver } = peer.addTransceiver("audio", { direction: "sendrecv" });
  const channel = peer.createDataChannel("events");
  channel.addEventListener("message", ({ data }) => onEvent(JSON.parse(data)), { signal });
  channel.addEventListener("close", onDrop, { signal });
  peer.addEventListener(
    "connectionstatechange",
    () => ["disconnected", "failed"].includes(peer.connectionState) && onDrop(),
    { signal },
  );

  const gathered = new Promise<void>((resolve) => {
    setTimeout(resolve, GATHER_MS);
    peer.addEventListener("icecandidate", ({ candidate }) => {
      // Without STUN or TURN the gateway learns this end's address from its first packet.
      if (!candidate || !ice_servers.length) resolve();
    });
  });
  await peer.setLocalDescription();
  await gathered;
  await peer.setRemoteDescription(await session.answerOffer(peer.localDescription as RTCSessionDescription));
  await once(channel, "open", AbortSignal.any([signal, AbortSignal.timeout(CONNECT_MS)]));
  speaker.play(new MediaStream([receiver.track]));

  return {
    transport: "webrtc",
    playout: new RtpPlayout(receiver, speaker),
    send(event) {
      if (channel.readyState === "open") channel.send(JSON.stringify(event));
    },
    carry(microphone, until) {
      until.addEventListener("abort", () => sender.replaceTrack(null).catch(() => {}));
      return sender.replaceTrack(microphone.getAudioTracks()[0] ?? null);
    },
  };
}
