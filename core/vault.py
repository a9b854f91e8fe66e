"""Encryption of what is stored, and keyed hashes that outlast a change of the secret key."""

import base64
import hashlib
import hmac
import secrets
from collections.abc import Sequence

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from pydantic import BaseModel

from core.database import Database
from core.errors import BankerError


class Keyring(BaseModel, frozen=True, extra="allow"):
    """Kept in the database, sealed with the secret key. Changing that key rewrites this and nothing else."""

    digest_key: str
    """Never changes, since the audit log's pseudonyms can't."""
    sealing_keys: tuple[str, ...] = ()
    """One for each secret key that there has been."""


class Vault:
    """The first of `secret_keys` seals and signs. What the others sealed or signed is accepted too."""

    def __init__(self, secret_keys: Sequence[str], keyring: Keyring) -> None:
        self.signing_keys = [_keyed_hash(key, "signing", "session tokens") for key in secret_keys]
        sealing_keys = dict.fromkeys([*map(_sealing_key, secret_keys), *reversed(keyring.sealing_keys)])
        self._fernet = MultiFernet(map(Fernet, sealing_keys))
        self._current = Fernet(_sealing_key(secret_keys[0]))
        self._digest_key = keyring.digest_key

    def seal(self, secret: str) -> str:
        return self._fernet.encrypt(secret.encode()).decode()

    def unseal(self, sealed: str) -> str:
        try:
            return self._fernet.decrypt(sealed).decode()
        except InvalidToken:
            raise BankerError(
                "BANKER_SECRET_KEY is not the key that this database was sealed with. "
                "To change it, set BANKER_FALLBACK_SECRET_KEY to the old one."
            ) from None

    def reseal(self, sealed: str) -> str:
        """Unchanged if the first key sealed it."""
        try:
            self._current.decrypt(sealed)
        except InvalidToken:
            return self.seal(self.unseal(sealed))
        return sealed

    def digest(self, purpose: str, value: str) -> str:
        return _keyed_hash(self._digest_key, purpose, value)


async def open_vault(database: Database, secret_keys: Sequence[str]) -> Vault:
    """Opens the keyring with any of the keys, or makes it, and leaves it sealed with the first."""
    new = Keyring(digest_key=secrets.token_hex(32))
    opener = Vault(secret_keys, new)
    async with database.tenant("") as connection:
        await connection.execute(
            "INSERT INTO keyring (sealed) VALUES ($1) ON CONFLICT DO NOTHING",
            opener.seal(new.model_dump_json()),
        )
        sealed = await connection.fetchval("SELECT sealed FROM keyring FOR UPDATE")
        keyring = Keyring.model_validate_json(opener.unseal(sealed))
        known = tuple(dict.fromkeys([*keyring.sealing_keys, *map(_sealing_key, secret_keys)]))
        keyring = keyring.model_copy(update={"sealing_keys": known})
        await connection.execute("UPDATE keyring SET sealed = $1", opener.seal(keyring.model_dump_json()))
    return Vault(secret_keys, keyring)


def _sealing_key(secret_key: str) -> str:
    return base64.urlsafe_b64encode(bytes.fromhex(_keyed_hash(secret_key, "encryption", ""))).decode()


def _keyed_hash(key: str, purpose: str, value: str) -> str:
    return hmac.new(key.encode(), f"{purpose}\0{value}".encode(), hashlib.sha256).hexdigest()
