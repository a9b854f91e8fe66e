"""A bank's single sign-on on loopback: it publishes keys and signs assertions."""

import time
from contextlib import asynccontextmanager
from uuid import uuid4

import jwt
from aiohttp import web
from aiohttp.test_utils import TestServer
from cryptography.hazmat.primitives.asymmetric import ec


class IdentityProvider:
    issuer = "https://login.bank.example"
    audience = "virtual-banker"

    def __init__(self):
        self.jwks_url = ""
        self.fetches = 0
        self.down = False
        self.rotate()

    def rotate(self):
        self.key, self.key_id = ec.generate_private_key(ec.SECP256R1()), uuid4().hex

    def sign(self, subject, **claims):
        """A claim given as None is left out."""
        usual = {"iss": self.issuer, "aud": self.audience, "exp": int(time.time()) + 600, "jti": uuid4().hex}
        payload = {name: value for name, value in ({"sub": subject} | usual | claims).items() if value}
        return jwt.encode(payload, self.key, "ES256", {"kid": self.key_id})

    async def publish(self, _):
        self.fetches += 1
        key = jwt.algorithms.ECAlgorithm.to_jwk(self.key.public_key(), as_dict=True)
        return web.json_response({"keys": [key | {"kid": self.key_id}]}, status=503 if self.down else 200)


@asynccontextmanager
async def running_identity_provider():
    provider = IdentityProvider()
    app = web.Application()
    app.router.add_get("/jwks", provider.publish)
    async with TestServer(app) as server:
        provider.jwks_url = str(server.make_url("/jwks"))
        yield provider
