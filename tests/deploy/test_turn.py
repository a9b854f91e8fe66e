"""A browser that may only use a relay reaches the gateway through coturn, with the chart's settings."""

from pathlib import Path

import pytest

from benchmarks.chromium import chromium
from core.processes import free_port
from tests.deploy.programs import accepts, start_program
from tests.gateway.conftest import services  # noqa: F401
from tests.gateway.running import Visitor, gateway_client

SETTINGS = Path(__file__).parents[2] / "deploy/helm/virtual-banker/files/turnserver.conf"
SECRET = "shared with the gateway"

OFFER = """async (iceServers) => {
  window.peer = new RTCPeerConnection({ iceServers, iceTransportPolicy: "relay" });
  peer.addTransceiver("audio");
  window.channel = peer.createDataChannel("events");
  const gathered = new Promise((done) => (peer.onicecandidate = (event) => event.candidate || done()));
  await peer.setLocalDescription();
  await gathered;
  return peer.localDescription.toJSON();
}"""
GREETING = """(answer) => new Promise((heard) => {
  channel.onopen = () => channel.send(JSON.stringify({ type: "hello", greet: true, audio: false }));
  channel.onmessage = ({ data }) => JSON.parse(data).type === "reply" && heard(JSON.parse(data).intent);
  peer.setRemoteDescription(answer);
})"""


@pytest.fixture
async def turn_url(tmp_path):
    port = free_port()
    flags = (
        f"--listening-ip=127.0.0.1 --relay-ip=127.0.0.1 --listening-port={port} --pidfile={tmp_path}/pid "
        f"--allow-loopback-peers --allowed-peer-ip=127.0.0.1 --userdb={tmp_path}/users"
    )
    coturn = start_program(
        "turnserver", "-c", SETTINGS, f"--static-auth-secret={SECRET}", *flags.split(), log=tmp_path / "log"
    )
    await coturn.wait_until(accepts(port))
    yield f"turn:127.0.0.1:{port}"
    await coturn.kill()


async def test_only_the_gateways_credentials_open_the_relay(services, tenant, turn_url):  # noqa: F811
    async with (
        gateway_client(services, turn_urls=turn_url, turn_secret=SECRET) as http,
        chromium(shell=True) as browser,
    ):
        visitor = await Visitor.arrive(http, tenant.id)
        [server] = (await visitor.call("GET", "/ice-servers")).json()["ice_servers"]
        page = await browser.new_page()

        prolonged = server | {"username": "9" + server["username"][1:]}
        assert "typ relay" not in (await page.evaluate(OFFER, [prolonged]))["sdp"]

        offer = await page.evaluate(OFFER, [server])
        assert "typ relay" in offer["sdp"]
        assert "typ host" not in offer["sdp"]
        answer = await visitor.call("POST", "/webrtc", json=offer)
        assert await page.evaluate(GREETING, answer.json()) == "greeting"
