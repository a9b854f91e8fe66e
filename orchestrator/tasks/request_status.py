from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from core.sessions import ContactKind
from core.tickets import Desk, Ticket
from orchestrator.tasks.dispute import dispute_standing
from orchestrator.tasks.kit.answer import Answer, Offer, Referent, offer_a_person, table
from orchestrator.tasks.kit.errand import Ask, Choice, Detail, Doubt, Errand, Hearing, marked
from orchestrator.tasks.kit.holdings import Holdings
from orchestrator.tasks.kit.staff_news import (
    CALLBACK_NAMES,
    contact_news,
    no_contact_request,
    reference_from_staff,
)
from orchestrator.tasks.kit.task import DeskOrder, Proposal, task
from orchestrator.tasks.kit.wording import Wording, capitalized, counted, uncapitalized
from orchestrator.understanding.digits import read_digit_groups

_DIGITS = 7
_MOST_SPOKEN = 2


def has_a_reference(text: str) -> bool:
    written = (word.strip(".,?!#()").upper().replace("-", "") for word in text.split())
    return any(word[:1] == "R" and word[1:].isdecimal() and len(word) == _DIGITS + 1 for word in written)


async def _read_reference(heard: Hearing[str]) -> str | Doubt | None:
    """Its digits, since a spoken letter is often lost."""
    groups = read_digit_groups(heard.text)
    if found := [each for each in groups if len(each) == _DIGITS]:
        return found[-1]
    return Doubt("A reference is the letter R and seven digits.") if heard.asked and groups else None


REFERENCE = Detail(
    "reference", "The request's reference", "What's its reference?", _read_reference, unmistakable=True
)
WITHDRAW = marked("action", "'cancel' to withdraw it", "Shall I withdraw it?", {"cancel": True})


@task("check on a request", [REFERENCE, WITHDRAW], needs_sign_in=False, step_up="never", nouns=["withdrawal"])
async def request_status(errand: Errand) -> Answer | Proposal:
    """Tells how a request that was passed on to the bank's staff stands, or withdraws it."""
    say, own, digits = errand.say, await errand.desk.own(), await errand.get(REFERENCE)
    asked = await errand.meaning(errand.words[0])
    if not digits and asked.intent in CALLBACK_NAMES:
        return await _contact_requests(errand, asked.intent)
    withdraws = asked.act == "refuse" or asked.intent == "never_mind" or bool(await errand.get(WITHDRAW))
    if digits:
        tickets = [found] if (found := await errand.desk.find(f"R-{digits}")) else []
    else:
        is_named = asked.intent in say.tenant.service_requests
        tickets = [each for each in own if each.name == asked.intent or not is_named]
    is_any = asked.intent not in say.tenant.service_requests
    still_open = [each for each in tickets if each.status == "open"]
    if not (withdraws and still_open):
        if is_any and not digits and (answer := await _with_other_news(errand, tickets)):
            return answer
        return _overview(tickets, say) if tickets else await _not_found(errand, digits, is_any=is_any)
    if len(still_open) > 1:
        options = [Choice(f"{each.title}, {each.reference}", each.reference) for each in still_open]
        raise Ask(REFERENCE, "Which one should I withdraw?", options)
    [ticket] = still_open
    if ticket.reference not in [each.reference for each in own]:
        return offer_a_person("I can withdraw it only in the conversation that made it.")
    return Proposal(
        f"Withdraw {_named(ticket)}",
        {"Request": ticket.title, "Reference": ticket.reference},
        Withdrawal(reference=ticket.reference),
        ("withdraw", "cancel"),
        cancels=True,
    )


def to_withdraw(ticket: Ticket) -> Referent:
    picks = ((WITHDRAW.name, "cancel"), (REFERENCE.name, ticket.reference))
    return Referent(("cancel", "withdraw"), Offer(request_status.name, picks=picks))


