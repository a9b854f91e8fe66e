"""A customer's name and contact details."""

from bank_sim.visit import Visit, from_row
from core.bank_api import Profile, ProfileChange

_ADDRESS = ("address_line1", "address_line2", "city", "state", "postal_code")
_CONTACTS = {"phone": "phone number", "email": "e-mail address"}


async def profile(visit: Visit) -> Profile:
    [row] = await visit.db.fetch(
        f"SELECT {', '.join(Profile.model_fields)} FROM customers WHERE id = $1", visit.customer_id
    )
    return from_row(Profile, row)


async def update_profile(visit: Visit, change: ProfileChange) -> Profile:
    changed = {"updated_at": visit.now, **change.model_dump(exclude_unset=True)}
    before = await profile(visit)
    if any(getattr(before, part) != changed[part] for part in _ADDRESS if part in changed):
        changed["address_changed_at"] = visit.now
    # The column names are the model's fields, never the caller's text.
    assignments = ", ".join(f"{column} = ${number}" for number, column in enumerate(changed, 2))
    await visit.db.execute(
        f"UPDATE customers SET {assignments} WHERE id = $1", visit.customer_id, *changed.values()
    )
    after = await profile(visit)
    for channel, noun in _CONTACTS.items():
        if (old := getattr(before, channel)) != (new := getattr(after, channel)):
            await _give_notice(visit, old or before.phone or before.email or new, noun)
    return after


async def _give_notice(visit: Visit, sent_to: str, noun: str) -> None:
    """To the earlier contact, so that the customer learns of a change that somebody else made."""
    text = f"The {noun} on your account was changed. If that wasn't you, call the bank at once."
    await visit.db.execute(
        "INSERT INTO notices (customer_id, sent_to, sent_at, text) VALUES ($1, $2, $3, $4)",
        *(visit.customer_id, sent_to, visit.now, text),
    )
