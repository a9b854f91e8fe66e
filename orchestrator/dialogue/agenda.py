"""Works through what the customer has asked for, until something needs an answer from them."""

import re
from dataclasses import replace

from orchestrator.bank import BankError, BankRefused, BankUnavailable, MissingRoute, Unauthorized
from orchestrator.dialogue import (
    amending,
    confirmations,
    credentials,
    documents,
    follow_ups,
    guarding,
    handing_off,
    orders,
    sign_in,
    small_talk,
    step_up,
)
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.state import Request
from orchestrator.records.conversations import TaskEnd
from orchestrator.tasks.kit.answer import Answer, Offer
from orchestrator.tasks.kit.errand import Ask
from orchestrator.tasks.kit.task import Proposal, Task

_MOST_SUGGESTIONS = 5
_IS_FINISHED = re.compile(
    r"\b(that('?s| is| will be) (all|everything)|nothing else|all set)\b", re.IGNORECASE
)
_NAMES_NO_SUBJECT = re.compile(
    r"(\w+\W+){0,2}(is there (a|any) (fee|charge)|any fees?|(does|will) (it|that|this) cost( me)?( anything)?"
    r"|is (it|that|this) free|how long (does|will) (it|that|this) take)( for (it|that|this))?\W*",
    re.IGNORECASE,
)


async def work_through(exchange: Exchange) -> None:
    while exchange.state.agenda and not exchange.expects:
        request = exchange.state.agenda[0]
        named = exchange.intent
        exchange.about(request.intent)
        if task := exchange.services.registry.offered(exchange.tenant).get(request.intent):
            lead_in = "" if named in (None, task.name) else f"You also wanted to {task.goal}."
            just_answered = exchange.trace.ended and exchange.actions and request.made_at != exchange.now
            await _work_on(exchange, request, task, lead_in or ("Now the next one." if just_answered else ""))
        else:
            exchange.state.agenda.pop(0)
            await _converse(exchange, request)
    pending = exchange.state.pending
    if pending and not (exchange.expects == "confirmation" and exchange.state.agenda):
        exchange.void_confirmation()


async def after_sign_in(exchange: Exchange, *, ask_first: bool = False) -> None:
    """Goes on to what was first asked. `ask_first` if the one who asked may be another person."""
    state = exchange.state
    state.agenda = [request for request in state.agenda if request.intent != "sign_in"]
    offer = _offer_instead(exchange) if ask_first and await _tells_of_its_asker(exchange) else None
    thanks = f"Thanks, {name}" if (name := exchange.customer.first_name) else "Thanks"
    if state.agenda:
        exchange.say(Answer(f"{thanks}.", "warm"))
    else:
        exchange.about("sign_in")
        exchange.say(Answer(f"{thanks}, you're signed in.", "warm", "nod"))
    await orders.tell_what_is_owed(exchange)
    if offer or not (state.agenda or state.hand_off):
        exchange.say(
            offer or Answer("", question="How can I help?", suggestions=small_talk.starters(exchange))
        )
    await work_through(exchange)


async def _tells_of_its_asker(exchange: Exchange) -> bool:
    """Whether the agenda has more than plain questions, such as the balance."""
    for request in exchange.state.agenda:
        task = exchange.services.registry.tasks.get(request.intent)
        if not task or task.changes:
            return True
        try:
            errand = exchange.errand(request)
            if any([await amending.details_in(errand, task, words) for words in request.words]):
                return True
        except BankError:
            return True
    return False


def _offer_instead(exchange: Exchange) -> Answer:
    first, *others = exchange.state.agenda
    exchange.drop_requests()
    what = "the first thing that" if others else "what"
    return Answer(
        "",
        question=f"Shall I carry on with {what} was asked before you signed in?",
        offers=[Offer(first.intent, ". ".join(words.text for words in first.words))],
        suggestions=["Yes", "No"],
    )


async def _work_on(exchange: Exchange, request: Request, task: Task, lead_in: str) -> None:
    if task.needs_sign_in and not exchange.state.customer:
        again = exchange.state.signing_in and not lead_in
        credentials.ask(exchange, "" if again else f"To {task.goal}, I need to sign you in first.")
        return
    follow_ups.link_to_the_last(exchange, request)
    resumed = bool(request.asked and exchange.answers)
    request.asked, request.part, request.choices = None, None, []
    try:
        await _run(exchange, request, task, lead_in)
    except Ask as ask:
        await _ask(exchange, request, ask, lead_in, resumed)
    except (BankUnavailable, BankRefused) as error:
        _give_up(exchange, request, error)
    except Unauthorized:
        await start_over(exchange)


