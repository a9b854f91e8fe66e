from core import bank_api
from orchestrator.bank import CustomerBank
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.caveats import only_now
from orchestrator.tasks.kit.errand import Ask, Detail, Doubt, Errand, Hearing
from orchestrator.tasks.kit.task import Order, Proposal, task
from orchestrator.tasks.kit.wording import Wording, address_line
from orchestrator.understanding.addresses import Address, read_address, with_a_number_replaced
from orchestrator.understanding.unresolved import Unresolved

_QUESTIONS = {
    "line1": "What's the house number and street?",
    "city": "Which city is that in?",
    "state": "And which state?",
    "postal_code": "What's the postal code?",
}


async def _read_address(heard: Hearing[Address]) -> Address | Doubt | None:
    locale, known = heard.errand.say.tenant.locale, heard.known or Address()
    if mended := with_a_number_replaced(known, heard.text):
        return mended
    address = read_address(heard.text, locale, known, heard.words.part)
    if isinstance(address, Unresolved) and ". " in heard.text:  # a remark may come before it
        again = read_address(heard.text.partition(". ")[2], locale, known, heard.words.part)
        address = again if isinstance(again, Address) and again.line1 else address
    return Doubt(address.reason) if isinstance(address, Unresolved) else address


ADDRESS = Detail("address", "The new address, or a piece of it", "What's your new address?", _read_address)


@task(
    "change your address",
    [ADDRESS],
    changes=True,
    nouns=("address", "change"),
    looked_up_by="profile",
    feature="profile_changes",
)
async def change_address(errand: Errand) -> Answer | Proposal:
    """Changes the customer's postal address."""
    reading = await errand.reading(ADDRESS)
    if isinstance(reading, Doubt):
        part = errand.words[-1].part
        again = _QUESTIONS[part] if part and part != "line1" else "Please give me the whole address again."
        raise Ask(ADDRESS, again, part=part, problem=reading.reason)
    if reading is None:
        raise Ask(ADDRESS, ADDRESS.question, part="line1")
    if (
        reading.postal_code
        and not reading.line1
        and any([(await errand.meaning(each)).has("zip_only") for each in errand.words])
    ):
        home = await errand.bank.profile()
        reading = Address(
            line1=home.address_line1,
            line2=home.address_line2,
            city=home.city,
            state=home.state or "",
            postal_code=reading.postal_code,
        )
    if reading.missing:
        raise Ask(ADDRESS, _QUESTIONS[reading.missing[0]], part=reading.missing[0])

    change = bank_api.ProfileChange(
        address_line1=reading.line1,
        address_line2=reading.line2,
        city=reading.city,
        state=reading.state or None,
        postal_code=reading.postal_code,
    )
    new, old = address_line(change), address_line(await errand.bank.profile())
    if new.casefold() == old.casefold():
        return Answer(f"Your address is already {old}.")
    order = AddressChange(change=change.model_dump(exclude_unset=True))
    return Proposal(
        f"Change your address to {new}",
        {"New address": new},
        order,
        ("change", "update"),
        await only_now(errand),
    )


class AddressChange(Order, kind="AddressChange", frozen=True):
    receipt = bank_api.Profile

    change: dict[str, str | None]

    async def place(self, bank: CustomerBank, key: str) -> bank_api.Profile:
        return await bank.update_profile(key, bank_api.ProfileChange.model_validate(self.change))

    def report(self, receipt: bank_api.Profile, say: Wording) -> Answer:
        return Answer(f"Your address is now {address_line(receipt)}.", "happy", "nod", opening="Done.")
