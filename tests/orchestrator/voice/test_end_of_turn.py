import pytest

from core.events import Configure, Microphone, State, Transcript
from orchestrator.turn import Expectation, Turn
from orchestrator.voice import signals
from orchestrator.voice.listener import LONGEST_TURN_SECONDS
from orchestrator.voice.states import Caller
from orchestrator.voice.turn_taking import NUDGE_SECONDS
from tests.orchestrator.voice.rehearsal import Rehearsal

ACCOUNT_NUMBER = Expectation("sign_in", digit_lengths=(10,), secret=True)


def test_a_complete_request_is_recognised_at_the_second_silent_frame_and_answered_at_once():
    call = Rehearsal()
    call.say("What's my balance?")
    call.pause(1)
    assert call.delay(signals.Transcribe) == pytest.approx(0.064)
    assert call.turns == ["What's my balance?"]
    assert call.delay(Turn) == pytest.approx(0.288)
    assert [event.state for event in call.commands(State)] == ["listening", "thinking"]


def test_recognition_starts_when_the_sound_fades_though_voice_activity_lingers():
    call = Rehearsal()
    call.say("What's my balance?")
    call.frames(0.1, probability=0.8, level_db=-60)
    call.pause(1)
    assert call.delay(signals.Transcribe) == pytest.approx(0.064)


def test_speech_that_goes_on_much_more_softly_is_still_speech():
    call = Rehearsal()
    call.say("What's my balance")
    call.say("in savings?", level_db=-55)
    call.pause(1)
    assert call.turns == ["What's my balance in savings?"]


@pytest.mark.parametrize(
    ("first", "second", "due"),
    [
        ("Send fifty to...", "City Power.", Expectation()),
        ("Um", "what's my balance?", Expectation()),
        ("400012", "3401", ACCOUNT_NUMBER),
        ("Send two hundred", "and fifty dollars to Sam.", Expectation()),
        ("2-6-8", "4-4-1-8", Expectation()),
        ("4821", "07", Expectation("sign_in", digit_lengths=(4, 6))),
    ],
)
def test_a_pause_inside_a_request_or_a_number_is_waited_out(first, second, due):
    call = Rehearsal()
    call.do(due)
    call.say(first)
    call.pause(1.3)
    call.say(second)
    call.pause(2)
    assert call.turns == [f"{first} {second}"]


@pytest.mark.parametrize(
    ("heard", "other_endings", "waits"),
    [
        ("Show me that.", ("the",), True),
        ("Please freeze mine.", ("my",), True),
        ("Move everything in savings too.", ("two", "to"), True),
        ("My new addresses.", ("address",), True),
        ("I need to update my email.", ("e", "Em"), False),
        ("What is the overdraft fee?", ("feeling",), False),
        ("What is the daily limit for cash withdrawals?", ("with",), False),
        ("Show my charges.", ("charge",), False),
        ("Freeze my card.", ("cart", "cards"), False),
        ("Thanks, you too, bye.", ("by", "buy"), False),
    ],
)
def test_a_last_word_that_may_have_been_an_unfinished_one_is_waited_on(heard, other_endings, waits):
    call = Rehearsal()
    call.say(heard, other_endings=other_endings)
    call.pause(1.3)
    assert call.turns == ([] if waits else [heard])


@pytest.mark.parametrize(
    ("heard", "due", "waits"),
    [
        ("Playse.", Expectation(), True),
        ("Thank you.", ACCOUNT_NUMBER, True),
        ("Bye.", Expectation(), False),
        ("Forgan.", Expectation("address"), False),
    ],
)
def test_a_guess_at_a_false_start_is_waited_on(heard, due, waits):
    call = Rehearsal()
    call.do(due)
    call.say(heard, confidence=0.45)
    call.pause(1.3)
    assert call.turns == ([] if waits else [heard])


def test_half_a_number_that_could_not_be_made_out_is_heard_again_with_its_rest():
    call = Rehearsal()
    call.do(ACCOUNT_NUMBER)
    call.say("")
    call.pause(1.2)
    call.say("4000123401")
    call.pause(1)
    assert {request.start for request in call.commands(signals.Transcribe)} == {0}


