"""The STUN and TURN servers that a session may use."""

import base64
import hmac
import time

from core.sessions import IceServer, Session
from gateway.settings import GatewaySettings

_CREDENTIAL_SECONDS = 3600


def ice_servers(settings: GatewaySettings, session: Session) -> list[IceServer]:
    servers = [IceServer(urls=settings.stun_urls)] if settings.stun_urls else []
    if settings.turn_urls and settings.turn_secret:
        # The TURN REST convention: the server derives the same password from the name.
        username = f"{int(time.time()) + _CREDENTIAL_SECONDS}:{session.id}"
        signature = hmac.digest(settings.turn_secret.get_secret_value().encode(), username.encode(), "sha1")
        credential = base64.b64encode(signature).decode()
        servers.append(IceServer(urls=settings.turn_urls, username=username, credential=credential))
    return servers