async def _contact_requests(errand: Errand, kind: ContactKind) -> Answer:
    """People call either kind by the other's name, so with none of this kind the other is told of."""
    found = await errand.desk.contact_requests()
    if not found:
        return no_contact_request(kind, is_signed_in=errand.bank.is_signed_in)
    return contact_news([each for each in found if each.kind == kind] or found, errand.say)


async def _with_other_news(errand: Errand, tickets: Sequence[Ticket]) -> Answer | None:
    """ "My request" or "my case" may also be a call back, a dispute, or what a person opened in the chat."""
    quoted = reference_from_staff(await errand.desk.staff_messages())
    contacts = await errand.desk.contact_requests()
    contacts = [each for each in contacts if each.status == "open" or not (tickets or quoted)]
    if not (quoted or contacts):
        return None
    news = contact_news(contacts, errand.say)
    main = _overview(tickets, errand.say) if tickets else news
    has_disputes = errand.bank.is_signed_in and not tickets
    disputes = await errand.bank.if_any(Holdings.disputes) if has_disputes else []
    told = [
        quoted and f"{quoted} Only a person can tell you more about that.",
        main.text if tickets else "",
        *(dispute_standing(each, errand.say) for each in disputes),
        news.text,
    ]
    return replace(main, text=" ".join(filter(None, told)), it=None)


async def _not_found(errand: Errand, digits: str | None, *, is_any: bool) -> Answer:
    """To a customer a dispute is a case with a reference too."""
    if not errand.bank.is_signed_in:
        if not digits:
            question = "What's its reference? If you made it while signed in, you can sign in instead."
            raise Ask(REFERENCE, question, problem="I see no such request in this conversation.")
        text = "I can't find that reference. If you made the request while signed in, please sign in first."
        return Answer(text, "apologetic", suggestions=["Sign in", "Talk to a person"])
    disputes = await errand.bank.if_any(Holdings.disputes) if is_any else []
    if disputes := [each for each in disputes if each.reference.endswith(digits or "")]:
        return Answer(" ".join(dispute_standing(each, errand.say) for each in disputes))
    lack = "no request with that reference" if digits else "no request" if is_any else "no such request"
    return offer_a_person(f"I see {lack} that was made through me, and I can't see those made elsewhere.")


def _overview(tickets: Sequence[Ticket], say: Wording) -> Answer:
    latest = " ".join(_standing(each, say) for each in tickets[:_MOST_SPOKEN])
    answer = Answer(latest, it=to_withdraw(tickets[0]) if len(tickets) == 1 else None)
    if len(tickets) <= _MOST_SPOKEN:
        return answer
    rows = [
        [each.title, each.reference, say.day(say.day_of(each.created_at)), capitalized(each.status)]
        for each in tickets
    ]
    card = table("Your requests", ["Request", "Reference", "Made", "Status"], rows)
    return replace(answer, text=f"You've made {counted(len(tickets), 'request')}. {latest}", cards=[card])


def _standing(ticket: Ticket, say: Wording) -> str:
    name, when = capitalized(_named(ticket)), say.when(say.day_of(ticket.closed_at or ticket.created_at))
    if ticket.status == "open":
        return f"{name} was passed on {when.removeprefix('on ')}, and is still waiting for our staff."
    if ticket.status == "withdrawn":
        return f"{name} was withdrawn {when}."
    note = f"They wrote: “{ticket.note}”" if ticket.note else "I can't see what they did, but a person can."
    return f"{name} was closed by our staff {when}. {note}"


def _named(ticket: Ticket) -> str:
    return f"your request {ticket.reference} to {uncapitalized(ticket.title)}"


class Withdrawal(DeskOrder, kind="ticket.withdraw", frozen=True):
    reference: str

    async def hand_in(self, desk: Desk, key: UUID) -> Ticket:
        return await desk.withdraw(self.reference)

    def shortfall(self, receipt: Ticket) -> str:
        return "" if receipt.status == "withdrawn" else "Our staff had closed that request already."

    def report(self, receipt: Ticket, say: Wording) -> Answer:
        return Answer(f"I've withdrawn {_named(receipt)}.", "warm", "nod")
