"""What a yes, a no, a hesitation or "never mind" means, given what the banker last asked."""

import re
from datetime import datetime

from orchestrator.dialogue import confirmations, follow_ups, placing, small_talk
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.state import Pending
from orchestrator.tasks.kit.answer import Answer, Offer
from orchestrator.turn import Turn
from orchestrator.understanding.consent import is_cancel, read_consent

_INSISTS = re.compile(r"\b(yes|yeah|yep|confirm\w*|go ahead|do it|proceed)\b", re.IGNORECASE)
_PLEASED = re.compile(
    r"(?:(?:great|cool|nice|good|perfect|awesome|excellent|got it|i see)\W*)+", re.IGNORECASE
)
_WANTS_NO_TRANSFER = re.compile(
    r"(?:\w+\W+){0,3}?(?:don'?t|do not) (?:want|need|wish) to (?:transfer|send|move|make)"
    r"(?:\W+(?:a|any|anything|amount|money|funds|transfers?|it|that|now|today"
    r"|anymore|thanks|thank you|bye))*\W*",
    re.IGNORECASE,
)
_WANTS_IT_UNDONE = re.compile(
    r"\b(?:(?:undo|reverse|revert|recall|unsend)(?: (?:it|that|this|the (?:last )?(?:transfer"
    r"|payment))\b|\W*$)"
    r"|(?:take|get|want|bring) (?:it|that|(?:my|the) money) back|(?:that|it) was (?:a mistake|an accident)"
    r"|(?:cancel|stop) (?:that|the|this) (?:last )?transfer|didn'?t mean to|(?:sent"
    r"|paid) (?:\w+ )?too much|wrong (?:person|amount|account))",
    re.IGNORECASE,
)
_WANTS_IT_AGAIN = re.compile(
    r"(?:\w+\W+){0,3}(?:(?:do|send|pay) (?:it|that|the same)|same(?: thing)?) again(?:\W+please)?\W*",
    re.IGNORECASE,
)
_TOO_LATE = "That has already gone through, so I can't take it back here."


async def hear(exchange: Exchange, turn: Turn, arrived_at: datetime) -> bool:
    """False if the words are more than that, or answer an errand's own question."""
    state = exchange.state
    if state.pending and await _hear_about_change(exchange, state.pending, turn, arrived_at):
        return True
    if request := follow_ups.about_it(exchange, turn.text):  # here, "cancel it" is no "never mind"
        placing.begin(exchange, [request])
        return True
    if state.last_outcome and not state.agenda and _hear_about_what_was_done(exchange, turn.text):
        return True
    consent = read_consent(turn.text, spoken=turn.spoken)
    cancels = _cancels(turn.text)
    if not (consent or state.agenda or state.signing_in or state.offers) and _PLEASED.fullmatch(turn.text):
        consent = "yes"
    if state.agenda or state.signing_in:
        if cancels or consent == "no":
            exchange.about(state.agenda[0].intent if state.agenda else "sign_in")
            exchange.say(Answer("Okay, I've cancelled that.", gesture="nod"))
            _drop_everything(exchange)
        elif consent == "unsure" and not (state.agenda and state.agenda[0].asked == "charge"):
            exchange.say(Answer("No rush.", "warm"))
        else:
            return False
    elif consent == "yes" and len(state.offers) == 1:
        placing.accept(exchange, state.offers[0])
    elif consent or cancels:
        exchange.say(_with_nothing_open(exchange, "no" if cancels else consent, turn.text))
    else:
        return False
    return True


async def _hear_about_change(exchange: Exchange, pending: Pending, turn: Turn, arrived_at: datetime) -> bool:
    consent = read_consent(turn.text, verbs=pending.verbs, spoken=turn.spoken)
    cancels = _cancels(turn.text)
    lapsed = not exchange.state.open_confirmation(exchange.now)
    if lapsed:
        exchange.void_confirmation()
        exchange.state.agenda[0].set_aside()
    if lapsed and consent == "yes":
        exchange.say(Answer("That was more than two minutes ago, so let me check again."))
    elif not (lapsed or consent) and _PLEASED.fullmatch(turn.text):
        exchange.say(Answer("I just need a yes.", "warm"))
    elif lapsed or not (consent or cancels):
        return False
    elif cancels and (consent == "no" or "cancel" not in pending.verbs):
        pending.step = None
        await confirmations.decline(exchange, pending)
        _drop_everything(exchange)
    elif consent == "no":
        exchange.state.agenda[0].declined_in = None if pending.step else exchange.reply_id
        await confirmations.decline(exchange, pending)
    elif consent == "unsure" or cancels:  # a bare "cancel" may refuse a cancellation, or ask for it
        exchange.say(Answer("No rush. Nothing happens unless you say yes.", "warm"))
    elif not turn.may_confirm or arrived_at < pending.asked_at or (turn.spoken and not pending.heard):
        exchange.say(Answer("I need a clear yes after the details, or you can use the button."))
    else:
        await confirmations.approve(exchange, pending)
    return True


def _hear_about_what_was_done(exchange: Exchange, text: str) -> bool:
    """ "Undo that" and "do that again"."""
    it, done = exchange.state.it, exchange.state.finished
    moved_money = done is not None and done.intent in ("transfer", "pay_bill")
    if done and moved_money and _WANTS_IT_AGAIN.fullmatch(text):
        exchange.say(Answer("The first one has gone through, so this would be a second."))
        placing.accept(exchange, Offer(done.intent, again=True))
    elif not (done and _WANTS_IT_UNDONE.search(text)):
        return False
    elif it and "undo" in it.verbs:
        placing.begin(exchange, [follow_ups.request_for(it)])
    elif moved_money or done.intent == "replace_card":
        exchange.about(done.intent)
        exchange.say(small_talk.offer_a_person(_TOO_LATE))
    else:
        return False
    return True


def _cancels(text: str) -> bool:
    return is_cancel(text) or bool(_WANTS_NO_TRANSFER.fullmatch(text))


def _drop_everything(exchange: Exchange) -> None:
    exchange.drop_requests()
    question = "What else can I do for you?"
    exchange.say(Answer("", question=question, suggestions=small_talk.starters(exchange)))


def _with_nothing_open(exchange: Exchange, consent: str | None, text: str) -> Answer:
    last, starters = exchange.state.last_reply, small_talk.starters(exchange)
    just_done = exchange.state.last_outcome and last and not last.question
    thanks = "thank" in text.lower()
    if consent == "yes" and (thanks or not (_INSISTS.search(text) or (last and last.question))):
        exchange.about("thanks")  # "okay" and "sounds good" only acknowledge an answer
        welcome = "You're welcome." if thanks else ""
        return Answer(
            welcome, "happy", "nod", question="Is there anything else I can do?", suggestions=starters
        )
    if consent == "no" and not exchange.state.offers and (thanks or not just_done):
        exchange.about("thanks" if thanks else "goodbye")  # the answer to "How can I help?"
    exchange.about(last.intent if last else "unclear")
    if consent == "yes" and just_done:
        return Answer("That's already done, and I haven't done it again.", gesture="nod")
    if consent == "yes":
        lead = "" if last and last.question else "Nothing is waiting for a yes."
        return Answer(lead, "warm", question="What can I do for you?", suggestions=starters)
    if consent == "unsure":
        return Answer("No rush. I'm here when you're ready.", "warm", "nod", suggestions=starters)
    if consent == "no" and just_done and not thanks:
        return small_talk.offer_a_person(_TOO_LATE)
    return Answer("Okay. I'm here if you need anything.", "warm", "nod", suggestions=starters)
