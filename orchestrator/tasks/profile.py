from collections.abc import Sequence

from core import bank_api
from core.replies import Card
from orchestrator.tasks.kit.answer import Answer, offer_a_person, table
from orchestrator.tasks.kit.errand import Detail, Errand, Hearing
from orchestrator.tasks.kit.task import task
from orchestrator.tasks.kit.wording import (
    address_line,
    capitalized,
    card_name,
    cards_standing,
    listed,
)
from orchestrator.tasks.unfreeze_card import offer_to_unfreeze
from orchestrator.understanding.contacts import read_phone
from orchestrator.understanding.labels import Mark

_TOPICS: dict[Mark, str] = {
    "email": "e-mail address",
    "phone": "phone number",
    "address": "address",
    "payees": "payees",
    "cards": "cards",
    "name": "name",
}
_TOPIC_OF = {
    **dict.fromkeys(("freeze_card", "unfreeze_card", "replace_card"), "cards"),
    "change_address": "address",
    "payees": "payees",
}
"""For the requests that are looked up here."""
_MOST_PAYEES_SAID = 6


async def _read_topics(heard: Hearing[list[str]]) -> list[str] | None:
    if topic := _TOPIC_OF.get(heard.meaning.intent):
        return [topic]
    topics = [topic for mark, topic in _TOPICS.items() if heard.meaning.has(mark)]
    return topics or (
        [_TOPICS["phone"], _TOPICS["email"]] if heard.meaning.intent == "change_contact" else None
    )


TOPICS = Detail(
    "topic", f"Any of: {', '.join(_TOPICS.values())}", "What would you like to know?", _read_topics
)


@task("see the details we have for you", [TOPICS], feature="profile")
async def profile(errand: Errand) -> Answer:
    """Tells the customer's name, address, phone, e-mail, cards or saved payees."""
    said, topics = await errand.meaning(), await errand.get(TOPICS) or []
    if said.intent == "replace_card":
        return await _new_cards(errand)
    if topics == ["cards"]:
        return await _cards(errand)
    person = await errand.bank.profile()
    usual = read_phone(person.phone or "", errand.say.tenant.locale)
    on_file = {
        "name": f"{person.first_name} {person.last_name}".strip(),
        "address": address_line(person),
        "phone number": usual.value if usual else person.phone,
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
            sentences.append(_standing(await errand.bank.cards()))
    if sentences:
        return Answer(" ".join(sentences), cards=cards, suggestions=["Change my address"])

    rows = [[capitalized(topic), value] for topic, value in on_file.items() if value]
    home = f", at {on_file['address']}" if on_file["address"] else ""
    return Answer(
        f"We have you as {on_file['name']}{home}." if on_file["name"] else "These are your details.",
        cards=[table("Your details", ["Detail", "On file"], rows)],
        suggestions=["Change my address"],
    )


async def _cards(errand: Errand) -> Answer:
    cards = await errand.bank.cards()
    if frozen := [card for card in cards if card.status == "frozen"]:
        return offer_to_unfreeze(_standing(cards), frozen)
    return Answer(_standing(cards), suggestions=["Freeze a card"] if cards else [])


async def _new_cards(errand: Errand) -> Answer:
    cards, say = await errand.bank.cards(), errand.say
    sent = [(card_name(card), card.arrives_by) for card in cards if card.arrives_by]
    if not sent:
        return offer_a_person(f"I can't see a new card on its way. {_standing(cards)}")
    text = " ".join(
        f"Your new {name} {'should arrive' if day >= say.today else 'was due'} by {say.day(day)}."
        for name, day in sent
    )
    return offer_a_person(text) if any(day < say.today for _, day in sent) else Answer(text, "warm")


async def _payees(errand: Errand) -> Answer:
    names = sorted((payee.name for payee in await errand.bank.payees()), key=str.casefold)
    if len(names) <= _MOST_PAYEES_SAID:
        return Answer(f"You can pay {listed(names)}." if names else "You have no saved payees.")
    return Answer(
        f"You have {len(names):,} saved payees, including {listed(names[:3])}.",
        cards=[table("Your payees", ["Name"], [[name] for name in names])],
    )


def _standing(cards: Sequence[bank_api.Card]) -> str:
    return cards_standing(cards) or "You have no cards."
