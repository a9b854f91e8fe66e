"""Requests that lean on the one before: "and savings?", "unfreeze it", "the second one"."""

import re

from orchestrator.dialogue.amending import details_in
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.state import Request
from orchestrator.dialogue.utterance import POINTS_BACK, Utterance
from orchestrator.tasks.kit.answer import Referent
from orchestrator.tasks.kit.errand import Words
from orchestrator.understanding.counts import read_position
from orchestrator.understanding.requests import is_follow_up
from orchestrator.understanding.words import bare
from rag import follow_ups as document_follow_ups

_BARE_DETAIL_WORDS = 3
_DISOWNS_IT = re.compile(
    r"(?:(?:but|no|wait|hey|what) )*(?:i (?:already )?cancell?ed (?:that|it)\b"
    r"|(?:that|it) (?:wasnt me|isnt mine)$|thats not (?:me|mine)$"
    r"|i (?:didnt|never) (?:make|made|buy|bought) (?:that|it)$)"
)
_AFTERWARDS = re.compile(r"\b(new|now|left|leaves?|remain\w*|updated|after that)\b", re.IGNORECASE)


async def follow_up(exchange: Exchange, said: Utterance) -> Request | None:
    return (
        await _chosen_guess(exchange, said)
        or _further_question(exchange, said)
        or await _again(exchange, said)
    )


def about_it(exchange: Exchange, text: str) -> Request | None:
    """ "Dispute it" and "cancel that", of the very thing that the last answer named."""
    it = exchange.state.it
    if it and it.intent == "dispute" and not exchange.state.agenda and _DISOWNS_IT.match(bare(text)):
        request = request_for(it)
        request.add(Words(text=text, only=("reason",)))
        return request
    if (
        not (it and it.verbs)
        or exchange.state.agenda
        or re.search(r"\b(don'?t|not|how|if)\b", text, re.IGNORECASE)
    ):
        return None
    if not re.search(
        rf"\b({'|'.join(it.verbs)}) (it|that|this)( one| charge| payment)?\W*(please|for me|$)", text, re.I
    ):
        return None
    return request_for(it)


def request_for(it: Referent) -> Request:
    words = [Words(text=value, asked=name, only=(name,), picked=True) for name, value in it.details.items()]
    return Request(intent=it.intent, words=words)


def new_request(exchange: Exchange, said: Utterance) -> Request:
    """One that points back takes over the details that its task shares with the one before."""
    state, it = exchange.state, exchange.state.it
    request = Request(intent=said.intent)
    earlier = state.agenda[0] if state.agenda else state.finished
    if it and not it.verbs and it.intent == said.intent and _AFTERWARDS.search(said.text):
        request = request_for(it)
    elif earlier and said.points_back:
        request.add(*_shared_words(exchange, earlier, said.intent))
    request.add(said.words)
    return request


def link_to_the_last(exchange: Exchange, request: Request) -> None:
    """In "freeze my debit card and replace it", "it" is known only once the first request is done."""
    last = exchange.state.finished
    in_one_breath = (
        last and last.made_at and last.made_at == request.made_at and last.intent != request.intent
    )
    if last and in_one_breath and len(request.words) == 1 and POINTS_BACK.search(request.words[0].text):
        request.words[:0] = _shared_words(exchange, last, request.intent)


def _shared_words(exchange: Exchange, earlier: Request, intent: str) -> list[Words]:
    tasks = exchange.services.registry.tasks
    if earlier.intent not in tasks or intent not in tasks:
        return []
    before, now = ({detail.name for detail in tasks[name].details} for name in (earlier.intent, intent))
    shared = []
    for words in earlier.words:
        only = before & now & set(before if words.only is None else words.only)
        shared.append(words.model_copy(update={"only": tuple(sorted(only))}))
    return shared


async def _chosen_guess(exchange: Exchange, said: Utterance) -> Request | None:
    """The answer to "Would you like to do this or that?" starts it with the words that were unclear."""
    guesses = [offer for offer in exchange.state.offers if offer.words]
    if len(guesses) > 1 and (position := read_position(said.text, len(guesses))) is not None:
        return Request(intent=guesses[position].intent, words=[Words(text=guesses[position].words)])
    for guess in guesses:
        request = Request(intent=guess.intent, words=[Words(text=guess.words), said.words])
        if guess.intent == said.intent != "question":
            return request
        task = exchange.services.registry.offered(exchange.tenant).get(guess.intent)
        may_add_to_it = len(guesses) == 1 and exchange.state.customer and said.is_brief_detail
        if task and may_add_to_it and await details_in(exchange.errand(request), task, said.words):
            return request
    return None


def _further_question(exchange: Exchange, said: Utterance) -> Request | None:
    state = exchange.state
    if not state.last_question or state.finished or not document_follow_ups.is_follow_up(said.text):
        return None
    if said.intent in ("question", "unclear") or (is_follow_up(said.text) and said.asks_nothing):
        return Request(intent="question", words=[said.words])
    return None


async def _again(exchange: Exchange, said: Utterance) -> Request | None:
    """The last task once more, with a detail changed."""
    last = exchange.state.finished
    task = last and exchange.services.registry.offered(exchange.tenant).get(last.intent)
    if not (last and task and exchange.state.customer):
        return None
    just_declined = exchange.state.last_reply and exchange.state.last_reply.id == last.declined_in
    if (
        just_declined
        and not is_follow_up(said.text)
        and (said.is_brief_detail or (said.corrects and said.asks_nothing))
    ):
        corrected = Request(intent=task.name, words=list(last.words), steps=list(last.steps))
        if await details_in(exchange.errand(corrected), task, said.words):
            corrected.add(said.words)
            return corrected
    marked = is_follow_up(said.text) or (said.corrects and not task.changes)
    if marked:
        leans = said.asks_nothing or said.intent in (task.name, "unclear")
    else:
        short = said.intent == "unclear" or len(said.text.split()) <= _BARE_DETAIL_WORDS
        leans = ((short and said.is_brief_detail) or said.is_unplaced) and not task.changes
    # The details of a change are never carried into another: "and twenty to Sam" stands by itself.
    request = Request(intent=task.name, words=[] if task.changes else list(last.words))
    if not leans or not await details_in(exchange.errand(request), task, said.words):
        return None
    request.add(said.words)
    return request
