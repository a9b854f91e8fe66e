import numpy as np
import pytest

from media.protocol import KEPT_SECONDS, MAX_SPAN_SECONDS, Hints
from media.recognition.digits import read_digits
from media.recognition.microphone import MicrophoneBuffer
from media.recognition.network import Halt, Halted
from media.recognition.onnx_network import likely_sequel
from media.recognition.recogniser import doubt_about, spoken_words
from media.recognition.whisper import Hypothesis
from media.sound import to_pcm, to_samples
from tests.media.speech import recogniser, say, silence


def speech_in(pcm, start=0, end=10**9):
    microphone = MicrophoneBuffer()
    list(microphone.feed(pcm))
    return microphone.speech(start, end)


def recognise(text, **hints):
    return recogniser().recognise(speech_in(silence(0.3) + say(text) + silence(0.15)), Hints(**hints))


def test_a_bare_yes_is_heard():
    assert recognise("Yes.").text.strip(".!").lower() == "yes"


def test_a_request_that_breaks_off_is_not_made_whole_unnoticed():
    heard = recognise("Can I pay my")
    assert "my" in (heard.text.strip(".?").split()[-1], *heard.other_endings)
    assert not recognise("Please freeze my card.").other_endings


def test_a_payee_called_yes_gives_no_bias_toward_yes():
    heard = recognise("No, thanks.", names=["Yes Bank", "Yes Yes Yes"])
    assert heard == recognise("No, thanks.", names=["Bank"])
    assert heard.text.startswith("No")


def test_a_payee_is_spelled_as_the_bank_spells_it():
    assert "Kathryn Smyth" in recognise("Send money to Catherine Smith.", names=["Kathryn Smyth"]).text


def test_send_is_not_taken_for_part_of_the_amount():
    assert recognise("Send fifty dollars.").text == "Send $50."


def test_an_amount_is_not_turned_into_a_digit_string():
    assert recognise("Fifteen hundred.").text.replace(",", "").strip("$.").lower() in (
        "1500",
        "fifteen hundred",
    )


def test_a_number_of_the_due_length_takes_one_attempt():
    heard = recognise("four eight two one", digit_lengths=[4, 6])
    assert (heard.text, heard.retried) == ("4821", False)


def test_a_number_of_the_wrong_length_is_checked_but_not_completed():
    heard = recognise("four eight two one seven", digit_lengths=[4, 6])
    assert (heard.text, heard.retried) == ("48217", True)


def test_cancelled_work_stops_early():
    halt = Halt()
    halt.set()
    with pytest.raises(Halted):
        recogniser().recognise(to_samples(say("Yes.")), Hints(), halt=halt)


@pytest.mark.parametrize(
    "draft", ["Please send $40 to my", "Please send $90 to my savings account. Yes, confirm.", "Yes yes yes"]
)
def test_a_draft_changes_no_word(draft):
    sound = speech_in(silence(0.3) + say("Please send forty dollars to my savings account.") + silence(0.15))
    assert (
        recogniser().recognise(sound, Hints(), draft=draft).text == "Please send $40 to my savings account."
    )


@pytest.mark.parametrize(
    ("written", "sequel"),
    [([], [1, 2, 3, 2, 4]), ([1, 2], [3, 2, 4]), ([9, 9, 3, 2], [4]), ([1, 9], []), ([9] * 8 + [1], [])],
)
def test_a_draft_is_taken_up_again_after_a_difference(written, sequel):
    assert likely_sequel(written, [1, 2, 3, 2, 4]) == sequel


@pytest.mark.parametrize(
    "sound",
    [
        np.zeros(32_000),
        np.random.default_rng(0).normal(0, 0.1, 32_000),
        0.3 * np.sin(np.arange(32_000) * 0.17),
        np.repeat([0, 0.9, 0], [16_000, 40, 16_000]),
    ],
    ids=["silence", "hiss", "tone", "click"],
)
def test_noise_is_not_speech(sound):
    assert speech_in(to_pcm(sound)) is None


def test_a_microphone_keeps_only_its_recent_past():
    microphone = MicrophoneBuffer()
    list(microphone.feed(say("Yes.") + silence(KEPT_SECONDS + 1) + say("Yes.")))
    assert microphone.speech(0, 16_000) is None
    assert microphone.speech(10**9, -5) is None
    assert MAX_SPAN_SECONDS - 1 < len(microphone.speech(-5, 10**9)) / 16_000 <= MAX_SPAN_SECONDS


@pytest.mark.parametrize(
    ("text", "lengths", "doubt"),
    [
        ("What's my balance?", [], None),
        ("Bye bye.", [], None),
        ("Send $2,500 to Sam.", [], None),
        ("25.50", [], None),
        ("$2500", [], None),
        ("9 9", [], "loop"),
        ("What's my balance? What's my balance?", [], "loop"),
        ("Lane Street? Lane Street? Lane Street?", [], "loop"),
        ("I'm calling the bank about my balance.", [], "loop"),
        ("268-4418", [], "number"),
        ("268-4418", [7], None),
        ("12 12", [4], None),
        ("268-418", [7], "number"),
        ("123 456", [10], None),
        ("I forgot it.", [4], None),
    ],
)
def test_what_gets_a_second_attempt(text, lengths, doubt):
    assert doubt_about(Hypothesis(text, 0.8, ran_on=False), Hints(digit_lengths=lengths)) == doubt


@pytest.mark.parametrize("text", ["you", "[BLANK_AUDIO]", "(coughs)", "♪ ♪", "...", "Thanks for watching!"])
def test_what_whisper_writes_for_noise_is_dropped(text):
    assert spoken_words(Hypothesis(text, 0.8, ran_on=False), Hints()) == ""


def test_an_area_code_in_brackets_is_kept():
    heard = Hypothesis("(412) 555-0132", 0.8, ran_on=False)
    assert spoken_words(heard, Hints(digit_lengths=[10])) == "4125550132"


def test_a_loop_is_not_words():
    assert spoken_words(Hypothesis("yes yes yes yes", 0.9, ran_on=True), Hints()) == ""


@pytest.mark.parametrize(
    ("text", "digits", "only_digits"),
    [
        ("268-4418.", "2684418", True),
        ("One five, oh for 4", "15044", True),
        ("double five triple 0", "55000", True),
        ("five two one sixty fifty-five", "5216055", True),
        ("It's for 12 to go", "12", False),
        ("Oh.", "", False),
    ],
)
def test_digits_are_read_however_they_are_written(text, digits, only_digits):
    assert read_digits(text) == (digits, only_digits)
