"""One turn of the conversation, from the customer's words to a finished exchange."""

import re
from collections.abc import Awaitable
from dataclasses import replace
from datetime import datetime

from orchestrator.bank import BankUnavailable, Unauthorized
from orchestrator.dialogue import (
    agenda,
    asides,
    code_spotting,
    confirmations,
    credentials,
    guarding,
    handing_off,
    masking,
    one_time_codes,
    placing,
    pronouns,
    rerouting,
    showing,
    stray_codes,
    yes_or_no,
)
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.state import Request
from orchestrator.dialogue.utterance import Utterance
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.errand import Words
from orchestrator.turn import Turn
from orchestrator.understanding.consent import read_consent
from orchestrator.understanding.digits import is_only_digits
from orchestrator.understanding.long_messages import read_ahead

_ASKS_FOR_OUTCOME = re.compile(
    r"\b(did|has|was|is) (it|that|this|(the|my) (?P<money>transfer|payment|money))( \w+)? "
    r"(go(ne)? thr(ough|u)|work|worked|sent|done|paid|arrive)|\bany (news|update)\b"
    r"|\b(when|how long) (will|does|until|till|before) (it|that|(the|my) new (one|card)) (arrive|come"
    r"|get|take)",
    re.IGNORECASE,
)


async def respond(exchange: Exchange, turn: Turn, arrived_at: datetime) -> None:
    state = exchange.state
    await read_ahead(turn.text)
    if credentials.are_given_late(exchange, turn.text):
        credentials.resume(exchange)
    exchange.said = await showing.customers_words(exchange, turn.text)
    if code := code_spotting.code_in(turn.text, state):
        # The number may have been a new amount, so a yes beside it approves nothing.
        turn = replace(turn, text=code_spotting.without_codes(turn.text, state), may_confirm=False)
    if state.lapsed:
        state.lapsed = False
        exchange.say(Answer("I signed you out after a while without activity."))
    if await handing_off.intercept(exchange, turn.text):
        return
    was_warned = state.scam_warned
    actions = await confirmations.catch_up(exchange)
    if code and (state.awaited_challenge() or is_only_digits(turn.text)):
        await _unless_lapsed(exchange, _hear_code(exchange, turn, code))
    elif actions and (read_consent(turn.text) or _ASKS_FOR_OUTCOME.search(turn.text)) and not state.pending:
        exchange.about(actions[-1].task)
        if not exchange.answers:
            exchange.say(Answer("I don't know yet: the bank still hasn't confirmed it.", "concerned"))
    elif credentials.are_given(exchange, turn.text):
        await _hear_credentials(exchange, turn.text)
        return
    elif credentials.are_forgotten(exchange, turn.text):
        credentials.pause(exchange)
    elif not (
        await guarding.intervene(exchange, turn.text)
        or await _unless_lapsed(exchange, one_time_codes.hear(exchange, turn.text))
        or await stray_codes.hear(exchange, turn.text)
        or asides.hear(exchange, turn.text)
        or await yes_or_no.hear(exchange, turn, arrived_at)
    ):
        await _hear_request(exchange, turn)
    await agenda.work_through(exchange)
    if exchange.state.signing_in and not exchange.expects:
        exchange.about("sign_in")
        credentials.ask(exchange)
    exchange.state.misses = exchange.state.misses + 1 if exchange.missed else 0
    await handing_off.escalate(exchange, scam=exchange.state.scam_warned and not was_warned)


async def _unless_lapsed(exchange: Exchange, hearing: Awaitable[bool | None]) -> bool | None:
    try:
        return await hearing
    except Unauthorized:
        await agenda.start_over(exchange)
        return True


async def _hear_code(exchange: Exchange, turn: Turn, code: str) -> None:
    """`turn` has the other words, which may tell that a caller is asking for the code."""
    state = exchange.state
    guarded = await guarding.intervene(exchange, turn.text)
    if challenge := state.awaited_challenge():
        exchange.about(state.agenda[0].intent)
        await one_time_codes.check(exchange, challenge, code)
    elif not guarded:
        one_time_codes.decline(exchange)
    if not (guarded or exchange.expects) and (masking.is_request(turn.text) or not exchange.answers):
        await _hear_request(exchange, turn)


async def _hear_credentials(exchange: Exchange, text: str) -> None:
    state = exchange.state
    if not state.agenda and (request := masking.request_beside_credentials(text)):
        route = await exchange.services.router.route(request, exchange.tenant)
        task = exchange.services.registry.tasks.get(route.intent)
        if task and task.needs_sign_in and task.name != "profile":
            state.agenda = [Request(intent=task.name, words=[Words(text=request)])]
    exchange.about(state.agenda[0].intent if state.agenda else "sign_in")
    await credentials.hear(exchange, text)
    if exchange.state.customer:
        await agenda.after_sign_in(exchange)


def _hear_about_the_outcome(exchange: Exchange, text: str) -> bool:
    state, asked = exchange.state, _ASKS_FOR_OUTCOME.search(text)
    if not (asked and state.last_reply):
        return False
    if asked["money"] and state.finished and state.finished.intent not in ("transfer", "pay_bill"):
        return False
    if state.finished and state.finished.called_off and not (state.agenda or state.finished.steps):
        exchange.about(state.finished.intent)
        before = f"Before it: {state.last_outcome.removeprefix('Done. ')}" if state.last_outcome else ""
        exchange.say(Answer(f"You called the last request off, so I didn't carry it out. {before}".strip()))
        return True
    if not state.last_outcome:
        return False
    exchange.about(state.last_reply.intent)
    outcome = state.last_outcome.removeprefix("Done. ")
    if state.agenda:
        exchange.say(Answer(f"{outcome} The next one isn't done yet."))
    else:
        lead = "It" if re.search(r"\b(when|how long)\b", text, re.IGNORECASE) else "Yes, it"
        exchange.say(Answer(f"{lead} went through. {outcome}", "warm", "nod"))
    return True


async def _hear_request(exchange: Exchange, turn: Turn) -> None:
    state = exchange.state
    if _hear_about_the_outcome(exchange, turn.text):
        return
    text = pronouns.spelled_out(state, turn.text)
    with exchange.timed("route"):
        routed = await exchange.services.router.route_all(text, exchange.tenant)
    parts = [Utterance(part, route, turn.spoken) for part, route in rerouting.reroute(state, text, routed)]
    exchange.trace.confidence = round(parts[0].route.confidence, 3)
    if parts[0].intent == "repeat":
        exchange.about("repeat")
        asides.repeat(exchange)
        return
    try:
        await placing.place(exchange, parts)
    except (Unauthorized, BankUnavailable) as error:
        # The words could not be checked against the customer's accounts, but may not need the bank at all.
        exchange.drop_requests()
        if isinstance(error, Unauthorized):
            await agenda.start_over(exchange)
        if parts[0].intent != "unclear":
            placing.begin(exchange, [Request(intent=parts[0].intent, words=[parts[0].words])])
        elif isinstance(error, BankUnavailable):
            exchange.say(Answer("I can't reach the bank right now. Please try again soon.", "apologetic"))
