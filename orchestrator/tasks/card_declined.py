from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from core.bank_api import Account, Card, Transaction
from orchestrator.tasks.kit.answer import Answer, Focus, Offer, offer_a_person
from orchestrator.tasks.kit.charges import described
from orchestrator.tasks.kit.details import CARDS, PERIOD, days_of
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.holdings import Holdings
from orchestrator.tasks.kit.payment_details import RECIPIENT, handle_of
from orchestrator.tasks.kit.task import task
from orchestrator.tasks.kit.wording import Wording, account_name, cards_standing, in_words
from orchestrator.tasks.unfreeze_card import offer_to_unfreeze
from orchestrator.understanding.names import read_name

_LOOKS_BACK = timedelta(days=30)
_BECAUSE = {
    "insufficient_funds": "there wasn't enough money in the account",
    "over_credit_limit": "it was over your credit limit",
    "over_daily_limit": "it was over the card's daily limit",
    "card_frozen": "the card was frozen",
    "card_expired": "the card had expired",
    "card_not_activated": "the card hadn't been activated",
    "wrong_pin": "the PIN was wrong",
    "wrong_details": "the card's details didn't match ours",
    "suspected_fraud": "the bank suspected fraud",
}
_ADVICE = {
    "over_daily_limit": "You can try again tomorrow, or a person may be able to raise it.",
    "wrong_details": "Check the expiry date, security code and billing address, and try again.",
    "suspected_fraud": "If it was you, a person can confirm that, so that you can try again.",
}


@task("find out why a card was declined", [CARDS, PERIOD], part_of="profile", mood="serious")
async def card_declined(errand: Errand) -> Answer:
    """Tells why a card was declined or doesn't work, and the next step."""
    say = errand.say
    named = await errand.get(CARDS) if "cards" in errand.bank.features else None
    cards = named or await errand.bank.if_any(Holdings.cards)
    frozen = [card for card in cards if card.status == "frozen"]
    declined, preface = await _latest_decline(errand, named)
    if not declined:
        return (
            offer_to_unfreeze(f"{preface} {cards_standing(cards)}", frozen)
            if frozen
            else _no_reason(preface, cards)
        )

    answer = await _explained(errand, declined, preface, cards)
    amount = say.money(-declined.amount, declined.currency)
    return replace(answer, focus=Focus(party=declined.description, amount=amount))


async def _explained(errand: Errand, declined: Transaction, preface: str, cards: Sequence[Card]) -> Answer:
    say, accounts = errand.say, await errand.bank.accounts()
    frozen = [card for card in cards if card.status == "frozen"]
    reason, what = declined.decline_reason, f"{preface} The payment of {described(declined, say)}".strip()
    account = next((each for each in accounts if each.id == declined.account_id), None)
    if not reason:
        return offer_a_person(f"{what} was declined, and I can't see why.")
    if reason not in _BECAUSE:
        return offer_a_person(f"{what} was declined. The bank's reason is: {in_words(reason).rstrip('.')}.")
    text = f"{what} was declined because {_BECAUSE[reason]}."
    if its_own := [card for card in frozen if card.account_id in ("", declined.account_id)]:
        return offer_to_unfreeze(f"{text} {cards_standing(its_own)}", its_own)
    is_usable = any(
        card.status == "active" and not card.arrives_by and card.account_id == declined.account_id
        for card in cards
    )
    if reason == "card_frozen" and is_usable:
        return Answer(f"{text} It isn't frozen now, so you can try again.")
    if account and reason in ("insufficient_funds", "over_credit_limit"):
        return _topping_up(errand, text, account, accounts)
    return replace(offer_a_person(f"{text} {_ADVICE.get(reason, '')}".strip()), emotion="concerned")


async def _latest_decline(errand: Errand, cards: Sequence[Card] | None) -> tuple[Transaction | None, str]:
    """With what has to be said before it, or in its place."""
    if "pending" not in errand.bank.features:
        return None, "I can't see declined payments here."
    period = await errand.get(PERIOD)
    start, end = days_of(period) if period else (errand.say.today - _LOOKS_BACK, None)
    accounts = {card.account_id for card in cards or () if card.account_id}
    history = errand.bank.history(None, start, end, statuses=("declined",))
    found = await history.find(lambda each: not accounts or each.account_id in accounts)
    when = period.label if period else f"in the last {_LOOKS_BACK.days} days"
    if not found:
        return None, f"I see no declined payment {when}, so it may not have reached the bank."
    if not (
        shops := " ".join(span for each in await errand.meanings() for span in each.named("subject", "to"))
    ):
        return found[0], ""
    name = read_name(shops, sorted({each.description for each in found}))
    there = next((each for each in found if each.description == name), None)
    return (
        (there, "") if there else (found[0], "I see none declined under that name, but here is the latest.")
    )


def _no_reason(text: str, cards: Sequence[Card]) -> Answer:
    if not cards:
        return offer_a_person(text)
    return Answer(
        f"{text} {cards_standing(cards)}",
        question="If it's damaged, shall I replace it?",
        offers=[Offer("replace_card", "damaged")],
        suggestions=["Yes", "What's my balance?", "Talk to a person"],
    )


def _topping_up(errand: Errand, text: str, account: Account, accounts: Sequence[Account]) -> Answer:
    text = f"{text} {_room(account, accounts, errand.say)}".strip()
    has_more = any(each.is_everyday and each.id != account.id and each.available > 0 for each in accounts)
    if not (has_more and "transfers" in errand.bank.features):
        return Answer(text, "concerned", suggestions=["Talk to a person"])
    question = (
        "Would you like to pay some of it off?" if account.is_a_debt else "Would you like to move money in?"
    )
    offer = Offer("transfer", picks=((RECIPIENT.name, handle_of(account)),))
    return Answer(text, "concerned", question=question, offers=[offer], suggestions=["Yes", "No"])


def _room(account: Account, accounts: Sequence[Account], say: Wording) -> str:
    room = account.credit_left if account.is_a_debt else account.available
    name = account_name(account, accounts)
    return "" if room is None else f"Your {name} has {say.money(room, account.currency)} available now."
