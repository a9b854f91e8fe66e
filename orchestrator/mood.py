"""Judges how serious the matter in hand is. A mood outlasts its task, until the customer starts another."""

from typing import get_args

from core.events import ReplyDelta
from core.replies import Mood
from orchestrator.dialogue.context import HUMAN
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.state import DialogueState
from orchestrator.tasks.kit.answer import Bearing
from orchestrator.tasks.referrals import HARD_MATTERS
from orchestrator.turn import OnSentence
from orchestrator.understanding.meaning import Meaning

_EASED: dict[Mood, Mood] = {"serious": "plain", "plain": "light", "light": "light"}


def bearing_of(exchange: Exchange, earlier: DialogueState) -> Bearing:
    """`earlier` has the reply before this one."""
    before = earlier.last_reply.bearing if earlier.last_reply else Bearing()
    state = exchange.state
    said = [meaning for turn in exchange.meanings.values() for meaning in turn]
    is_hard = any(each.intent in HARD_MATTERS or each.has("fraud", "stolen") for each in said)
    lightest: Mood = "plain" if is_hard or state.scam else before.lightest
    is_a_scam = state.scam == "warned" and any(each.name == "SuspectScam" for each in exchange.trace.commands)
    if is_hard or is_a_scam or any(each.has("lost") for each in said):
        return Bearing("serious", lightest)
    if any(each.has("turned_up") for each in said) and not state.agenda:
        return Bearing(lightest, lightest)

    in_play = [*(each.intent for each in state.agenda), *(each.task for each in exchange.trace.ended)]
    moods = [exchange.tasks[name].mood for name in in_play if name in exchange.tasks]
    moods.append(_EASED[before.mood] if _starts_an_errand(exchange) else before.mood)
    moods.append("plain" if _is_bad_news(exchange) or any(map(_may_be_upset, said)) else lightest)
    return Bearing(max(moods, key=get_args(Mood).index), lightest)


def in_the_mood(exchange: Exchange, on_sentence: OnSentence) -> OnSentence:
    """A language model's sentences are spoken before the reply is whole."""

    async def fitted(delta: ReplyDelta) -> None:
        bearing = bearing_of(exchange, exchange.state)
        update = {"emotion": bearing.emotion(delta.emotion), "gesture": bearing.gesture(delta.gesture)}
        await on_sentence(delta.model_copy(update=update))

    return fitted


def _starts_an_errand(exchange: Exchange) -> bool:
    """Questions, small talk, signing in and asking for a person all belong to the matter before them."""
    return any(
        each and each.made_in == exchange.reply_id and each.intent in exchange.tasks and each.intent != HUMAN
        for each in (*exchange.state.agenda, exchange.state.finished)
    )


def _is_bad_news(exchange: Exchange) -> bool:
    has_failed = any(each.outcome == "failed" for each in exchange.trace.ended)
    return has_failed or any(each.emotion == "concerned" for each in exchange.answers)


def _may_be_upset(said: Meaning) -> bool:
    """A needless straight face costs less than a smile at a question about a death."""
    return said.intent == "fed_up" or any(guess in HARD_MATTERS for guess in said.guesses)
