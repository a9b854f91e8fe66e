"""A real worker process, through the client."""

import asyncio
import signal
import socket
from contextlib import aclosing, asynccontextmanager

import httpx
import pytest

from core.processes import free_port
from core.web_server import HEADER_SECONDS
from media import protocol
from media.client import MediaBusy, MediaClient, MediaError, MediaUnavailable
from media.protocol import Hints, Timing, WorkerAddress
from tests.media.speech import hear, say, silence
from tests.media.workers import running_worker


@pytest.fixture(scope="module")
def metrics_port():
    return free_port()


@pytest.fixture(scope="module")
async def worker(settings, metrics_port):
    async with running_worker(
        settings.redis_url, media_capacity=2, media_drain_seconds=600, media_metrics_port=metrics_port
    ) as process:
        yield process


@pytest.fixture
async def media(worker, stores):
    async with asyncio.timeout(60):
        while [worker.room for worker in await WorkerAddress.announced(stores.redis)] != [2]:
            await asyncio.sleep(0.02)
    return MediaClient(stores.redis)


@asynccontextmanager
async def raw_connection(stores):
    [address] = await WorkerAddress.announced(stores.redis)
    reader, writer = await asyncio.open_connection(address.host, address.port)
    yield reader, writer
    writer.close()


async def spoken(line, text):
    pieces = [piece async for piece in line.speak(text)]
    words = [word for piece in pieces if isinstance(piece, Timing) for word in piece.words]
    return b"".join(piece for piece in pieces if isinstance(piece, bytes)), words


async def test_speech_is_noticed_where_it_is_and_recognised(media, tenant):
    request = say("What is my balance?")
    pcm = silence(1) + request + silence(0.6)
    async with media.open_line(tenant) as line:
        for start in range(0, len(pcm), 777):  # pieces may split a sample
            line.send_audio(pcm[start : start + 777])
        async with aclosing(line.activity()) as activity:
            frames = [await anext(activity) for _ in range(len(pcm) // 1024)]
        voiced = [frame.end_sample for frame in frames if frame.probability > 0.5]
        assert voiced[0] == pytest.approx(16_000, abs=2_500)
        assert voiced[-1] == pytest.approx(16_000 + len(request) // 2, abs=3_500)
        assert (await line.recognise(0, 15_000)).text == ""
        while (partial := await line.recognise(11_000, len(pcm) // 2, final=False)).dropped:
            await asyncio.sleep(0.1)
        assert "my balance" in partial.text
        assert "my balance" in (await line.recognise(11_000, len(pcm) // 2)).text


async def test_a_partial_is_shed_for_a_final(media, tenant):
    pcm = say("four eight two one") + silence(0.2)
    async with media.open_line(tenant) as line:
        line.send_audio(pcm)
        *finals, partial = await asyncio.gather(
            *(line.recognise(0, len(pcm) // 2, hints=Hints(digit_lengths=[4])) for _ in range(3)),
            line.recognise(0, len(pcm) // 2, final=False),
        )
    assert [final.text for final in finals] == ["4821"] * 3
    assert partial.dropped


@pytest.mark.parametrize(("preset", "sample_rate"), [("maya", 22_050), ("theo", 48_000)])
async def test_an_amount_can_be_heard_in_the_reply(media, make_tenant, preset, sample_rate):
    async with media.open_line(await make_tenant(avatar={"preset": preset}), sample_rate) as line:
        pcm, words = await spoken(line, "Your balance is $450.")
        _, again = await spoken(line, "Your balance is $450.")
    assert again == words, "with no variation, the timing is the same each time"
    assert [word.text for word in words] == ["Your", "balance", "is", "$450."]
    assert 0 <= len(pcm) * 500 / sample_rate - words[-1].end_ms + 1 < 800
    assert "450" in hear(pcm, sample_rate)


async def test_a_line_goes_on_after_speech_is_abandoned(media, tenant):
    async with media.open_line(tenant) as line:
        for _ in range(protocol.MAX_REQUESTS + 1):
            async with aclosing(line.speak("Thank you. " * 700)) as pieces:
                await anext(pieces)
        pcm, words = await spoken(line, "Yes \ud83d\x00")
    assert pcm
    assert words[0].text == "Yes"


async def test_a_missing_voice_fails_speech_but_not_the_line(media, make_tenant):
    async with media.open_line(await make_tenant(voice="nobody")) as line:
        with pytest.raises(MediaError, match="The voice nobody is neither"):
            await spoken(line, "Hello.")
        assert (await line.recognise(0, 0)).text == ""


async def test_a_full_worker_is_busy_but_ready(media, tenant):
    async with media.open_line(tenant), media.open_line(tenant):
        with pytest.raises(MediaBusy):
            async with media.open_line(tenant):
                pass
        assert await media.can_serve()


async def test_a_dead_worker_is_skipped(media, tenant, stores):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        dead = WorkerAddress(host="127.0.0.1", port=closed.getsockname()[1], secret="gone", room=99)
        await dead.announce(stores.redis)
        async with media.open_line(tenant) as line:
            assert (await line.recognise(0, 0)).text == ""
        await dead.withdraw(stores.redis)


async def test_a_line_needs_the_secret(media, stores):
    async with raw_connection(stores) as (reader, writer):
        protocol.send_frame(writer, protocol.Open(secret="guéss", voice="", locale="en", sample_rate=16_000))
        assert "secret is wrong" in (await protocol.read_frame(reader, protocol.RESPONSES)).message
        assert await reader.read() == b""


async def test_another_protocol_is_hung_up_on(media, stores):
    async with raw_connection(stores) as (reader, writer):
        writer.write(b"GET / HT")
        assert await reader.read() == b""


async def test_metrics_show_the_stages(media, tenant, metrics_port):
    async with media.open_line(tenant) as line, httpx.AsyncClient(trust_env=False, timeout=60) as http:
        await spoken(line, "Hello, Patricia.")
        page = (await http.get(f"http://127.0.0.1:{metrics_port}/metrics")).text
    assert "banker_media_lines 1.0" in page
    assert 'banker_media_run_seconds_count{work="first_audio"}' in page


async def test_the_metrics_port_closes_a_connection_that_finishes_no_request(worker, metrics_port):
    reader, writer = await asyncio.open_connection("127.0.0.1", metrics_port)
    writer.write(b"GET /metrics HTTP/1.1\r\nHo")
    async with asyncio.timeout(3 * HEADER_SECONDS):
        assert await reader.read() == b""


async def test_sigterm_lets_a_call_go_on_and_a_second_signal_ends_it(media, worker, tenant):
    """The last test, since it stops the worker."""
    async with media.open_line(tenant) as line:
        worker.send_signal(signal.SIGTERM)
        while await media.can_serve():
            await asyncio.sleep(0.02)
        with pytest.raises(MediaUnavailable):
            async with media.open_line(tenant):
                pass
        assert (await spoken(line, "Goodbye."))[0]
        worker.send_signal(signal.SIGINT)
        with pytest.raises(MediaUnavailable):
            await anext(line.activity())
        with pytest.raises(MediaUnavailable):
            await line.recognise(0, 0)
    assert await worker.wait() == 0
