import pytest

from core.events import Configure, Interrupt, Microphone, ReplyDelta, TypedTurn
from core.replies import Reply
from orchestrator.voice.signals import Brace, HearingLost, Hold, Stop, Synthesise
from orchestrator.voice.states import Floor
from tests.orchestrator.voice.rehearsal import Rehearsal


@pytest.fixture
def call():
    call = Rehearsal()
    call.start_reply("You have $2,450.75 in checking, and $9,100.00 in savings.")
    return call


def test_a_sudden_sound_braces_the_reply_once_and_does_not_pause_it(call):
    call.frames(1, probability=0.1, level_db=-30)
    assert call.commands((Brace, Hold, Stop)) == [Brace()]


@pytest.mark.parametrize(("level_db", "leaks", "pauses"), [(-25, 0, True), (-50, 0, False), (-25, 1, False)])
def test_what_may_be_a_voice_pauses_the_reply_if_it_is_loud_and_no_echo_is_about(
    call, level_db, leaks, pauses
):
    call.say("", leaks, echo=True)
    call.frames(0.032, probability=0.2, level_db=level_db)
    assert call.commands(Hold) == [Hold(held=True)] * pauses


def test_the_first_voiced_frame_pauses_the_reply_and_words_end_it(call):
    call.say("Show me my transactions.", 0.032)
    assert call.commands((Hold, Stop)) == [Hold(held=True)]
    call.frames(1, probability=0.9, level_db=-20)
    assert call.commands(Stop) == [Stop(forget_unheard=True)]
    call.pause(0.35)
    assert call.turns == ["Show me my transactions."]


@pytest.mark.parametrize(
    ("heard", "confidence"),
    [
        *((hum, 0.9) for hum in ("Mm-hmm.", "Uh-huh", "M.M.H.", "Okay.", "Yeah, right.", "I see", "")),
        ("Emma Chen", 0.4),
        ("and $9,100 in savings", 0.9),
    ],
)
def test_backchannels_noises_and_its_own_words_only_pause_the_reply(call, heard, confidence):
    call.say(heard, 1, confidence)
    call.pause(0.5)
    assert call.commands((Hold, Stop)) == [Hold(held=True), Hold(held=False)]
    assert (call.turns, call.machine.floor) == ([], Floor.SPEAKING)


@pytest.mark.parametrize(
    ("heard", "confidence"),
    [("Stop", 0.2), ("No.", 0.5), ("Savings.", 0.8), ("Okay, but what about rent?", 0.5)],
)
def test_a_short_interruption_counts(call, heard, confidence):
    call.say(heard, 0.3, confidence)
    call.pause(0.6)
    assert (len(call.commands(Stop)), call.turns) == (1, [heard])


def test_an_echo_does_not_even_pause_the_reply(call):
    call.say("You have", 2, echo=True)
    call.pause(1)
    assert call.log == []


def test_a_correction_is_not_taken_for_an_echo():
    call = Rehearsal()
    call.start_read_back()
    call.say("Send $60 from checking to City Power.")
    call.pause(0.35)
    assert call.turns == ["Send $60 from checking to City Power."]


@pytest.mark.parametrize(
    ("event", "forget_unheard"),
    [(Interrupt(), True), (TypedTurn(text="and savings?"), False), (Configure(audio=False), False)],
)
def test_other_ways_to_stop_a_reply(call, event, forget_unheard):
    call.do(event)
    assert call.commands(Stop) == [Stop(forget_unheard)]


def test_the_talk_button_stops_the_reply_and_unmuting_does_not(call):
    call.do(Microphone(open=True))
    assert call.commands(Stop) == []
    call.do(Configure(listening="push_to_talk"))
    call.do(Microphone(open=True))
    assert call.commands(Stop) == [Stop(forget_unheard=True)]


def test_a_reply_waits_for_a_customer_who_is_talking():
    call = Rehearsal()
    call.do(TypedTurn(text="balance"))
    call.say("", 0.3)
    reply = call.reply()
    assert call.commands((Synthesise, Hold)) == [Synthesise(reply), Hold(held=True)]


def test_a_held_reply_resumes_when_hearing_is_lost(call):
    call.say("Show", 0.2)
    call.do(HearingLost())
    assert call.commands(Hold) == [Hold(held=True), Hold(held=False)]


def test_the_rest_of_an_interrupted_reply_is_not_spoken():
    call = Rehearsal()
    call.do(TypedTurn(text="tell me about fees"))
    sentences = [ReplyDelta(reply_id="r", text=text) for text in ("One.", "Two.", "Three.")]
    for event in (*sentences[:2], Interrupt(), sentences[2]):
        call.do(event)
    call.reply("One. Two. Three.", id="r")
    assert [speak.piece for speak in call.commands(Synthesise)] == sentences[:2]


def test_a_repeated_reply_is_spoken_once_and_staff_replies_take_turns():
    call = Rehearsal()
    first, second = (Reply(text=text, intent="human", staff_name="Ana") for text in ("Hello.", "One moment."))
    call.do(first)
    call.do(second)
    assert call.commands((Synthesise, Stop)) == [Synthesise(first)]
    call.finish_reply()
    call.finish_reply()
    call.do(first)
    assert call.commands((Synthesise, Stop)) == [Synthesise(first), Synthesise(second)]
