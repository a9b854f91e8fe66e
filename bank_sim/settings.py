"""The simulated bank's settings."""

from pydantic import SecretStr

from core.settings import EnvSettings
from core.tenant_values import WebAddress


class BankSettings(EnvSettings):
    """The simulated bank."""

    bank_client_secret: SecretStr | None = None
    """Set, every call but the health check must carry it as `X-Client-Secret`."""
    bank_sso_jwks_url: WebAddress | None = None
    """Where the keys that sign single sign-on assertions are published. Unset, assertions are refused."""
    bank_sso_issuer: str = ""
    """The assertions' `iss`."""
    bank_sso_audience: str = ""
    """The assertions' `aud`."""
