"""Remarks about the conversation itself: "say that again", "slower, please", "found it"."""

import re

from orchestrator.dialogue import confirmations, credentials
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.state import State
from orchestrator.tasks.kit.answer import Answer
from orchestrator.understanding.asides import Aside, read_aside, read_detail_asked_about
from orchestrator.understanding.consent import is_cancel

_WHERE_TO_SET: dict[Aside, str] = {
    "slower": "To slow my voice, change Speech rate in the settings.",
    "faster": "To speed up my voice, change Speech rate in the settings.",
    "louder": "You can turn my voice up with the volume control.",
    "quieter": "You can turn my voice down with the volume control.",
    "more_time": "Sorry. Turn on More time to speak in the settings, and I'll wait longer.",
}
_ABOUT_A_MISSING_CARD = ("replace_card", "freeze_card")
_CARD_TURNED_UP = re.compile(r"^(?!.*\b(code|number)\b).*\b(found|turned up)\b", re.IGNORECASE)


def hear(exchange: Exchange, text: str) -> bool:
    """Whether the words were no more than that. What was open stays open, unless it is no longer needed."""
    state, aside = exchange.state, read_aside(text)
    if aside in _WHERE_TO_SET:
        exchange.about("repeat")
        exchange.say(Answer(_WHERE_TO_SET[aside], "warm", "nod"))
        if state.last_reply:
            repeat(exchange, only_the_question=aside not in ("slower", "louder"))
        return True
    if aside == "found" and credentials.resume(exchange):
        exchange.say(Answer("Good.", "happy", "nod"))
        return True
    if state.pending and not aside and (label := read_detail_asked_about(text)):
        if value := state.pending.confirmation.details.get(label):
            exchange.say(
                Answer(f"It's {'' if label == 'Amount' else f'{label.lower()} '}{value}.", gesture="nod")
            )
        return bool(value)
    if aside == "why":
        if state.signing_in:
            text = "Signing in lets the bank check that it's you. You can use the sign-in form instead."
            exchange.say(Answer(text, "warm", "nod"))
        return state.signing_in is not None
    if not (aside and (state.agenda or state.signing_in)):
        return False
    if aside == "found" and _is_the_card(state, text):
        _keep_the_card(exchange)
    elif aside == "found" and (state.pending or (is_cancel(text) and not state.signing_in)):
        return False
    else:
        exchange.say(Answer("Good." if aside == "found" else "I'm here.", "warm", "nod"))
    return True


def repeat(exchange: Exchange, *, only_the_question: bool = False) -> None:
    """Says the last reply again, and leaves everything waiting as it was."""
    state, last = exchange.state, exchange.state.last_reply
    if not last:
        exchange.say(Answer("I haven't said anything yet.", question="How can I help?"))
    elif state.pending and not state.open_confirmation(exchange.now):
        exchange.void_confirmation()  # it has lapsed, so the agenda proposes it anew
    else:
        text = "" if only_the_question else last.text.removesuffix(last.question).strip()
        for advice in _WHERE_TO_SET.values():
            text = text.removeprefix(advice).strip()
        if text and text == state.last_outcome:
            text = f"I said: {text}"  # a second "Done" would sound like a second payment
        exchange.say(Answer(text, last.emotion, public=last.public))
        if state.pending:
            confirmations.read_back(exchange, state.pending)
        else:
            exchange.say(
                Answer("", question=last.question, suggestions=last.suggestions, offers=state.offers)
            )
            exchange.expects = last.expects


def _is_the_card(state: State, text: str) -> bool:
    """ "Got it" may only acknowledge a read-back, and must not stop a freeze."""
    about_a_card = state.agenda and state.agenda[0].intent in _ABOUT_A_MISSING_CARD
    if not (about_a_card and _CARD_TURNED_UP.search(text)):
        return False
    # While signing in, "it" may be the number that they went to look for.
    progress = state.signing_in
    return not progress or "card" in text.lower() or (is_cancel(text) and not progress.account_number)


def _keep_the_card(exchange: Exchange) -> None:
    request = exchange.state.agenda[0]
    exchange.about(request.intent)
    exchange.drop_requests(1)
    text = "Good news. I've left your card as it is."
    if request.steps:
        text = "Good news. I won't replace it. If it's frozen, you can ask me to unfreeze it."
    exchange.say(Answer(text, "happy", "nod", question="What else can I do for you?"))
