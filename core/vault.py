"""Encryption of the secrets that are stored: bank tokens and tenants' credentials."""

import base64
import hashlib
import hmac

from cryptography.fernet import Fernet, InvalidToken

from core.errors import BankerError


class Vault:
    def __init__(self, secret_key: str) -> None:
        self._key = secret_key.encode()
        self._fernet = Fernet(base64.urlsafe_b64encode(bytes.fromhex(self.digest("encryption", ""))))

    def seal(self, secret: str) -> str:
        return self._fernet.encrypt(secret.encode()).decode()

    def unseal(self, sealed: str) -> str:
        try:
            return self._fernet.decrypt(sealed).decode()
        except InvalidToken:
            raise BankerError(
                "BANKER_SECRET_KEY is not the key that the stored secrets were sealed with."
            ) from None

    def digest(self, purpose: str, value: str) -> str:
        """A keyed hash: a pseudonym for `value`, or a key for one purpose."""
        return hmac.new(self._key, f"{purpose}\0{value}".encode(), hashlib.sha256).hexdigest()
