import asyncio
import time

import pytest

from core.events import ReplyDelta, TimedWord
from core.replies import Reply
from media.protocol import Timing
from orchestrator.voice.echo import EchoDetector
from orchestrator.voice.playback import Playback

RATE = 8_000
WORD_MS = 100


class Loudspeaker:
    """An outlet that still holds its last piece, as WebRTC's does."""

    sample_rate = RATE
    lead_seconds = 0.12

    def __init__(self):
        self.speeches, self.pieces, self.times = [], [], []

    def send(self, event):
        self.speeches.append(event)

    def play(self, audio):
        self.pieces.append(audio)
        self.times.append(time.monotonic())

    def recall(self):
        return self.pieces.pop().pcm

    @property
    def words(self):
        return [(word.text, word.start_ms) for speech in self.speeches for word in speech.words]


def sound_of(text):
    return b"".join(word[0].encode() * (2 * RATE * WORD_MS // 1000) for word in text.split())


async def voice(text):
    words = [
        TimedWord(text=word, start_ms=WORD_MS * at, end_ms=WORD_MS * (at + 1))
        for at, word in enumerate(text.split())
    ]
    yield Timing(request=1, words=words, visemes=[])
    yield sound_of(text)


def playing(*pieces):
    outlet = Loudspeaker()
    playback = Playback("r", outlet, EchoDetector(RATE), None)
    for piece in pieces:
        playback.add(piece)
    return playback, outlet


def reply(text):
    return Reply(id="r", text=text, intent="question")


async def test_less_is_sent_ahead_while_it_is_braced(monkeypatch):
    monkeypatch.setattr("orchestrator.voice.playback._BRACED_SECONDS", 600)
    playback, outlet = playing(reply("a b"))
    playback.brace()
    await playback.run(voice)
    assert max(len(piece.pcm) for piece in outlet.pieces) / 2 / RATE <= 0.07
    assert b"".join(piece.pcm for piece in outlet.pieces) == sound_of("a b")


async def test_audio_is_never_further_ahead_than_the_outlet_wants():
    playback, outlet = playing(reply("a b c d e"))
    began = time.monotonic()
    await playback.run(voice)
    for piece, at in zip(outlet.pieces, outlet.times, strict=True):
        assert piece.start_ms / 1000 + len(piece.pcm) / 2 / RATE <= at - began + outlet.lead_seconds + 1e-6


@pytest.mark.parametrize(
    ("whole", "spoken"),
    [("Fees vary. Ask us.", "Fees vary. Ask us."), ("See below.", "Fees vary. See below.")],
    ids=["the rest", "a fallback"],
)
async def test_a_generated_reply_goes_on_from_its_sentences_on_one_timeline(whole, spoken):
    playback, outlet = playing(ReplyDelta(reply_id="r", text="Fees vary.", emotion="warm", gesture="nod"))
    running = asyncio.create_task(playback.run(voice))
    await asyncio.sleep(0)
    assert outlet.pieces, "the first sentence doesn't wait for the whole"
    playback.add(reply(whole))
    await running
    assert outlet.words == [(word, WORD_MS * at) for at, word in enumerate(spoken.split())]
    assert [(speech.emotion, speech.gesture) for speech in outlet.speeches] == [
        ("warm", "nod"),
        ("warm", None),
    ]


async def test_a_pause_loses_and_repeats_nothing():
    playback, outlet = playing(reply("a b c"))
    running = asyncio.create_task(playback.run(voice))
    await asyncio.sleep(0)
    playback.hold(True)
    await asyncio.sleep(0.1)
    assert (outlet.pieces, playback.heard_text()) == ([], "")
    playback.hold(False)
    await running
    assert b"".join(piece.pcm for piece in outlet.pieces) == sound_of("a b c")


async def test_the_clients_report_decides_what_was_heard(monkeypatch):
    playback, _ = playing(reply("a b c d"))
    await playback.run(voice)
    later = time.monotonic() + 1
    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", lambda: later)
        assert playback.heard_text() == "a b c d"
        playback.report_played(250)
        assert playback.heard_text() == "a b"
