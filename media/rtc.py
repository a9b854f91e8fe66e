"""Keeps a WebRTC connection to the loopback address, for a service that listens on nothing else."""

import ipaddress
from functools import partial

from aiortc import RTCPeerConnection


def loopback(host: str) -> str | None:
    """The host's address, if only this machine can reach it."""
    try:
        return host if ipaddress.ip_address(host).is_loopback else None
    except ValueError:
        return "127.0.0.1" if host == "localhost" else None


def listen_only_on(peer: RTCPeerConnection, address: str | None) -> None:
    """aioice listens on every address but the loopback one, and has no setting for it."""
    if address is None:
        return
    users = [transceiver.sender for transceiver in peer.getTransceivers()]
    for user in filter(None, [*users, peer.sctp]):
        connection = user.transport.transport.iceGatherer._connection
        gather = partial(type(connection).get_component_candidates, connection)
        vars(connection)["get_component_candidates"] = lambda component, addresses, gather=gather: gather(
            component, [address]
        )
