"""Finds out which routes an adapter has, by calls that it can't carry out."""

from dataclasses import dataclass, field
from uuid import uuid4

from orchestrator.bank.features import Send
from orchestrator.bank.responses import Response

_NOWHERE = "/api/no-such-route/{id}"


@dataclass
class Routes:
    as_stranger: Send
    """With a made-up token."""
    as_customer: Send | None = None
    _made_up_id: str = field(default_factory=lambda: str(uuid4()))

    async def has(self, route: str) -> bool | None:
        """Of a route such as "POST /api/cards/{id}/freeze". None if a sign-in's check hides every route."""
        method, path = route.split()
        if self.as_customer and method == "GET" and "{id}" not in path:
            return not (await self._call(self.as_customer, method, path)).is_missing
        response = await self._call(self.as_stranger, method, path)
        if response.is_missing:
            return False
        if response.status != (await self._call(self.as_stranger, method, _NOWHERE)).status:
            return True
        # The customer's token goes only with a made-up id, which leaves nothing to act on.
        if not self.as_customer or "{id}" not in path:
            return None
        response = await self._call(self.as_customer, method, path)
        return not response.is_missing or await self.gave(response, self.as_customer, method)

    async def gave(self, response: Response, send: Send, method: str) -> bool:
        """Whether a route gave this 404. An adapter may answer any unknown path with `error` and `code`."""
        nowhere = await self._call(send, method, _NOWHERE)
        error = response.error if response.status == 404 else None
        return bool(error and error != nowhere.error and "/api/" not in error.error)

    async def _call(self, send: Send, method: str, path: str) -> Response:
        below_api = path.removeprefix("/api/").format(id=self._made_up_id)
        return await send(method, below_api, body=None if method == "GET" else {})
