"""Makes a task of each service request in a tenant's file."""

from dataclasses import replace
from functools import partial
from uuid import UUID

from core.redaction import redact_secrets
from core.replies import LinkCard, NoticeCard
from core.service_requests import ServiceRequest
from core.tenants import Tenant
from core.tickets import Desk, NewTicket, Ticket
from orchestrator.tasks.kit.answer import Answer, offer_a_person
from orchestrator.tasks.kit.errand import Ask, Errand
from orchestrator.tasks.kit.forms import VISITORS_QUESTIONS, FormField, questions_of
from orchestrator.tasks.kit.task import DeskOrder, Proposal, Task
from orchestrator.tasks.kit.wording import Wording, capitalized
from orchestrator.tasks.referrals import HARD_MATTERS
from orchestrator.tasks.request_status import request_status, to_withdraw

_LONGEST_SPOKEN = 120


def task_of(name: str, request: ServiceRequest, tenant: Tenant, replaced: Task | None) -> Task:
    """Nothing tells what a bank's own request is about, so it gets no smile unless the file says so."""
    is_serious = name in HARD_MATTERS or (replaced is not None and replaced.mood == "serious")
    mood = request.mood or ("serious" if is_serious else "plain")
    if request.goes_to != "queue":
        return Task(
            name, request.goal, request.goal, partial(_refer, request), (), False, False, (), mood=mood
        )
    questions = questions_of(request.fields)
    is_guarded = name in (*tenant.step_up.required_for, *tenant.sign_in.fresh_sign_on_for)
    return Task(
        name,
        f"Passes a request to {request.goal} on to the bank's staff.",
        request.goal,
        partial(_take, name, request, questions),
        [each.detail for each in (*questions, *VISITORS_QUESTIONS)],
        changes=True,
        needs_sign_in=request.sign_in or is_guarded,
        examples=(),
        step_up="to_change" if request.one_time_code else "never",
        nouns=("request",),
        looked_up_by=request_status.name,
        withdrawn_by=request_status.name,
        passes_on=True,
        mood=mood,
    )


async def _refer(request: ServiceRequest, errand: Errand) -> Answer:
    terms = f" {request.terms}" if request.terms else ""
    if request.goes_to == "person":
        answer = offer_a_person(f"A person at {errand.say.tenant.name} can help you {request.goal}.{terms}")
        return replace(answer, emotion="warm", public=True)
    return Answer(
        f"You can {request.goal} on the bank's site. I've put the link on your screen.{terms}",
        "warm",
        cards=[LinkCard(title=capitalized(request.goal), url=request.goes_to)],
        suggestions=["Talk to a person"],
        public=True,
    )


async def _take(name: str, request: ServiceRequest, questions: list[FormField], errand: Errand) -> Proposal:
    is_visitor = not errand.bank.is_signed_in
    asked = [
        *questions,
        *[each for each in VISITORS_QUESTIONS if is_visitor or await errand.known(each.detail)],
    ]
    earlier = [each for each in await errand.desk.own() if each.name == name and each.status == "open"]
    a_second = (
        f"Your request {earlier[0].reference} is still with our staff, so this is a second."
        if earlier
        else ""
    )
    try:
        details = {each.label: await each.answer(errand) for each in asked}
    except Ask as ask:
        if len(errand.words) == 1:
            ask.opening = a_second or "I can pass that on to our staff."
        raise
    said = redact_secrets(" … ".join(each.text for each in errand.words if each.only is None))
    ticket = NewTicket(
        name=name, title=capitalized(request.goal), details=details | await _who(errand), said=said
    )
    spoken = [
        f"{label}: {value.rstrip('.?! ') if len(value) <= _LONGEST_SPOKEN else 'all that you told me'}"
        for label, value in details.items()
    ]
    return Proposal(
        ". ".join([f"Pass on your request to {request.goal}", *spoken]),
        {"Request": ticket.title} | details,
        Submission(ticket=ticket, goal=request.goal, next_step=request.next_step or ""),
        ("pass on", "send in", "put in", "submit", "file", "request", request.goal),
        " ".join(filter(None, [a_second, await _about_a_remark(errand, asked) or request.terms])),
        timing=request.next_step or "I can't tell how soon our staff will get to it.",
    )


async def _about_a_remark(errand: Errand, asked: list[FormField]) -> str:
    details, last = [each.detail for each in asked], errand.words[-1]
    is_a_remark = len(errand.words) > 1 and not (last.asked or await errand.slots_in(details, last))
    return "I'll pass that on too, in your words." * is_a_remark


async def _who(errand: Errand) -> dict[str, str]:
    """The console knows a customer only by a pseudonym, and staff must find them at the bank."""
    if not errand.bank.is_signed_in:
        return {}
    person = await errand.bank.profile() if "profile" in errand.bank.features else None
    [account, *_] = await errand.bank.aside().accounts()
    name = f"{person.first_name} {person.last_name}, " if person else ""
    return {"Signed in as": f"{name}account {account.account_number}".lstrip(", ")}


class Submission(DeskOrder, kind="ticket.file", frozen=True):
    ticket: NewTicket
    goal: str
    next_step: str

    async def hand_in(self, desk: Desk, key: UUID) -> Ticket:
        return await desk.file(key, self.ticket)

    def report(self, receipt: Ticket, say: Wording) -> Answer:
        reference, it = f"Your reference is {receipt.reference}.", to_withdraw(receipt)
        return Answer(
            f"I've passed on your request to {self.goal}. {reference} {self.next_step}".strip(),
            "warm",
            "nod",
            cards=[NoticeCard(title="Request passed on", text=f"{receipt.title}. {reference}")],
            it=it,
            undo=it.offer,
        )
