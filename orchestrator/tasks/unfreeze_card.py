from orchestrator.tasks.freeze_card import Freezing, stand
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.details import CARDS, cards_meant
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.task import Proposal, task
from orchestrator.tasks.kit.wording import capitalized, card_name, listed


@task("unfreeze a card", [CARDS], changes=True)
async def unfreeze_card(errand: Errand) -> Answer | Proposal:
    """Makes a frozen card usable again."""
    frozen = [card for card in await errand.bank.cards() if card.status == "frozen"]
    if not frozen:
        return Answer("None of your cards is frozen.")
    meant = await cards_meant(errand, frozen)
    if not (to_thaw := [card for card in meant if card.status == "frozen"]):
        return Answer(f"{stand(meant)} not frozen.")

    names = listed(map(card_name, to_thaw))
    order = Freezing(cards=to_thaw, frozen=False)
    return Proposal(f"Unfreeze your {names}", {"Card": capitalized(names)}, order, ("unfreeze", "unlock"))
