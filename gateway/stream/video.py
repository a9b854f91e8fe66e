"""Copies a call's voice and face to a render node, while the client wants video.

The audio still goes to the client, which keeps it silent while the video plays. So when an instance or a
node dies, the browser's avatar goes on with the same sentence, and nothing has to be sent again.
"""

import asyncio

from prometheus_client import Counter
from redis import RedisError

from core.cancellation import is_cancelled
from core.events import Interrupted, ServerEvent, Speech, State, VideoStatus
from core.sessions import Session
from core.waiting import first_of
from gateway.ice import ice_servers
from gateway.problems import Problem
from gateway.services import GatewayServices
from orchestrator.voice.outlet import Outlet, ReplyAudio
from unreal_bridge.client import Lease, NoRenderer, lease_for
from unreal_bridge.protocol import Flush, OpenRender, Recall

_LEASES = Counter("banker_render_leases_total", "Requests for an Unreal instance, by outcome", ["outcome"])


class VideoOutlet:
    def __init__(self, services: GatewayServices, session: Session, client: Outlet) -> None:
        self.sample_rate, self.lead_seconds = client.sample_rate, client.lead_seconds
        self._services = services
        self._session = session
        self._client = client
        self._wanted, self._let_go = asyncio.Event(), asyncio.Event()
        self._lease: Lease | None = None
        self._sent_until_ms = 0.0

    def want(self, wanted: bool) -> None:
        if wanted:
            self._wanted.set()
        else:
            self._wanted.clear()
            self._let_go.set()

    async def run(self) -> None:
        """Answers each wish for video with a lease or a refusal."""
        while not is_cancelled() and await self._wanted.wait():
            self._wanted.clear()
            self._let_go.clear()
            try:
                await self._hold_lease()
            except (NoRenderer, RedisError, Problem):
                _LEASES.labels("refused").inc()
            if not self._let_go.is_set():
                self._client.send(VideoStatus(ready=False))

    def send(self, event: ServerEvent) -> None:
        self._client.send(event)
        if self._lease:
            match event:
                case Speech():
                    # A node is told no text.
                    words = [word.model_copy(update={"text": ""}) for word in event.words if word.accents]
                    self._lease.cue(event.model_copy(update={"words": words}))
                case State():
                    self._lease.cue(event)
                case Interrupted():
                    self._lease.cue(Flush())

    def play(self, audio: ReplyAudio) -> None:
        self._client.play(audio)
        self._sent_until_ms = audio.start_ms + self._ms(audio.pcm)
        if self._lease:
            self._lease.play(audio.start_ms, audio.pcm)

    def recall(self) -> bytes:
        pcm = self._client.recall()
        self._sent_until_ms -= self._ms(pcm)
        if self._lease:
            self._lease.cue(Recall(ms=self._sent_until_ms))
        return pcm

    async def _hold_lease(self) -> None:
        services, session = self._services, self._session
        await services.guard.count_turn(session)
        opening = OpenRender(
            sample_rate=self.sample_rate, ice_servers=ice_servers(services.settings, session)
        )
        async with lease_for(services.stores.redis, session.id, opening) as lease:
            if self._let_go.is_set() or is_cancelled():
                return
            _LEASES.labels("granted").inc()
            self._lease = lease
            self._client.send(VideoStatus(ready=True))
            try:
                await first_of(lease.run(self._client.send), self._let_go.wait())
            finally:
                self._lease = None
            if not self._let_go.is_set():
                _LEASES.labels("lost").inc()

    def _ms(self, pcm: bytes) -> float:
        return len(pcm) / 2 / self.sample_rate * 1000
