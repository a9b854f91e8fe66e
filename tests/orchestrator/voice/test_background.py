"""Other people's talk. A rehearsed caller speaks at -20 dB."""

import pytest

from core.events import Microphone, TypedTurn
from core.replies import Reply
from orchestrator.turn import Expectation, Turn
from orchestrator.voice.signals import Hold, Nudge, Stop
from orchestrator.voice.turn_taking import NUDGE_SECONDS
from tests.orchestrator.voice.rehearsal import CARD, READ_BACK, Rehearsal

CALLER = {"level_db": -20, "pitch_hz": 200}
LEANING_BACK = {"level_db": -30, "pitch_hz": 200}
BESIDE_THEM = {"level_db": -20, "pitch_hz": 110}
BEHIND_THEM = {"level_db": -30, "pitch_hz": 110}
FAR_OFF = {"level_db": -40, "pitch_hz": 200}
REQUEST = "What's my balance?"
GOSSIP = "She told him on Tuesday."


def crowd(call, seconds, probability=0.8):
    call.frames(seconds, probability=probability, level_db=-32)


def in_a_crowd(**preferences):
    call = Rehearsal(**preferences)
    crowd(call, 1.5, probability=0.2)
    return call


def answered(text="You have $2,450.75 in checking.", expectation=None, **fields):
    """The caller has asked aloud, and the banker is a second into the reply."""
    call = Rehearsal()
    call.say(REQUEST, 1, **CALLER)
    call.pause(1.6)
    call.reply(text, expectation, **fields)
    call.pause(1)
    call.log.clear()
    return call


def read_back_to():
    call = answered(READ_BACK, Expectation("confirmation", confirming=True), confirmation=CARD)
    call.finish_reply()
    return call


def confirms(call, voice):
    """A yes that doesn't is asked for again."""
    call.log.clear()
    call.say("Yes.", **voice)
    call.pause(2)
    assert call.turns == ["Yes."]
    call.reply(READ_BACK, Expectation("confirmation", confirming=True), confirmation=CARD)
    call.finish_reply()
    return call.consents == ["Yes."]


def test_a_crowd_does_not_hold_a_turn_open():
    quiet, call = Rehearsal(), in_a_crowd()
    for each in (quiet, call):
        each.say(REQUEST, 1, **CALLER)
    quiet.pause(3)
    crowd(call, 3)
    assert call.turns == [REQUEST]
    assert call.delay(Turn) - quiet.delay(Turn) < 0.15


def test_a_crowd_does_not_even_pause_a_reply():
    call = in_a_crowd()
    call.do(TypedTurn(text="hello"))
    call.reply()
    call.say(GOSSIP, 3, level_db=-28)
    assert (call.commands((Hold, Stop)), call.turns) == ([], ["hello"])


def test_a_soft_voice_in_a_crowd_is_heard_by_its_pitch():
    call = in_a_crowd()
    call.say(REQUEST, 1, level_db=-25, pitch_hz=200)
    crowd(call, 2)
    assert call.turns == [REQUEST]


def test_a_faint_voice_in_a_crowd_is_one_of_the_crowd_unless_it_tries_again():
    call = in_a_crowd()
    for words, level_db in ((REQUEST, -12), (GOSSIP, -21), ("And in savings?", -21)):
        turns = len(call.turns)
        call.say(words, 1, level_db=level_db, pitch_hz=200)
        crowd(call, 2)
        if len(call.turns) > turns:
            call.reply()
            call.finish_reply()
    assert call.turns == [REQUEST, "And in savings?"]


def test_the_talk_button_is_believed_over_the_room():
    call = Rehearsal(listening="push_to_talk")
    call.do(Microphone(open=True))
    crowd(call, 1.5, probability=0.2)
    call.say(REQUEST, level_db=-30)
    call.do(Microphone(open=False))
    call.stall(1)
    assert call.turns == [REQUEST]


def test_a_loud_ringing_deafens_nothing_once_it_has_stopped():
    call = Rehearsal()
    call.frames(2, probability=0, level_db=-7)
    call.frames(0.032, probability=0, level_db=-70)
    call.say(REQUEST, **CALLER)
    call.pause(2)
    assert call.turns == [REQUEST]


@pytest.mark.parametrize("voice", [BEHIND_THEM, FAR_OFF])
def test_someone_in_the_background_pauses_a_reply_once_and_starts_no_turn(voice):
    call = answered()
    for _ in range(4):
        call.say(GOSSIP, 2, **voice)
        call.pause(0.8)
    assert call.commands((Hold, Stop)) == [Hold(held=True), Hold(held=False)]
    call.finish_reply()
    call.say(GOSSIP, 2, **voice)
    call.pause(1)
    assert call.turns == []

    call.say(REQUEST, 1, **CALLER)
    call.say("", 3, **voice)
    assert call.turns == [REQUEST]


def test_someone_who_was_talking_first_does_not_hold_the_callers_turn_open():
    call = Rehearsal()
    call.say("", 2, **LEANING_BACK)
    call.say(REQUEST, 1, **CALLER)
    call.say("", 3, **LEANING_BACK)
    assert call.turns == [REQUEST]


