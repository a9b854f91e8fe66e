"""Who a pseudonym is. It is stored sealed, and found by keyed hashes of what a caller would give."""

import unicodedata
from collections.abc import Iterable

from core.database import Connection
from core.vault import Vault
from orchestrator.bank.introduction import Introduction
from orchestrator.records.pseudonyms import pseudonym
from orchestrator.staff.views import Identity

NATIONAL_DIGITS, LOCAL_DIGITS = 10, 7
"""How much of its end a phone number is found by."""


class IdentityRecords:
    def __init__(self, connection: Connection, vault: Vault) -> None:
        self._connection = connection
        self._vault = vault

    async def note(self, tenant_id: str, customer: str, found: Introduction) -> None:
        person, numbers = found.profile, [account.account_number for account in found.accounts]
        name = f"{person.first_name} {person.last_name}".strip() if person else found.first_name
        contacts = filter(None, (person.phone, person.email) if person else ())
        known_by = [name, *name.split(), *name.replace("-", " ").split(), *numbers, *ways_to_give(*contacts)]
        await self._connection.execute(
            """INSERT INTO identities (id, sealed_identity, search_keys) VALUES ($1, $2, $3)
               ON CONFLICT (tenant_id, id) DO UPDATE
               SET sealed_identity = $2, search_keys = $3, signed_in_at = now()""",
            customer,
            self._vault.seal(Identity(name=name, account_number=numbers[0]).model_dump_json()),
            search_keys(self._vault, tenant_id, known_by),
        )

    async def of(self, customer: str) -> Identity | None:
        query = "SELECT sealed_identity FROM identities WHERE id = $1"
        return unsealed(self._vault, await self._connection.fetchval(query, customer))

    async def erase(self, customer: str) -> None:
        await self._connection.execute("DELETE FROM identities WHERE id = $1", customer)


def unsealed(vault: Vault, sealed: str | None) -> Identity | None:
    return Identity.model_validate_json(vault.unseal(sealed)) if sealed else None


def ways_to_give(*contacts: str) -> list[str]:
    """An email address as it is, and a phone number with and without its area code."""
    phones = [folded(each.partition("ext")[0]) for each in contacts if "@" not in each]
    ends = [phone[-digits:] for phone in phones for digits in (NATIONAL_DIGITS, LOCAL_DIGITS)]
    return [*(each for each in contacts if "@" in each), *ends]


def search_keys(vault: Vault, tenant_id: str, values: Iterable[str]) -> list[str]:
    """Sorted, so that a key's place doesn't tell what it is of."""
    return sorted({pseudonym(vault, tenant_id, "search", each) for each in map(folded, values) if each})


def folded(text: str) -> str:
    """Its letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))
