"""How the records name a customer, an account or a client's address."""

from core.vault import Vault

_CHARS = 32


def pseudonym(vault: Vault, tenant_id: str, kind: str, value: str) -> str:
    """Without the secret key it names nobody, and one person has a different one at each tenant."""
    return vault.digest(f"{kind} of {tenant_id}", value)[:_CHARS]
