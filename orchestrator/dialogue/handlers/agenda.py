"""Works on the request in hand, and returns what came of it."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import uuid4

from core.replies import Confirmation
from orchestrator.bank import BankError, BankRefused, BankUnavailable, MissingRoute, Unauthorized
from orchestrator.dialogue import events as e
from orchestrator.dialogue.context import HUMAN, QUESTION, SIGN_OUT
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.handlers import callback, documents, hand_off, step_up
from orchestrator.dialogue.waiting import Clearance, ForConsent, ForSlot, Request
from orchestrator.records.actions import StoredOrder
from orchestrator.tasks import referrals
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.errand import Ask, Words
from orchestrator.tasks.kit.task import Proposal, Task

_MOST_SUGGESTIONS = 5
_NO_ANSWER = "Sorry, I found no answer in that."
_NO_CHANGE = "I heard no change in that, so say no if this isn't what you want."
_CAUTIONS = {
    "warned": "Remember that what you described sounded like a scam. If this is part of it, say no.",
    "possible": "If this was asked for out of the blue or in a hurry, check first that it isn't a scam.",
}


async def work(exchange: Exchange) -> Sequence[e.Event]:
    if not exchange.state.agenda:
        return [e.Drained()]
    request, named = exchange.state.agenda[0], exchange.intent
    exchange.about(request.intent)
    if request.intent == QUESTION:
        return [await documents.answer(exchange, request.words[-1])]
    if request.callback:
        return [await callback.arrange(exchange, request.callback)]
    if request.intent == SIGN_OUT:
        return [e.SignedOut("asked")]
    if not (task := exchange.tasks.get(request.intent)):
        lacked = exchange.services.registry.available(exchange.tenant.id).get(request.intent)
        return [await _refer(exchange, request, referrals.not_offered(lacked, exchange.tenant))]

    lead_in = "" if named in (None, task.name) else f"You also wanted to {task.goal}."
    if not lead_in and exchange.trace.ended and exchange.actions and request.made_in != exchange.reply_id:
        lead_in = "Now the next one."
    if task.needs_sign_in and not exchange.state.customer:
        again = exchange.state.signing_in and not (lead_in or request.made_in == exchange.reply_id)
        return [e.NeedsSignIn("" if again else f"To {task.goal}, I need to sign you in first.")]
    try:
        return await _run(exchange, request, task, lead_in)
    except Ask as ask:
        return [await _ask(exchange, request, task, ask, lead_in)]
    except MissingRoute as missing:
        return [await _refer(exchange, request, str(missing))]
    except BankRefused as refusal:
        return [e.Finished(Answer(str(refusal), "apologetic"), "failed")]
    except BankUnavailable:
        return [e.BankDown()]
    except Unauthorized:
        return [e.SignedOut("token_lapsed")]


async def tells_of_its_asker(exchange: Exchange) -> bool:
    """Whether the agenda has more than plain questions, such as the balance."""
    for request in exchange.state.agenda:
        task, errand = exchange.tasks.get(request.intent), exchange.errand(request)
        if not task or request.callback or task.changes:
            return True
        try:
            if any([await errand.slots_in(task.details, each) for each in request.words]):
                return True
        except BankError:
            return True
    return False


async def _refer(exchange: Exchange, request: Request, why: str) -> e.Finished:
    words = request.words[0] if request.words else Words(text="")
    return replace(await documents.answer(exchange, words, Answer(why, "apologetic")), outcome="failed")


async def _run(exchange: Exchange, request: Request, task: Task, lead_in: str) -> Sequence[e.Event]:
    if task.needs_sign_in and not step_up.may_run(exchange, task):
        return await step_up.ask_before_running(exchange, task, lead_in)
    with exchange.timed("task"):
        result = await task.run(exchange.errand(request))
    if isinstance(result, Task):
        exchange.intent = result.name if exchange.intent == task.name else exchange.intent
        return [e.Delegated(result.name)]
    if isinstance(result, Answer):
        if result.look_up:
            return [await documents.answer(exchange, Words(text=result.look_up), result)]
        return (
            await hand_off.ask_for_a_person(exchange, result) if task.name == HUMAN else [e.Finished(result)]
        )
    cleared = await step_up.clear(exchange, task, result, lead_in)
    return [_propose(exchange, task, result, cleared, lead_in)] if isinstance(cleared, Clearance) else cleared


def _propose(
    exchange: Exchange, task: Task, proposal: Proposal, clearance: Clearance, lead_in: str
) -> e.Proposed:
    state, now = exchange.state, exchange.services.clock()
    fields = proposal.order.model_dump(mode="json")
    order = StoredOrder(summary=proposal.summary, kind=proposal.order.stored_kind, fields=fields)
    confirmation = Confirmation(
        id=str(uuid4()), summary=proposal.summary, details=proposal.details, expires_at=now
    )
    read_back = ForConsent(
        *(confirmation, task.name, order, now, clearance, proposal.amount, proposal.step),
        verbs=tuple(proposal.verbs),
        cancels=proposal.cancels,
        ends=proposal.ends,
        timing=proposal.timing,
    )
    warnings = [
        "Your earlier request may still go through." if any(each.is_open for each in state.changes) else "",
        # A customer who has been coached may ask again without the telltale words.
        _CAUTIONS[state.scam] if state.scam and proposal.amount is not None else "",
    ]
    preface = " ".join(filter(None, [lead_in, *warnings, proposal.preface]))
    is_the_same = isinstance(state.awaited, ForConsent) and state.awaited.order == order
    if is_the_same and not exchange.answers and state.last_reply and preface in state.last_reply.text:
        preface = f"{_NO_CHANGE} {preface}".strip()
    digest = exchange.services.stores.vault.digest("order", order.model_dump_json())
    return e.Proposed(read_back, preface, digest)


async def _ask(exchange: Exchange, request: Request, task: Task, ask: Ask, lead_in: str) -> e.Asked:
    """A problem is told once, unless the customer has run into it again."""
    is_told = request.asked == (ask.detail.name, ask.problem)
    errand = exchange.errand(request)
    if is_told and exchange.answers:
        lead = Answer(lead_in)
    elif is_told and not (ask.problem and await errand.read(ask.detail, request.words[-1]) is not None):
        lead = Answer("Got it." if await errand.has_news(task.details) else _NO_ANSWER, cards=ask.cards)
    else:
        text = f"{lead_in} {ask.problem or ask.opening}".strip()
        lead = Answer(text, "concerned" if ask.problem else "neutral", "tilt", cards=ask.cards)
    labels = [choice.label for choice in ask.choices][:_MOST_SUGGESTIONS]
    question = replace(lead, question=ask.question, suggestions=labels)
    return e.Asked(ForSlot(ask.detail.name, ask.part, tuple(ask.choices)), question, ask.problem)
