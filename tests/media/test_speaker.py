from itertools import pairwise

import numpy as np
import pytest

from media.sound import to_samples
from media.speech.phonemes import phonemise, phonemise_words
from media.speech.speaker import Speaker
from media.speech.stock import OPENINGS, Recording, Recordings, is_stock
from media.speech.timeline import Timeline
from tests.media.speech import hear, say, voice


class Speech:
    """What a speaker said, and how much of it came before a model had to run."""

    def __init__(self):
        self.pcm, self.words, self.visemes = b"", [], []
        self.bytes_before_work = None

    @classmethod
    async def of(cls, text, recordings=None, rate=1.0):
        speech = cls()
        async for piece in Speaker(voice(), rate, recordings or Recordings(), speech.compute).say(
            text, "en-US"
        ):
            if isinstance(piece, bytes):
                assert speech.words, "audio came before its timeline"
                speech.pcm += piece
            else:
                speech.words += piece.words
                speech.visemes += piece.visemes
        return speech

    async def compute(self, work):
        if self.bytes_before_work is None:
            self.bytes_before_work = len(self.pcm)
        return work()

    @property
    def ms(self):
        return len(self.pcm) * 500 / voice().sample_rate

    def loudness(self, start_ms, end_ms):
        per_ms = voice().sample_rate / 1000
        return np.abs(to_samples(self.pcm)[round(start_ms * per_ms) : round(end_ms * per_ms)]).max()


def test_chunks_are_the_same_sound_as_the_whole():
    latent = voice().plan(phonemise("Good morning.", voice().accent)).latent
    frames = latent.shape[1]
    chunks = [voice().decode(latent, start, min(frames, start + 20)) for start in range(0, frames, 20)]
    np.testing.assert_allclose(np.concatenate(chunks), voice().decode(latent), atol=1e-4)


def test_words_that_espeak_runs_together_are_told_apart():
    assert phonemise_words(["in", "the", "", "bank."], "en-us") == ["ɪn", "ðə ", "", "bˈæŋk."]


def test_visemes_follow_the_phonemes():
    timeline = Timeline.of(["Move", "cheap."], ["mˈuːv ", "tʃˈiːp."], range(0, 140, 10), [1] * 13)
    assert [(viseme.viseme, viseme.start_ms) for viseme in timeline.visemes] == [
        ("PP", 0), ("ou", 10), ("FF", 40), ("CH", 60), ("ih", 80), ("PP", 110), ("sil", 120),
    ]  # fmt: skip
    assert [(word.start_ms, word.end_ms) for word in timeline.words] == [(0, 50), (60, 120)]


def accents_of(shown, phonemes, loudness, each_ms=60):
    count = len("".join(phonemes))
    levels = [level for sounds, level in zip(phonemes, loudness, strict=True) for _ in sounds]
    words = Timeline.of(shown, phonemes, range(0, each_ms * (count + 1), each_ms), levels).words
    return [(word.text, accent.after_ms) for word in words for accent in word.accents]


def test_of_neighbouring_stresses_the_louder_has_the_accent_on_its_vowel():
    shown, phonemes = ["the", "big", "account", "is"], ["ðə ", "bˈɪɡ ", "ɐkˈaʊnt ", "ɪz"]
    assert accents_of(shown, phonemes, [2, 0.7, 1.2, 2]) == [("account", 210)]
    assert accents_of(shown, phonemes, [2, 1.2, 0.7, 2]) == [("big", 120)]
    assert accents_of(shown, phonemes, [2, 0.3, 0.3, 2]) == []


@pytest.mark.parametrize("word", ["$10", "can’t"])
def test_a_figure_or_a_no_outweighs_a_slightly_louder_word(word):
    assert accents_of(["send", word], ["sˈɛnd ", "tˈɛn"], [1.1, 1]) == [(word, 120)]


def test_loudness_is_known_before_the_sound_is_made():
    plan = voice().plan(phonemise("Your new card should arrive on Friday.", voice().accent))
    sound, edges = voice().decode(plan.latent), pairwise(plan.starts * voice().frame_samples)
    measured = [np.sqrt(np.square(sound[start:end]).mean()) for start, end in edges]
    assert np.corrcoef(voice().loudness.read(plan.latent, plan.starts), measured)[0, 1] > 0.8


