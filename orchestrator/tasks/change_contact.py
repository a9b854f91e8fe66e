from core import bank_api
from orchestrator.bank import CustomerBank
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.caveats import only_now
from orchestrator.tasks.kit.errand import Detail, Errand, Hearing
from orchestrator.tasks.kit.fields import contact
from orchestrator.tasks.kit.task import Order, Proposal, task
from orchestrator.tasks.kit.wording import Wording, capitalized, listed
from orchestrator.understanding.contacts import in_international_form

_NOUNS: dict[bank_api.Channel, str] = {"phone": "phone number", "email": "e-mail address"}
_VALUES = {name: contact(name, f"What's your new {noun}?", name) for name, noun in _NOUNS.items()}


async def _read_channels(heard: Hearing[list[bank_api.Channel]]) -> list[bank_api.Channel] | None:
    if heard.words.picked:
        return [name for name, noun in _NOUNS.items() if heard.text.lower() in (noun, "both")]
    named = [name for name in _NOUNS if heard.meaning.has(name)]
    named = named or [name for name, noun in _NOUNS.items() if noun in heard.text.lower()]
    keeps = heard.known if heard.known and not heard.meaning.has("corrects") else []
    return [*dict.fromkeys([*keeps, *named])] if named else None


CHANNELS = Detail(
    "contact_kind", "'phone' or 'e-mail'", "Your phone number, or your e-mail address?", _read_channels
)


@task(
    "change your phone number or e-mail",
    [CHANNELS, *_VALUES.values()],
    changes=True,
    nouns=("phone number", "number", "email", "change"),
    looked_up_by="profile",
    feature="profile_changes",
    part_of="change_address",
)
async def change_contact(errand: Errand) -> Answer | Proposal:
    """Changes the customer's phone number or e-mail address."""
    given = [name for name, detail in _VALUES.items() if await errand.get(detail)]
    choices = [*map(capitalized, _NOUNS.values()), "Both"]
    named = await errand.get(CHANNELS) if given else await errand.need(CHANNELS, suggest=choices)
    shown = {name: await errand.need(_VALUES[name]) for name in dict.fromkeys([*(named or ()), *given])}
    locale, person = errand.say.tenant.locale, await errand.bank.profile()

    def as_stored(name: str, value: str) -> str:
        return in_international_form(value, locale) if name == "phone" else value

    change = {
        name: as_stored(name, value)
        for name, value in shown.items()
        if as_stored(name, value).casefold() != as_stored(name, getattr(person, name) or "").casefold()
    }
    if not change:
        text = listed(f"your {_NOUNS[name]} is already {value}" for name, value in shown.items())
        return Answer(f"{capitalized(text)}. If it has changed, tell me the new one.")
    return Proposal(
        f"Change {listed(f'your {_NOUNS[name]} to {shown[name]}' for name in change)}",
        {f"New {_NOUNS[name]}": shown[name] for name in change},
        ContactChange(change=change, shown={_NOUNS[name]: shown[name] for name in change}),
        ("change", "update"),
        await only_now(errand),
    )


class ContactChange(Order, kind="contact.change", frozen=True):
    receipt = bank_api.Profile

    change: dict[bank_api.Channel, str]
    shown: dict[str, str]

    async def place(self, bank: CustomerBank, key: str) -> bank_api.Profile:
        return await bank.update_profile(key, bank_api.ProfileChange.model_validate(self.change))

    def report(self, receipt: bank_api.Profile, say: Wording) -> Answer:
        text = listed(f"your {noun} is now {value}" for noun, value in self.shown.items())
        return Answer(f"{capitalized(text)}.", "happy", "nod", opening="Done.")