async def _run(exchange: Exchange, request: Request, task: Task, lead_in: str) -> None:
    if task.needs_sign_in and not step_up.may_run(exchange, task):
        await step_up.ask_before_running(exchange, task, lead_in)
        return
    with exchange.timed("task"):
        result = await task.run(exchange.errand(request))
    if isinstance(result, Task):
        request.intent = result.name
        exchange.intent = result.name if exchange.intent == task.name else exchange.intent
    elif not isinstance(result, Proposal):
        await _finish(exchange, task, result)
    elif clearance := await step_up.clear(exchange, task, result, lead_in):
        unsettled = "Your earlier request may still go through." if exchange.state.unsettled else ""
        preface = " ".join(
            filter(None, [lead_in, unsettled, guarding.caution(exchange, result), result.preface])
        )
        confirmations.propose(exchange, task.name, replace(result, preface=preface), clearance)


async def _ask(exchange: Exchange, request: Request, ask: Ask, lead_in: str, resumed: bool) -> None:
    """A problem is told once, unless the customer has run into it again."""
    request.asked, request.part, request.choices = ask.detail.name, ask.part, list(ask.choices)
    told, request.problem = ask.problem and ask.problem == request.problem, ask.problem
    if resumed:
        exchange.say(Answer(lead_in))
    elif told and await exchange.errand(request).read(ask.detail, request.words[-1]) is None:
        exchange.say(Answer("Got it.", gesture="nod"))
    else:
        text = f"{lead_in} {ask.problem}".strip()
        exchange.say(Answer(text, "concerned" if ask.problem else "neutral", "tilt", cards=ask.cards))
    exchange.ask(ask.question, ask.detail.name, [choice.label for choice in ask.choices][:_MOST_SUGGESTIONS])


async def _finish(exchange: Exchange, task: Task, answer: Answer) -> None:
    exchange.state.finished = exchange.state.agenda.pop(0)
    exchange.trace.ended.append(TaskEnd(task.name, "completed"))
    exchange.say(answer)
    if task.name == "human":
        exchange.drop_requests()
        await handing_off.ask_for_a_person(exchange)


def _give_up(exchange: Exchange, request: Request, error: BankUnavailable | BankRefused) -> None:
    exchange.trace.ended.append(TaskEnd(request.intent, "failed"))
    changed_something = exchange.actions or exchange.state.last_outcome or exchange.state.unsettled
    exchange.state.finished, exchange.state.last_outcome = request, None
    del exchange.state.agenda[0]
    if isinstance(error, BankRefused):
        missing = isinstance(error, MissingRoute)
        exchange.say(small_talk.offer_a_person(str(error)) if missing else Answer(str(error), "apologetic"))
        return
    # Whatever else is waiting needs the bank too.
    exchange.drop_requests()
    goal = exchange.services.registry.tasks[request.intent].goal
    undone = f"{goal}." if changed_something else "do that. Nothing was changed."
    text = f"I can't reach the bank right now, so I couldn't {undone}"
    offer = Offer(request.intent, again=True)
    exchange.say(
        Answer(text, "apologetic", question="Shall I try again?", offers=[offer], suggestions=["Yes"])
    )


async def start_over(exchange: Exchange) -> None:
    """The bank no longer takes the token. Only a request that was made just now outlives the sign-in."""
    made_now = [request for request in exchange.state.agenda if request.made_at == exchange.now]
    await exchange.end_conversation("sign_in_lapsed", with_this_turn=True)
    exchange.state.agenda = [Request(intent=request.intent, words=request.words[-1:]) for request in made_now]
    exchange.say(Answer("Your sign-in has lapsed.", "apologetic"))


async def _converse(exchange: Exchange, request: Request) -> None:
    text = request.words[-1].text if request.words else ""
    if request.intent == "question":
        waiting = exchange.state.agenda and exchange.services.registry.tasks.get(
            exchange.state.agenda[0].intent
        )
        if waiting and _NAMES_NO_SUBJECT.fullmatch(text):
            text = f"{text.rstrip('?. ')} to {waiting.goal}?"
        exchange.say(await documents.answer(exchange, text))
    elif request.intent == "sign_out":
        await sign_in.sign_out(exchange)
    elif request.intent == "sign_in" and not exchange.state.customer:
        if not exchange.state.agenda:
            credentials.ask(exchange, "Let's sign you in.")
    elif request.intent == "thanks" and _IS_FINISHED.search(text) and not exchange.state.agenda:
        exchange.say(Answer("You're welcome. Take care.", "happy", "nod"))
    else:
        exchange.say(small_talk.answer(exchange, request.intent))