async def test_a_sentence_has_a_few_accents_which_are_kept_with_its_sound():
    recordings, text = Recordings(), "Would you like to talk to a person?"
    made, kept = await Speech.of(text, recordings), await Speech.of(text, recordings)
    accented = {word.text for word in made.words if word.accents}
    assert accented
    assert accented <= {"like", "talk", "person?"}
    assert (kept.words, kept.bytes_before_work) == (made.words, None)


async def test_the_timeline_describes_the_audio():
    text = "You paid Rs. 500 to Ravi on Monday — twice. 🙂 Anything else?"
    speech = await Speech.of(text)
    assert [word.text for word in speech.words] == text.split()
    for timed in (speech.words, speech.visemes):
        assert all(a.start_ms <= a.end_ms <= b.start_ms for a, b in pairwise(timed))
        assert speech.ms - 600 < timed[-1].end_ms <= speech.ms + 1
    assert speech.loudness(0, 12) > 0.005
    amount = speech.words[3]
    assert amount.end_ms - amount.start_ms > 600
    assert speech.loudness(amount.start_ms, amount.end_ms) > 0.1


@pytest.mark.parametrize("text", ["", " \n", "🙂 ---"])
async def test_nothing_sayable_makes_no_audio(text):
    speech = await Speech.of(text)
    assert (speech.pcm, [word.text for word in speech.words]) == (b"", text.split())


async def test_the_rate_sets_the_pace():
    slow, quick = [await Speech.of("One moment, please.", rate=rate) for rate in (0.6, 1.8)]
    assert slow.ms > 1.5 * quick.ms


async def test_stock_wording_is_said_again_without_a_model():
    recordings = Recordings()
    first, again = [
        await Speech.of("What else can I help you with here today?", recordings) for _ in range(2)
    ]
    assert (again.pcm, again.words, again.bytes_before_work) == (first.pcm, first.words, None)


async def test_a_stock_opening_is_kept_but_not_the_figure_after_it():
    recordings = Recordings()
    await Speech.of("Your balance is $12.", recordings)
    again = await Speech.of("Your balance is $12.", recordings)
    other = await Speech.of("Your balance is $97.", recordings)
    kept = again.bytes_before_work
    assert 0 < kept * 500 / voice().sample_rate <= again.words[3].start_ms
    assert other.pcm[:kept] == again.pcm[:kept]
    assert other.words[3].text == "$97."


async def test_a_rehearsed_opening_needs_no_model_whatever_follows_it():
    recordings = Recordings()
    await Speaker(voice(), 1.0, recordings, Speech().compute).rehearse("Your checking balance is …")
    assert (await Speech.of("Your checking balance is $80.", recordings)).bytes_before_work > 0


def test_the_rehearsed_openings_are_stock():
    assert [word for opening in OPENINGS for word in opening.split() if not is_stock(word)] == [
        "…" for opening in OPENINGS if opening.endswith("…")
    ]


@pytest.mark.parametrize("text", ["Hello, Patricia.", "$12 is left.", "Twelve dollars."])
async def test_names_and_figures_are_never_kept(text):
    recordings = Recordings()
    await Speech.of(text, recordings)
    assert recordings.size == 0


@pytest.mark.parametrize("word", ["4821", "one", "hundred", "May", "Monday", "Patricia", "1st"])
def test_numbers_dates_and_names_are_not_stock(word):
    assert not is_stock(word)


def test_the_least_recently_used_recording_goes_first():
    recordings = Recordings(max_bytes=250)
    recording = Recording((bytes(100),), np.zeros((0, 0), np.float32), 0, 0)
    recordings.keep("a", recording)
    recordings.keep("b", recording)
    recordings.find("a")
    recordings.keep("c", recording)
    assert [key for key in "abc" if recordings.find(key)] == ["a", "c"]


def test_every_digit_of_an_amount_can_be_heard():
    assert "2,450.75" in hear(say("Your checking balance is $2,450.75."))