def test_a_stressed_word_does_not_put_the_rest_of_the_sentence_in_the_background():
    call = Rehearsal()
    call.say("I asked you to show me my", 3, **LEANING_BACK)
    call.say("savings", 0.25, **CALLER)
    call.frames(2, probability=0.9, **LEANING_BACK)
    call.say("account.", **LEANING_BACK)
    call.pause(2)
    assert call.turns == ["I asked you to show me my savings account."]


def test_a_turn_that_was_answered_is_not_the_background_of_a_louder_one():
    call = Rehearsal()
    call.say(REQUEST, 3, **LEANING_BACK)
    call.stall(1)
    call.reply()
    call.finish_reply()
    call.say("No, show me", 1, **CALLER)
    call.frames(2, probability=0.9, **LEANING_BACK)
    call.say("my savings.", **LEANING_BACK)
    call.pause(2)
    assert call.turns == [REQUEST, "No, show me my savings."]


def test_someone_who_goes_on_after_the_caller_does_not_either():
    call = Rehearsal()
    call.say(REQUEST, 1, **CALLER)
    call.say("", 4, **BEHIND_THEM)
    assert call.turns == [REQUEST]


@pytest.mark.parametrize("voice", [LEANING_BACK, BESIDE_THEM])
def test_a_softer_caller_or_a_companion_is_heard_at_once(voice):
    call = answered()
    call.say("And in savings?", 1, **voice)
    call.pause(2)
    assert (len(call.commands(Stop)), call.turns) == (1, ["And in savings?"])


@pytest.mark.parametrize("voice", [BEHIND_THEM, FAR_OFF])
@pytest.mark.parametrize("seconds", [0.5, 3])
@pytest.mark.parametrize("wait", [Rehearsal.pause, Rehearsal.stall])
def test_a_caller_taken_for_background_is_heard_at_the_next_try_and_from_then_on(voice, seconds, wait):
    call = answered()
    call.finish_reply()
    for words in ("And in savings?", "Show me my savings.", "Thank you."):
        call.say(words, seconds, **voice)
        wait(call, 2)
        if call.turns:
            call.reply()
            call.finish_reply()
    assert call.turns == ["Show me my savings.", "Thank you."]


@pytest.mark.parametrize(
    ("voice", "outcomes"),
    [
        (CALLER, [True]),
        ({"level_db": -24, "pitch_hz": 0}, [True]),
        (LEANING_BACK, [False, True]),
        (FAR_OFF, [False, True]),
        (BESIDE_THEM, [False, True]),
        (BEHIND_THEM, [False, False, False]),
    ],
)
def test_a_yes_unlike_the_request_is_asked_for_again(voice, outcomes):
    call = read_back_to()
    assert [confirms(call, voice) for _ in outcomes] == outcomes


def test_the_caller_can_confirm_after_someone_else_has_failed_to():
    call = read_back_to()
    assert (confirms(call, BEHIND_THEM), confirms(call, CALLER)) == (False, True)


def test_talking_to_a_read_back_does_not_make_someone_the_caller():
    call = read_back_to()
    call.say("Show me my transactions.", 1, **BESIDE_THEM)
    call.pause(2)
    call.reply(READ_BACK, Expectation("confirmation", confirming=True), confirmation=CARD)
    call.finish_reply()
    assert not confirms(call, BESIDE_THEM)


def test_a_second_ask_is_not_carried_over_to_a_typed_request():
    call = read_back_to()
    assert not confirms(call, BESIDE_THEM)
    call.start_read_back()
    call.finish_reply()
    assert not confirms(call, BESIDE_THEM)


def test_nor_to_one_that_was_made_with_the_buttons():
    call = read_back_to()
    assert not confirms(call, BESIDE_THEM)
    for reply in (
        Reply(text="Cancelled.", intent="transfer"),
        Reply(text=READ_BACK, intent="transfer", confirmation=CARD),
    ):
        call.do(reply)
        call.finish_reply()
    assert not confirms(call, BESIDE_THEM)


def test_a_yes_moves_nothing_if_its_retraction_may_have_been_lost_in_the_talk():
    call = read_back_to()
    call.say(GOSSIP, 2, **BEHIND_THEM)
    call.pause(0.9)
    call.say("Yes.", **CALLER)
    call.pause(0.4)
    call.say("Wait, no.", **LEANING_BACK)
    call.pause(2)
    assert (call.turns, call.consents) == (["Yes."], [])


def test_a_faint_objection_to_a_read_back_is_heard():
    call = read_back_to()
    call.say("No, stop.", **FAR_OFF)
    call.pause(2)
    assert call.turns == ["No, stop."]


def test_a_caller_who_is_lost_in_endless_talk_is_heard_once_the_banker_asks_after_them():
    call = answered()
    call.finish_reply()
    call.say(GOSSIP, 2, **BEHIND_THEM)
    for _ in range(2 * NUDGE_SECONDS):
        if not call.commands(Nudge):
            call.say("", 1, **BEHIND_THEM)
    assert call.turns == []
    call.say(REQUEST, 1, **LEANING_BACK)
    call.pause(1)
    assert call.turns == [REQUEST]


def test_when_nothing_has_been_said_aloud_any_voice_confirms():
    call = Rehearsal()
    call.start_read_back()
    call.finish_reply()
    assert confirms(call, BEHIND_THEM)
