import re

from core import bank_api
from core.bank_api import ReplacementReason
from core.replies import NoticeCard
from orchestrator.bank import CustomerBank
from orchestrator.tasks.freeze_card import propose_freezing
from orchestrator.tasks.kit.answer import Answer, Offer
from orchestrator.tasks.kit.details import CARDS, cards_meant
from orchestrator.tasks.kit.errand import Detail, Errand, Hearing
from orchestrator.tasks.kit.task import Order, Proposal, task
from orchestrator.tasks.kit.wording import Wording, address_line, capitalized, card_name
from orchestrator.understanding.accounts import read_card_trouble

_ANOTHER_PLACE = re.compile(
    r"\b((new|old|other|another|different|wrong) address|somewhere else|to (my )?(work|office|hotel))\b", re.I
)


async def _read_trouble(heard: Hearing[ReplacementReason]) -> ReplacementReason | None:
    return read_card_trouble(heard.text)


async def _read_elsewhere(heard: Hearing[bool]) -> bool | None:
    return bool(_ANOTHER_PLACE.search(heard.text)) or None


ELSEWHERE = Detail("delivery", "'another address', if so", "Where should it go?", _read_elsewhere)
TROUBLE = Detail[ReplacementReason](
    "reason", "'lost', 'stolen' or 'damaged'", "Was it lost, stolen or damaged?", _read_trouble
)


@task("replace a card", [CARDS, TROUBLE, ELSEWHERE], changes=True)
async def replace_card(errand: Errand) -> Answer | Proposal:
    """Cancels a lost, stolen or damaged card and sends a new one, after offering to freeze it."""
    if not (cards := await errand.bank.cards()):
        return Answer("You have no card to replace.")
    meant = await cards_meant(errand, cards)
    trouble = await errand.need(TROUBLE, suggest=["Lost", "Stolen", "Damaged"])

    at_risk = [card for card in meant if card.status == "active" and trouble != "damaged"]
    if any(card.id not in " ".join(errand.steps) for card in at_risk):
        step = f"freeze {' '.join(card.id for card in at_risk)}"
        return propose_freezing(
            at_risk, "I'm sorry to hear that. First, let's make sure that nobody can use it.", step
        )

    card, *others = meant
    address = address_line(await errand.bank.profile()) or "your address"
    preface = "Now for a new card." if errand.steps else ""
    if others:
        preface = "I replace one card at a time."
    if await errand.get(ELSEWHERE):
        preface = "I can send it only to the address on file. If you've moved, ask me to change that first."
    return Proposal(
        f"Cancel your {card_name(card)} and send a new one to {address}",
        {"Card": capitalized(card_name(card)), "Reason": capitalized(trouble), "Send to": address},
        Replacement(card_id=card.id, reason=trouble, next_card=card_name(others[0]) if others else None),
        ("replace", "send", "order"),
        preface,
    )


class Replacement(Order, frozen=True):
    receipt = bank_api.Replacement

    card_id: str
    reason: ReplacementReason
    next_card: str | None = None

    async def place(self, bank: CustomerBank, key: str) -> bank_api.Replacement:
        return await bank.replace_card(key, self.card_id, self.reason)

    def report(self, receipt: bank_api.Replacement, say: Wording) -> Answer:
        coming = f"Your new {card_name(receipt.card)} should arrive by {say.day(receipt.arrives_by)}."
        reference = f"Your reference is {receipt.reference}."
        return Answer(
            f"Done. {coming} {reference}",
            "warm",
            "nod",
            cards=[NoticeCard(title="New card ordered", text=f"{coming} {reference}", tone="success")],
            suggestions=["Show my recent transactions"] if self.reason != "damaged" else [],
            question=f"Shall I replace your {self.next_card} too?" if self.next_card else "",
            offers=[Offer("replace_card", f"{self.next_card}, {self.reason}")] if self.next_card else [],
        )