def test_a_long_explanation_may_pause_between_its_sentences():
    story = "I am going to be abroad for three weeks and I wondered if my card will work in the shops."
    call = Rehearsal()
    call.say(story)
    call.pause(0.6)
    call.say("Thank you.")
    call.pause(1)
    assert call.turns == [f"{story} Thank you."]


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("4000123401", ACCOUNT_NUMBER),
        ("Never mind.", ACCOUNT_NUMBER),
        ("$50.", Expectation("amount")),
        ("Can you send me a new one?", Expectation()),
        ("Maria Lopez.", Expectation("recipient")),
    ],
)
def test_what_was_asked_for_is_not_waited_on(text, due):
    call = Rehearsal()
    call.do(due)
    call.say(text)
    call.pause(0.35)
    assert call.turns == [text]


@pytest.mark.parametrize("opening", ["Hi.", "Hi Maya, my name is Pat Brown."])
def test_words_that_often_go_on_get_a_breath_of_time(opening):
    call = Rehearsal()
    call.say(opening)
    call.pause(0.5)
    assert call.commands(signals.Prepare) == [signals.Prepare(opening)]
    assert call.turns == []
    call.pause(0.3)
    assert call.turns == [opening]


def test_someone_who_was_talked_over_gets_time_for_such_a_pause_until_they_stop_needing_it():
    call = Rehearsal()

    def ask(pause=0):
        asked = len(call.turns)
        if pause:
            call.say("What's my balance?")
            call.pause(pause)
        call.say("In savings." if pause else "What's my balance?")
        call.pause(1.2)
        for _ in call.turns[asked:]:
            call.reply()
        call.finish_reply()
        call.pause(1)
        return len(call.turns) - asked

    assert [ask(pause=0.6), ask(pause=0.6)] == [2, 1]
    for _ in range(8):
        ask()
    assert call.delay(Turn) < 0.3


def test_unfinished_words_are_shown_and_in_the_end_answered():
    call = Rehearsal()
    call.say("Send fifty to")
    call.pause(1)
    assert call.commands(Transcript) == [Transcript(text="Send fifty to", final=False)]
    assert call.commands(signals.Prepare) == []
    call.pause(1)
    assert call.turns == ["Send fifty to"]


def test_long_speech_has_partial_transcripts():
    call = Rehearsal()
    call.say("I would like", 1)
    call.say("to know my balance", 1.2)
    assert [shown.text for shown in call.commands(Transcript)] == [
        "I would like",
        "I would like to know my balance",
    ]
    assert not any(request.final for request in call.commands(signals.Transcribe))


@pytest.mark.parametrize("reply_has_begun", [False, True])
def test_speech_that_resumes_just_after_the_turn_joins_it(reply_has_begun):
    call = Rehearsal()
    call.say("What's my balance?")
    call.pause(0.35)
    if reply_has_begun:
        call.reply()
    call.pause(0.4)
    call.say("In savings.")
    call.pause(1)
    joined = Turn("What's my balance in savings.", spoken=True, may_confirm=False, continues=True)
    assert call.commands(Turn)[-1] == joined
    assert len(call.commands(signals.Stop)) == reply_has_begun


def test_the_reply_to_a_turn_that_was_continued_is_not_spoken():
    call = Rehearsal()
    call.say("What's my balance?")
    call.pause(0.4)
    call.say("In savings.")
    call.pause(0.4)
    call.reply("Checking has $5.")
    call.reply("Savings has $9.")
    assert [speak.piece.text for speak in call.commands(signals.Synthesise)] == ["Savings has $9."]


def test_an_eager_answer_and_words_after_a_secret_are_turns_of_their_own():
    call = Rehearsal()
    call.say("What's my balance?")
    call.pause(0.35)
    call.reply("What's your account number?", ACCOUNT_NUMBER)
    call.say("4000123401")
    call.pause(0.35)
    call.say("Never mind.")
    call.pause(0.35)
    assert call.turns == ["What's my balance?", "4000123401", "Never mind."]


