"""The gateway's settings."""

from typing import Annotated

from pydantic import BeforeValidator, Field, SecretStr
from pydantic_settings import NoDecode

from core.settings import EnvSettings

CommaList = Annotated[
    list[str],
    NoDecode,
    BeforeValidator(lambda value: value.replace(",", " ").split() if isinstance(value, str) else value),
]


class GatewaySettings(EnvSettings):
    """The gateway."""

    host: str = "127.0.0.1"
    """The address that `banker serve` listens on."""
    trusted_proxies: CommaList = []
    """Addresses or networks whose `X-Forwarded-For` is believed."""
    token_minutes: float = Field(15, gt=0)
    """How long a session token lasts."""
    session_hours: float = Field(12, gt=0)
    """How long a session's token can go on being refreshed."""
    sessions_per_minute: int = Field(60, ge=1)
    """New sessions from one address."""
    address_requests_per_minute: int = Field(1200, ge=1)
    """Requests and turns from one address."""
    session_requests_per_minute: int = Field(120, ge=1)
    """Requests and turns in one session."""
    max_requests_in_flight: int = Field(512, ge=1)
    """Beyond this many unanswered requests, a gateway refuses more with 503."""
    metrics_token: SecretStr | None = None
    """The bearer token for `/metrics`. Unset, the route is closed, except in the demo."""
    stun_urls: CommaList = []
    """STUN servers for WebRTC. None is contacted unless listed."""
    turn_urls: CommaList = []
    """TURN servers, such as `turn:turn.bank.example:3478`."""
    turn_secret: SecretStr | None = None
    """Shared with the TURN server (coturn's `static-auth-secret`), to make short-lived credentials."""
    drain_seconds: float = Field(0, ge=0)
    """After SIGTERM, how long to go on serving with `/readyz` failing, so that a load balancer notices."""
