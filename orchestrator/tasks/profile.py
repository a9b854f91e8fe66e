from core.replies import Card
from orchestrator.tasks.kit.answer import Answer, Offer, offer_a_person, table
from orchestrator.tasks.kit.details import ACCOUNTS
from orchestrator.tasks.kit.errand import Detail, Errand, Hearing
from orchestrator.tasks.kit.task import task
from orchestrator.tasks.kit.wording import (
    account_name,
    address_line,
    capitalized,
    card_name,
    card_standing,
    listed,
)
from orchestrator.understanding.labels import Mark

_TOPICS: dict[Mark, str] = {
    "email": "e-mail address",
    "phone": "phone number",
    "address": "address",
    "account_number": "account number",
    "payees": "payees",
    "cards": "cards",
    "name": "name",
}
_TOPIC_OF = {
    **dict.fromkeys(("freeze_card", "unfreeze_card", "replace_card", "card_declined"), "cards"),
    "change_address": "address",
    "payees": "payees",
}
"""For the requests that are looked up here."""
_MOST_PAYEES_SAID = 6


async def _read_topics(heard: Hearing[list[str]]) -> list[str] | None:
    if topic := _TOPIC_OF.get(heard.meaning.intent):
        return [topic]
    return [topic for mark, topic in _TOPICS.items() if heard.meaning.has(mark)] or None


TOPICS = Detail(
    "topic", f"Any of: {', '.join(_TOPICS.values())}", "What would you like to know?", _read_topics
)


@task("see the details we have for you", [TOPICS, ACCOUNTS])
async def profile(errand: Errand) -> Answer:
    """Tells the customer's name, address, phone, e-mail, account number, cards or saved payees."""
    said, topics = await errand.meaning(), await errand.get(TOPICS) or []
    if said.intent == "replace_card":
        return offer_a_person(f"I can't see where a new card is. {await _holding(errand, 'cards')}")
    if topics == ["cards"]:
        return await _cards(errand, failing=said.intent == "card_declined")
    person = await errand.bank.profile()
    on_file = {
        "name": f"{person.first_name} {person.last_name}".strip(),
        "address": address_line(person),
        "phone number": person.phone,
        "e-mail address": person.email,
    }
    sentences: list[str] = []
    cards: list[Card] = []
    for topic in topics:
        if topic in on_file:
            sentences.append(
                f"Your {topic} is {on_file[topic]}." if on_file[topic] else f"I see no {topic} on file."
            )
        elif topic == "payees":
            payees = await _payees(errand)
            sentences.append(payees.text)
            cards += payees.cards
        else:
            sentences.append(await _holding(errand, topic))
    if said.intent in ("payees", "change_contact"):
        sentences.append("Here I can change only your postal address. For the rest, use online banking.")
        question = "Or would you like to talk to a person?"
        return Answer(
            " ".join(sentences),
            cards=cards,
            question=question,
            offers=[Offer("human")],
            suggestions=["Talk to a person"],
        )
    if sentences:
        return Answer(" ".join(sentences), cards=cards, suggestions=["Change my address"])

    rows = [[capitalized(topic), value] for topic, value in on_file.items() if value]
    home = f", at {on_file['address']}" if on_file["address"] else ""
    return Answer(
        f"We have you as {on_file['name']}{home}." if on_file["name"] else "These are your details.",
        cards=[table("Your details", ["Detail", "On file"], rows)],
        suggestions=["Change my address"],
    )


async def _cards(errand: Errand, *, failing: bool) -> Answer:
    """With the next step, for a card that is frozen or doesn't work."""
    text, cards = await _holding(errand, "cards"), await errand.bank.cards()
    if frozen := [card for card in cards if card.status == "frozen"]:
        question = (
            f"Would you like to unfreeze {'a card' if len(frozen) > 1 else f'your {card_name(frozen[0])}'}?"
        )
        return Answer(text, question=question, offers=[Offer("unfreeze_card")], suggestions=["Yes", "No"])
    if failing and cards:
        return Answer(
            f"{text} A low balance or a daily limit can also stop a card.",
            question="If it's damaged, shall I replace it?",
            offers=[Offer("replace_card", "damaged")],
            suggestions=["Yes", "What's my balance?", "Talk to a person"],
        )
    return Answer(text, suggestions=["Freeze a card"] if cards else [])


async def _payees(errand: Errand) -> Answer:
    names = sorted((payee.name for payee in await errand.bank.payees()), key=str.casefold)
    if len(names) <= _MOST_PAYEES_SAID:
        return Answer(f"You can pay {listed(names)}." if names else "You have no saved payees.")
    return Answer(
        f"You have {len(names):,} saved payees, including {listed(names[:3])}.",
        cards=[table("Your payees", ["Name"], [[name] for name in names])],
    )


async def _holding(errand: Errand, topic: str) -> str:
    if topic == "cards":
        cards = [card_standing(card) for card in await errand.bank.cards()]
        return f"{capitalized(listed(cards))}." if cards else "You have no cards."
    accounts = await errand.bank.accounts()
    chosen = await errand.get(ACCOUNTS) or accounts[:1]
    numbers = [f"your {account_name(each)} account number is {each.account_number}" for each in chosen]
    return f"{capitalized(listed(numbers))}."
