from datetime import datetime, timedelta

from core import bank_api
from core.bank_api import ReplacementReason
from core.replies import NoticeCard
from orchestrator.bank import CustomerBank
from orchestrator.tasks.change_address import AddressChange
from orchestrator.tasks.freeze_card import left_as_it_is, propose_freezing
from orchestrator.tasks.kit.answer import Answer, Offer
from orchestrator.tasks.kit.details import CARDS, FOUND, cards_meant
from orchestrator.tasks.kit.errand import Errand, marked
from orchestrator.tasks.kit.task import Order, Proposal, task
from orchestrator.tasks.kit.wording import Wording, address_line, capitalized, card_name, counted
from orchestrator.understanding.labels import Mark

ELSEWHERE = marked("delivery", "'another address', if so", "Where should it go?", {"elsewhere": True})
_TROUBLES: dict[Mark, ReplacementReason] = {"stolen": "stolen", "damaged": "damaged", "lost": "lost"}
TROUBLE = marked("reason", "'lost', 'stolen' or 'damaged'", "Was it lost, stolen or damaged?", _TROUBLES)


@task(
    "replace a card",
    [CARDS, TROUBLE, ELSEWHERE, FOUND],
    changes=True,
    protects=True,
    nouns=("new card", "replacement"),
    looked_up_by="profile",
    feature="cards",
)
async def replace_card(errand: Errand) -> Answer | Proposal:
    """Cancels a lost, stolen or damaged card and sends a new one, after offering to freeze it."""
    if await errand.get(FOUND):
        frozen = "I won't replace it. If it's frozen, you can ask me to unfreeze it."
        return left_as_it_is(frozen if errand.steps else "I've left your card as it is.")
    if not (cards := await errand.bank.cards()):
        return Answer("You have no card to replace.")
    meant = await cards_meant(errand, cards)
    trouble = await errand.need(TROUBLE, suggest=["Lost", "Stolen", "Damaged"])

    at_risk = [card for card in meant if card.status == "active" and trouble != "damaged"]
    if any(card.id not in " ".join(errand.steps) for card in at_risk):
        step = f"freeze {' '.join(card.id for card in at_risk)}"
        return propose_freezing(at_risk, "First, let's make sure that nobody can use it.", step)

    card, *others = meant
    person = await errand.bank.profile()
    if moved_at := await _recent_move(errand, person):
        days = counted(errand.say.tenant.limits.new_address_days, "day")
        day = errand.say.day_of(moved_at)
        moved = (
            f"Your address was changed {errand.say.when(day)}"
            if day <= errand.say.today
            else "I can't tell when your address last changed"
        )
        return Answer(
            f"{moved}, and to keep your account safe I can't send a card to a new address for {days}.",
            "concerned",
            question="Would you like to talk to a person about the card?",
            offers=[Offer("human")],
            suggestions=["Talk to a person"],
        )
    address = address_line(person) or "your address"
    preface = "Now for a new card." if errand.steps else ""
    if others:
        preface = "I replace one card at a time."
    if await errand.get(ELSEWHERE):
        preface = "I can send it only to the address on file. If you've moved, say no and ask for a person."
    return Proposal(
        f"Cancel your {card_name(card)} and send a new one to {address}",
        {"Card": capitalized(card_name(card)), "Reason": capitalized(trouble), "Send to": address},
        ReplacementOrder(
            card_id=card.id,
            reason=trouble,
            address=address_line(person),
            next_card=card_name(others[0]) if others else None,
        ),
        ("replace", "send", "order"),
        preface,
        cancels=True,
    )


async def _recent_move(errand: Errand, person: bank_api.Profile) -> datetime | None:
    """A new address and then a new card is how accounts are taken over. Not every bank reports a move."""
    hold = timedelta(days=errand.say.tenant.limits.new_address_days)
    moves = [each.at for each in await errand.placed(hold) if isinstance(each.order, AddressChange)]
    latest = max(filter(None, [*moves, person.address_changed_at]), default=None)
    return latest if latest and hold and errand.say.now - latest < hold else None


class ReplacementOrder(Order, kind="Replacement", frozen=True):
    receipt = bank_api.Replacement

    card_id: str
    reason: ReplacementReason
    address: str | None = None
    next_card: str | None = None

    async def still_holds(self, bank: CustomerBank) -> bool:
        return address_line(await bank.profile()) == self.address

    async def place(self, bank: CustomerBank, key: str) -> bank_api.Replacement:
        return await bank.replace_card(key, self.card_id, self.reason)

    def report(self, receipt: bank_api.Replacement, say: Wording) -> Answer:
        coming = f"Your new {card_name(receipt.card)} should arrive by {say.day(receipt.arrives_by)}."
        reference = f"Your reference is {receipt.reference}."
        return Answer(
            f"{coming} {reference}",
            "warm",
            "nod",
            cards=[NoticeCard(title="New card ordered", text=f"{coming} {reference}", tone="success")],
            opening="Done.",
            suggestions=["Show my recent transactions"] if self.reason != "damaged" else [],
            question=f"Shall I replace your {self.next_card} too?" if self.next_card else "",
            offers=[Offer("replace_card", f"{self.next_card}, {self.reason}")] if self.next_card else [],
        )
