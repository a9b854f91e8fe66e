"""Delivers a reply as the customer asked: in another voice, spelled out, or digit by digit."""

from core.replies import Voice
from orchestrator.dialogue.exchange import Exchange
from orchestrator.tasks import dictation, pace
from orchestrator.understanding.meaning import Meaning


def deliver_as_asked(exchange: Exchange, voice: Voice | None) -> None:
    """`voice` is how the banker sounds to this customer now, if their client has said."""
    for at, answer in enumerate(exchange.answers):
        if answer.pace:
            exchange.answers[at] = adjusted = pace.adjust(answer.pace, voice)
            voice = adjusted.voice or voice
    request = next(filter(dictation.is_asked_for, _requests(exchange)), None)
    if request and exchange.answers and exchange.intent != "off_topic":
        names, again = _known_names(exchange), exchange.intent == "repeat"
        exchange.answers = dictation.dictate(exchange.answers, request, names, again=again)


def _requests(exchange: Exchange) -> list[Meaning]:
    """This turn's, and the one that it has answered, which may have waited for a sign-in."""
    finished = exchange.state.finished if exchange.trace.ended else None
    earlier = [words.meaning for words in finished.words if words.meaning] if finished else []
    return [*(each for turn in exchange.meanings.values() for each in turn), *earlier]


def _known_names(exchange: Exchange) -> tuple[str, ...]:
    if not (customer := exchange.state.customer):
        return ()
    return (*customer.payees, *(customer.vocabulary.merchants if customer.vocabulary else ()))