@pytest.mark.parametrize(("heard", "seconds"), [("", 0.5), ("Um.", 0.5), ("Thank you.", 0.06)])
def test_noise_and_hesitation_are_no_turn(heard, seconds):
    call = Rehearsal()
    call.say(heard, seconds)
    call.pause(3)
    assert (call.turns, call.machine.customer) == ([], Caller.QUIET)


def test_muting_mid_sentence_ends_the_turn_with_what_was_said():
    call = Rehearsal()
    call.say("Send fifty to")
    call.do(Microphone(open=False))
    call.stall(0.3)
    assert call.turns == ["Send fifty to"]


@pytest.mark.parametrize(("text", "seconds"), [("What's my balance?", 0.4), ("Send fifty to", 1.6)])
def test_a_stream_that_stops_counts_as_silence(text, seconds):
    call = Rehearsal()
    call.say(text)
    call.stall(seconds - 0.2)
    assert call.turns == []
    call.stall(0.2)
    assert call.turns == [text]


def test_audio_that_a_slow_worker_has_yet_to_judge_is_not_silence():
    call = Rehearsal()
    call.say("What's my balance?")
    call.do(signals.AudioArrived(call.position + 1))
    call.stall(3)
    assert call.turns == []


def test_sound_that_never_stops_is_answered_at_the_longest_turn_and_the_answer_is_spoken_through():
    call = Rehearsal()
    call.say("On and on", LONGEST_TURN_SECONDS + 0.5)
    assert call.turns == ["On and on"]
    call.reply()
    call.say("and on and on", 5)
    assert call.commands((signals.Hold, signals.Stop)) == []
    call.finish_reply()
    call.pause(1)
    call.say("What's my balance?")
    call.pause(0.35)
    assert call.turns[1:] == ["What's my balance?"]


def test_push_to_talk_ends_the_turn_with_the_button_alone():
    call = Rehearsal(listening="push_to_talk")
    call.say("Nobody hears this.")
    call.pause(1)
    call.do(Microphone(open=True))
    call.say("What's my balance?")
    call.pause(5)
    assert call.turns == []
    call.do(Microphone(open=False))
    assert call.turns == ["What's my balance?"]


def test_more_time_can_be_asked_for_during_a_call():
    call = Rehearsal()
    call.do(Configure(more_time=True))
    call.say("What's my balance")
    call.pause(1.2)
    call.say("in my")
    call.pause(3)
    call.say("savings?")
    call.pause(1.5)
    assert call.turns == ["What's my balance in my savings?"]


def test_after_a_long_silence_the_banker_asks_once_and_then_rests():
    call = Rehearsal()
    call.pause(2 * NUDGE_SECONDS)
    assert call.commands(signals.Nudge) == []
    call.start_reply()
    call.finish_reply()
    call.pause(NUDGE_SECONDS - 1)
    assert call.commands(signals.Nudge) == []
    call.pause(3 * NUDGE_SECONDS)
    assert len(call.commands(signals.Nudge)) == 1


def test_a_customer_who_only_types_is_never_nudged():
    call = Rehearsal()
    call.start_reply()
    call.finish_reply()
    call.stall(3 * NUDGE_SECONDS)
    assert call.commands(signals.Nudge) == []


def test_a_final_gives_way_to_a_partial_when_speech_resumes():
    call = Rehearsal()
    call.say("Show me", 0.3)
    call.pause(0.1)
    call.say("my cards.", 0.1)
    assert [request.final for request in call.commands(signals.Transcribe)] == [True, False]


def test_a_doubtful_last_word_still_joins_its_turn():
    call = Rehearsal()
    call.say("Tell me about direct")
    call.pause(0.35)
    call.reply()
    call.say("debit.", confidence=0.4)
    call.pause(0.5)
    assert call.turns[-1] == "Tell me about direct debit."
