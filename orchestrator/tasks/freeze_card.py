from collections.abc import Sequence
from dataclasses import replace

from core.bank_api import Card
from orchestrator.bank import CustomerBank
from orchestrator.tasks.kit.answer import Answer, Offer, Referent, offer_a_person
from orchestrator.tasks.kit.caveats import only_now
from orchestrator.tasks.kit.details import CARDS, FOUND, cards_meant
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.task import Order, Proposal, task
from orchestrator.tasks.kit.wording import Wording, capitalized, card_name, card_standing, listed
from orchestrator.understanding.words import bare


@task(
    "freeze a card",
    [CARDS, FOUND],
    changes=True,
    step_up="never",
    protects=True,
    nouns=("freeze", "lock"),
    looked_up_by="profile",
    feature="cards",
)
async def freeze_card(errand: Errand) -> Answer | Proposal:
    """Freezes one or all of the customer's cards, so that nothing can be charged until they are unfrozen."""
    if await errand.get(FOUND):
        return left_as_it_is("I've left your card as it is.")
    cards = await errand.bank.cards()
    active = [card for card in cards if card.status == "active"]
    if not active:
        return _not_active(cards) if cards else Answer("You have no card to freeze.")
    named = bare((await errand.meaning(errand.words[0])).gist).split()
    if {"account", "accounts"} & {*named} and not await errand.get(CARDS):
        return propose_freezing(active, "I can't freeze a whole account, but I can stop its cards.")

    meant = await cards_meant(errand, active)
    if not (to_freeze := [card for card in meant if card.status == "active"]):
        return _not_active(meant)
    unclear = [card for card in meant if card.status not in ("active", "frozen", "expired")]
    return propose_freezing(to_freeze, _not_active(unclear).text if unclear else await only_now(errand))


def left_as_it_is(text: str) -> Answer:
    return Answer(f"Good news. {text}", "happy", "nod", question="What else can I do for you?")


def _not_active(cards: Sequence[Card]) -> Answer:
    if all(card.status == "frozen" for card in cards):
        return Answer(f"{stand(cards)} already frozen.", suggestions=["Unfreeze it"])
    text = f"{capitalized(listed(map(card_standing, cards)))}, and I can freeze only an active card."
    return replace(offer_a_person(text), emotion="neutral")


def propose_freezing(cards: Sequence[Card], preface: str = "", step: str | None = None) -> Proposal:
    names = listed(map(card_name, cards))
    order = Freezing(cards=list(cards), frozen=True)
    verbs = ("freeze", "lock", "block")
    return Proposal(
        f"Freeze your {names}", {"Card": capitalized(names)}, order, verbs, preface, step=step, harmless=True
    )


def stand(cards: Sequence[Card]) -> str:
    """ "Your debit card ending 1234 is"."""
    return f"Your {listed(map(card_name, cards))} {'is' if len(cards) == 1 else 'are'}"


class Freezing(Order, kind="Freezing", frozen=True):
    """Freezes cards, or with `frozen` false unfreezes them."""

    receipt = Card

    cards: list[Card]
    frozen: bool

    def parts(self) -> list[tuple[str, Order]]:
        verb = "Freeze" if self.frozen else "Unfreeze"
        return [
            (f"{verb} your {card_name(card)}", Freezing(cards=[card], frozen=self.frozen))
            for card in self.cards
        ]

    async def place(self, bank: CustomerBank, key: str) -> Card:
        [card] = self.cards
        return await (bank.freeze_card if self.frozen else bank.unfreeze_card)(key, card.id)

    def report(self, receipt: Card, say: Wording) -> Answer:
        picks = ((CARDS.name, card_name(self.cards[0]) if len(self.cards) == 1 else "all"),)
        if not self.frozen:
            undo = Offer(freeze_card.name, picks=picks)
            return Answer(f"{stand(self.cards)} active again.", "happy", "nod", opening="Done.", undo=undo)
        undo = Offer("unfreeze_card", picks=picks)
        text, it = f"{stand(self.cards)} frozen.", Referent(("found",), undo)
        return Answer(text, "warm", "nod", suggestions=["Replace my card"], it=it, opening="Done.", undo=undo)
