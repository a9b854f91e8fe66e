"""Step-up authentication: what the online code alone may do, and how much a customer may send in a day."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from decimal import ROUND_DOWN, Decimal

from orchestrator.dialogue.events import Asked, Event, Finished
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.handlers import one_time_codes
from orchestrator.dialogue.waiting import Clearance, ForConsent, ForSignOn
from orchestrator.records.actions import ActionRecords, DailyLimits, Sent
from orchestrator.tasks.kit.answer import Answer, offer_a_person
from orchestrator.tasks.kit.task import DeskOrder, Proposal, StepUp, Task


def may_run(exchange: Exchange, task: Task) -> bool:
    """Whether the task may so much as read. A change is cleared once it is proposed."""
    needs_code = _trait(exchange, task) == "always" and not is_proven(exchange)
    return not (needs_code or _lacks_fresh_sign_on(exchange, task))


async def ask_before_running(exchange: Exchange, task: Task, lead_in: str) -> Sequence[Event]:
    if _lacks_fresh_sign_on(exchange, task):
        return [_ask_for_fresh_sign_on(exchange)]
    return await one_time_codes.ask(exchange, lead_in)


async def clear(
    exchange: Exchange, task: Task, proposal: Proposal, lead_in: str
) -> Clearance | Sequence[Event]:
    """Or else what stands in the way of its read-back."""
    rules = exchange.tenant.step_up
    if isinstance(proposal.order, DeskOrder) and not task.needs_sign_in:
        return Clearance()
    if not (like := exchange.tasks.get(proposal.counts_as or task.name)):
        return [Finished(offer_a_person("I can't do that here."), "failed")]
    if not may_run(exchange, like):
        return await ask_before_running(exchange, like, lead_in)
    if _lacks_fresh_sign_on(exchange, task, proposal.amount):
        return [_ask_for_fresh_sign_on(exchange)]
    currency = proposal.currency or exchange.customer.currency
    rate = exchange.tenant.limits.exchange_rates.get(currency, Decimal(1))
    outflow = Decimal(0) if proposal.between_own_accounts else (proposal.amount or 0) * rate
    sent = await _sent_today(exchange) if outflow else Sent()
    if outflow > (left := exchange.tenant.limits.daily_ceiling - sent.in_all):
        return [_refuse_over_the_limit(exchange, max(left, Decimal(0)) / rate, currency)]
    trait = _trait(exchange, task)
    unproven = trait != "never" and not is_proven(exchange)
    if unproven and (
        (trait == "to_change" and not proposal.harmless)
        or sent.on_code_alone + outflow > rules.allowance
        or (outflow and proposal.repeats and rules.repeating_payments)
    ):
        return await one_time_codes.ask(exchange, lead_in)
    return Clearance(sent_to_others=outflow, on_code_alone=unproven)


def still_clear(exchange: Exchange, read_back: ForConsent) -> bool:
    """At the yes. A check that held at the read-back isn't asked for again, and the totals come next."""
    task = exchange.tasks.get(read_back.task)
    return bool(task and read_back.clearance and not _lacks_fresh_sign_on(exchange, task, read_back.amount))


def daily_limits(exchange: Exchange, clearance: Clearance) -> DailyLimits:
    allowance = exchange.tenant.step_up.allowance if clearance.on_code_alone else None
    return DailyLimits(_start_of_today(exchange), exchange.tenant.limits.daily_ceiling, allowance)


def _trait(exchange: Exchange, task: Task) -> StepUp:
    """The task's own, unless the tenant says otherwise."""
    rules = exchange.tenant.step_up
    if not rules.enabled or task.name in rules.waived_for:
        return "never"
    return "always" if task.is_among(rules.required_for) else task.step_up


def is_proven(exchange: Exchange) -> bool:
    if not (customer := exchange.state.customer):
        return False
    passed = _is_within(exchange, customer.passed_code_at, exchange.tenant.step_up.minutes)
    return passed or _signed_on_lately(exchange)


def _lacks_fresh_sign_on(exchange: Exchange, task: Task, amount: Decimal | None = None) -> bool:
    """For what the tenant won't leave even to a one-time code."""
    rules, threshold = exchange.tenant.sign_in, exchange.tenant.sign_in.fresh_sign_on_above
    large = amount is not None and threshold is not None and amount > threshold
    return (task.is_among(rules.fresh_sign_on_for) or large) and not _signed_on_lately(exchange)


def _signed_on_lately(exchange: Exchange) -> bool:
    return _is_within(exchange, exchange.customer.signed_on_at, exchange.tenant.sign_in.fresh_minutes)


def _is_within(exchange: Exchange, moment: datetime | None, minutes: float) -> bool:
    return moment is not None and exchange.now - moment <= timedelta(minutes=minutes)


def _ask_for_fresh_sign_on(exchange: Exchange) -> Event:
    if not exchange.tenant.sign_in.single_sign_on:
        text = "To keep your account safe, I can't do that with an online code alone."
        return Finished(offer_a_person(text), "failed")
    question = "To keep your account safe, that needs a fresh sign-in on the bank's site. Then I'll go on."
    return Asked(ForSignOn(fresh=True), Answer("", question=question, suggestions=["Cancel"]))


def _refuse_over_the_limit(exchange: Exchange, left: Decimal, currency: str) -> Event:
    most = exchange.wording.money(left.quantize(Decimal("0.01"), ROUND_DOWN), currency)
    room = f"I can send others only {most} more today" if left else "I can send others nothing more today"
    return Finished(offer_a_person(f"That's over the daily limit: {room}."), "failed")


async def _sent_today(exchange: Exchange) -> Sent:
    async with exchange.transaction() as connection:
        records = ActionRecords(connection, exchange.services.stores.vault)
        return await records.sent_since(exchange.customer.pseudonym, _start_of_today(exchange))


def _start_of_today(exchange: Exchange) -> datetime:
    return datetime.combine(exchange.wording.today, time.min, exchange.tenant.time_zone)
