import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.events import Configure, Interrupt, Microphone, TypedTurn
from orchestrator.turn import Expectation, Turn
from orchestrator.voice import signals
from orchestrator.voice.states import Caller, Floor
from tests.orchestrator.voice.rehearsal import READ_BACK, Rehearsal


def asked(**preferences):
    call = Rehearsal(**preferences)
    call.start_read_back()
    call.finish_reply()
    return call


@pytest.mark.parametrize("words", ["Yes.", "Go ahead.", "Yes, send $50 from checking to City Power."])
def test_a_yes_takes_effect_after_its_silence(words):
    call = asked()
    call.say(words)
    call.pause(1.15)
    assert call.turns == []
    call.pause(0.1)
    assert call.consents == [words]


def test_a_yes_that_recognition_only_guessed_is_no_consent():
    call = asked()
    call.say("Deal.", confidence=0.43)
    call.pause(2)
    assert len(call.turns) == 1
    assert call.consents == []


def test_a_yes_that_is_taken_back_arrives_with_the_taking_back():
    call = asked()
    call.say("Yes...")
    call.pause(1.1)
    call.say("wait, no.")
    call.pause(2)
    assert call.turns == ["Yes... wait, no."]


def test_a_no_waits_only_a_breath_for_a_correction():
    call = asked()
    call.say("No.")
    call.pause(0.8)
    assert (call.turns, call.consents) == (["No."], [])


def test_neither_fast_audio_nor_the_talk_button_hurries_a_yes():
    fast, button = asked(), asked(listening="push_to_talk")
    fast.say("Yes.")
    fast.frames(5, clock=0.01, probability=0, level_db=-70)
    button.do(Microphone(open=True))
    button.say("Yes.")
    button.do(Microphone(open=False))
    for call in (fast, button):
        call.stall(2)
        assert call.consents == ["Yes."]
        assert call.delay(Turn) >= 1.2


@pytest.mark.parametrize("words", ["Yes.", "Yes, go ahead and do it."])
def test_a_yes_that_began_before_the_question_ended_is_no_consent(words):
    call = Rehearsal()
    call.start_read_back()
    call.say(words, 0.1)
    call.finish_reply()
    call.say("", 0.4)
    call.pause(2)
    assert call.consents == []


def test_a_yes_that_was_already_on_its_way_is_no_consent():
    call = Rehearsal()
    call.start_read_back()
    call.do(signals.AudioArrived(call.position + 0.5))
    call.finish_reply()
    call.say("Yes.")
    call.pause(2)
    assert (call.turns, call.consents) == (["Yes."], [])


def test_with_the_button_only_a_spoken_yes_confirms_nothing():
    call = asked(confirm_by_button=True)
    call.say("Yes.")
    call.pause(2)
    assert (call.turns, call.consents) == (["Yes."], [])


@pytest.mark.parametrize("gap", [0.2, 1.4, 3])
def test_a_screen_reader_going_through_the_card_confirms_nothing(gap):
    call = asked()
    for words in (*READ_BACK.split(". "), "Amount $50 From checking", "Confirm, button", "Confirm."):
        call.say(words)
        call.pause(gap)
    call.pause(2)
    assert call.consents == []
    assert set(call.turns) <= {"Confirm."}


def test_a_yes_after_the_screen_reader_has_finished_counts():
    call = asked()
    call.say("Confirm, button")
    call.pause(2)
    call.say("Yes.")
    call.pause(2)
    assert call.consents == ["Yes."]


WORDS = st.sampled_from(["Yes.", "No.", "Um", "Mm-hm", "", "Send fifty to", "What's my balance?", "4821"])
SECONDS = st.sampled_from([0.032, 0.1, 0.3, 0.7, 1.3])
EVENTS = st.sampled_from(
    [
        Interrupt(),
        TypedTurn(text="hello"),
        Microphone(open=True),
        Microphone(open=False),
        signals.HearingLost(),
        Expectation(),
        Expectation("confirmation", confirming=True),
        Configure(),
        Configure(audio=False),
        Configure(listening="push_to_talk", more_time=True),
    ]
)
STEPS = st.one_of(
    st.tuples(st.just("say"), WORDS, SECONDS),
    st.tuples(st.sampled_from(["pause", "stall"]), SECONDS),
    st.tuples(st.just("do"), EVENTS),
    st.tuples(st.sampled_from(["answer", "finish_reply"])),
)


@settings(max_examples=200)
@given(st.lists(STEPS, max_size=25))
def test_in_any_order_of_events_consent_is_sound_and_the_call_comes_to_rest(steps):
    call, answered, voiced = asked(), 0, []

    def answer():
        nonlocal answered
        if answered < len(call.turns):
            answered += 1
            call.reply(READ_BACK, Expectation("confirmation", confirming=True))

    for name, *arguments in steps:
        if name == "say" and call.machine.microphone_open:
            voiced.append((call.now, call.now + arguments[1] - 0.02, call.machine.floor))
        answer() if name == "answer" else getattr(call, name)(*arguments)

    call.do(Microphone(open=False))
    call.stall(2)
    while answered < len(call.turns):
        answer()
    call.finish_reply()
    assert (call.machine.customer, call.machine.floor) == (Caller.QUIET, Floor.LISTENING)

    for at, command in call.log:
        if isinstance(command, Turn) and command.spoken and command.may_confirm:
            _, ended, floor = [speech for speech in voiced if speech[0] < at][-1]
            assert at - ended >= 1.2
            assert floor is Floor.LISTENING
