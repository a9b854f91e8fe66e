from types import SimpleNamespace

import numpy as np
import pytest

from gateway.stream.rtp_audio import OPUS_RATE, OpusReceiver, OpusTrack
from orchestrator.voice.outlet import ReplyAudio

TONE = (8_000 * np.sin(np.arange(OPUS_RATE // 10) / 5)).astype(np.int16).tobytes()


@pytest.fixture(scope="module")
async def recording():
    """Twelve packets, numbered as RTP would, with 100 ms of a reply from the fourth."""
    clocks, packets = [], []
    track = OpusTrack(clocks.append, lambda: 960 * (len(packets) - 1))
    for number in range(12):
        if number == 3:
            track.play(ReplyAudio("r", 0, TONE))
        packets.append(bytes(await track.recv()))
    return SimpleNamespace(clocks=clocks, packets=packets)


def received(recording, order, first=0):
    """The samples that are out after each packet."""
    pcm, counts = bytearray(), []
    receiver = OpusReceiver(pcm.extend)
    for index in order:
        receiver.add(
            SimpleNamespace(sequence_number=(first + index) % 2**16, payload=recording.packets[index])
        )
        counts.append(round(len(pcm) / 640))
    return np.frombuffer(pcm, np.int16), counts


def test_the_speech_clock_marks_where_the_sound_is(recording):
    start, stop = recording.clocks
    assert [(clock.ms, clock.playing) for clock in (start, stop)] == [(0, True), (100, False)]
    samples, _ = received(recording, range(12))
    assert np.flatnonzero(np.abs(samples) > 2_000)[0] / 16 == pytest.approx(start.rtp_timestamp / 48, abs=5)


def test_packets_in_order_are_held_back_for_nothing(recording):
    assert received(recording, range(6), first=65_533)[1] == [1, 2, 3, 4, 5, 6]


def test_swapped_and_repeated_packets_are_put_right(recording):
    in_order, _ = received(recording, range(8))
    assert np.array_equal(received(recording, [0, 1, 2, 4, 3, 3, 5, 1, 7, 6])[0], in_order)


def test_a_lost_packet_is_waited_for_briefly_and_keeps_its_place(recording):
    assert received(recording, [0, 1, 3, 4, 5, 6])[1] == [1, 2, 2, 2, 6, 7]


def test_a_pause_gives_back_the_audio_not_yet_sent():
    track = OpusTrack([].append, lambda: 0)
    track.play(ReplyAudio("r", 0, TONE))
    assert (track.recall(), track.recall()) == (TONE, b"")
