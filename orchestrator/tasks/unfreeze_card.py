from collections.abc import Sequence
from datetime import timedelta

from core.bank_api import Card
from orchestrator.tasks.freeze_card import Freezing
from orchestrator.tasks.kit.answer import Answer, Offer
from orchestrator.tasks.kit.caveats import only_now
from orchestrator.tasks.kit.details import CARDS, cards_meant
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.task import Proposal, task
from orchestrator.tasks.kit.wording import capitalized, card_name, card_standing, cards_standing, listed


@task(
    "unfreeze a card",
    [CARDS],
    changes=True,
    nouns=("unfreeze", "unlock"),
    looked_up_by="profile",
    feature="cards",
)
async def unfreeze_card(errand: Errand) -> Answer | Proposal:
    """Makes a frozen card usable again."""
    cards = await errand.bank.cards()
    if not (frozen := [card for card in cards if card.status == "frozen"]):
        if errand.bank.gaps or any(card.status != "active" for card in cards):
            return Answer(cards_standing(cards), suggestions=["Talk to a person"])
        return Answer("None of your cards is frozen.")
    meant = await cards_meant(errand, frozen)
    if not (to_thaw := [card for card in meant if card.status == "frozen"]):
        return Answer(f"{capitalized(listed(map(card_standing, meant)))}, not frozen.")

    names = listed(map(card_name, to_thaw))
    order = Freezing(cards=to_thaw, frozen=False)
    # Whoever froze a card here may undo that. One that was frozen elsewhere may be in a thief's hands.
    frozen_here = {
        card.id: earlier.order.frozen
        for earlier in await errand.placed(timedelta(days=1))
        if earlier.here and isinstance(earlier.order, Freezing)
        for card in earlier.order.cards
    }
    return Proposal(
        f"Unfreeze your {names}",
        {"Card": capitalized(names)},
        order,
        ("unfreeze", "unlock"),
        await only_now(errand),
        harmless=all(frozen_here.get(card.id) for card in to_thaw),
    )


def offer_to_unfreeze(text: str, frozen: Sequence[Card]) -> Answer:
    question = (
        f"Would you like to unfreeze {'a card' if len(frozen) > 1 else f'your {card_name(frozen[0])}'}?"
    )
    return Answer(text, question=question, offers=[Offer(unfreeze_card.name)], suggestions=["Yes", "No"])
