"""The WebRTC side of Pixel Streaming's signalling: the streamer offers, and a player answers."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from aiortc import RTCBundlePolicy, RTCConfiguration, RTCIceServer, RTCPeerConnection, RTCSessionDescription
from aiortc.sdp import candidate_from_sdp

from media.rtc import listen_only_on

PROTOCOL_VERSION = "1.3.0"

Message = dict[str, Any]


def new_peer(ice_servers: Sequence[Message] = ()) -> RTCPeerConnection:
    # Given no list at all, aiortc would contact a public STUN server.
    servers = [RTCIceServer(**server) for server in ice_servers]
    return RTCPeerConnection(RTCConfiguration(servers, bundlePolicy=RTCBundlePolicy.MAX_BUNDLE))


async def answer(
    peer: RTCPeerConnection,
    offer: Message,
    directions: Mapping[str, Literal["sendonly", "recvonly", "inactive"]],
    only_address: str | None,
) -> Message:
    await peer.setRemoteDescription(RTCSessionDescription(offer["sdp"], "offer"))
    for transceiver in peer.getTransceivers():
        transceiver.direction = directions[transceiver.kind]
    listen_only_on(peer, only_address)
    await peer.setLocalDescription(await peer.createAnswer())
    return {"type": "answer", "sdp": peer.localDescription.sdp}


async def add_candidate(peer: RTCPeerConnection, message: Message) -> None:
    if line := message["candidate"]["candidate"].removeprefix("candidate:"):
        candidate = candidate_from_sdp(line)
        candidate.sdpMLineIndex = 0  # everything is bundled on the first section's transport
        await peer.addIceCandidate(candidate)
