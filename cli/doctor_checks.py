"""What `banker doctor` checks, by using each part for real."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from pathlib import Path

import asyncpg
from pydantic import ValidationError
from rich.text import Text

from cli.common import console, read_tenant
from core.embedder import Embedder
from core.errors import BankerError
from core.events import MICROPHONE_RATE
from core.local_servers import local_servers, running_servers
from core.settings import Settings
from core.stores import Stores, open_stores
from core.tenants import BankConnection, Tenant
from gateway.problems import STORES_DOWN
from gateway.static_files import STATIC
from media.client import MediaClient, MediaError
from media.models import fetch_models as fetch_speech_models
from media.settings import MediaSettings
from orchestrator.bank_check import check_bank
from orchestrator.llm.settings import ModelSettings
from orchestrator.llm.speed_check import check_models
from orchestrator.understanding.encoder import fetch_encoder
from rag.library import fetch_models as fetch_text_models
from unreal_bridge.check import check_node
from unreal_bridge.protocol import Node

_TEST_SENTENCE = "What is my balance?"
_STYLES = {"ok": "green", "note": "yellow", "FAIL": "bold red"}
_MODEL_VERDICTS = {"voice": "ok", "text": "note", "some text": "note", "neither": "FAIL"}


class Checkup:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.faults = 0

    async def everything(self) -> None:
        await self._check("Widget", _widget())
        await self._check("Speech models", _speech_models(self._settings))
        await self._check("Text models", _text_models(self._settings))
        tenants: list[Tenant] = []
        configured = self._settings.database_url and self._settings.redis_url
        live = running_servers(self._settings) or (self._settings if configured else None)
        try:
            async with _open(live or self._settings, trial=not live) as stores:
                await self._check("PostgreSQL", _postgres(stores))
                await self._check("Redis", _redis(stores))
                if live:
                    tenants = await stores.tenants.all()
                    await self._services(stores, tenants)
                else:
                    self._report("note", "Services", "None is running. Start them with: banker demo")
        except BankerError as error:
            self._report("FAIL", "PostgreSQL and Redis", str(error))
        await self.language_models(tenants)

    async def language_models(self, tenants: Sequence[Tenant]) -> None:
        settings = ModelSettings()
        if not settings.url:
            self._report("ok", "Language model", "none is configured, so questions get the cited passage")
            return
        with console.status("Timing the language model, which may take minutes on a CPU"):
            reports = await check_models(settings, tenants)
        if not reports:
            self._report("note", "Language model", "Every tenant has turned it off.")
        for report in reports:
            detail = "\n       ".join([report.summary, *report.details()])
            self._report(_MODEL_VERDICTS[report.suits], f"Language model {report.model}", detail)

    async def adapter(self, url: str, tenant_id: str | None, sign_in: tuple[str, str] | None) -> None:
        credentials = {}
        if tenant_id:
            credentials = (await read_tenant(tenant_id, self._settings.data_dir)).bank.model_dump()
        try:
            bank = BankConnection.model_validate(credentials | {"url": url})
        except ValidationError:
            raise BankerError(f"--bank needs an http or https address, not {url!r}.") from None
        for finding in await check_bank(bank, sign_in):
            self._report(finding.verdict, finding.name, finding.detail)
        if not sign_in:
            self._report("note", "The routes behind the sign-in", "Check them too with: --account NUMBER")

    async def _services(self, stores: Stores, tenants: Sequence[Tenant]) -> None:
        if not tenants:
            self._report("FAIL", "Tenants", "There is none. Add one with: banker tenant add FILE")
        for tenant in tenants:
            await self._check(f"Voice of {tenant.id}", _voice(MediaClient(stores.redis), tenant))
            await self._check(f"Bank of {tenant.id}", _bank(tenant))
        nodes = await Node.announced(stores.redis)
        for node in nodes:
            await self._check(f"Render node {node.url}", check_node(node))
        if not nodes and any(tenant.avatar.renderer == "unreal" for tenant in tenants):
            self._report("FAIL", "Render nodes", "A tenant wants Unreal. Start one with: banker render-node")

    async def _check(self, part: str, check: Awaitable[str]) -> None:
        try:
            self._report("ok", part, await check)
        except (BankerError, asyncpg.PostgresError, *STORES_DOWN) as error:
            self._report("FAIL", part, str(error))

    def _report(self, verdict: str, part: str, detail: str) -> None:
        self.faults += verdict == "FAIL"
        console.print(
            Text.assemble((f"{verdict:5}", _STYLES[verdict]), f"{part}: {detail}" if detail else part)
        )


@asynccontextmanager
async def _open(settings: Settings, *, trial: bool) -> AsyncIterator[Stores]:
    """A trial proves that the local servers start, without touching the data folder's database."""
    async with AsyncExitStack() as stack:
        if trial:
            if not settings.database_url:  # a configured database needs the data folder's own secret key
                scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
                settings = settings.model_copy(update={"data_dir": scratch})
            settings = await stack.enter_async_context(local_servers(settings))
        yield await stack.enter_async_context(open_stores(settings))


async def _widget() -> str:
    if not (STATIC / "widget.js").exists():
        raise BankerError("It isn't built. Run: make setup")
    return "built"


async def _speech_models(settings: Settings) -> str:
    media = MediaSettings()
    await asyncio.to_thread(fetch_speech_models, settings)
    return f"{media.whisper_model} and {media.voice}"


async def _text_models(settings: Settings) -> str:
    await asyncio.to_thread(fetch_text_models, settings)
    await asyncio.to_thread(fetch_encoder, settings.embedding_model, settings.cache_dir)
    embedder = await asyncio.to_thread(Embedder, settings.embedding_model)
    return f"{embedder.model} ({embedder.dimensions} dimensions), and the models for documents"


async def _postgres(stores: Stores) -> str:
    async with stores.database.tenant("") as connection:
        version = await connection.fetchval("SHOW server_version")
        pgvector = await connection.fetchval("SELECT extversion FROM pg_extension WHERE extname = 'vector'")
        unguarded = await connection.fetchval(
            """SELECT string_agg(DISTINCT attrelid::regclass::text, ', ')
               FROM pg_attribute JOIN pg_class ON oid = attrelid
               WHERE (attname = 'tenant_id' OR oid = 'keyring'::regclass) AND relkind = 'r'
                 AND has_table_privilege(oid, 'SELECT') AND NOT row_security_active(oid)"""
        )
    if unguarded:
        raise BankerError(
            f"Tenants aren't kept apart in {unguarded}. Run ALTER TABLE ... ENABLE ROW LEVEL SECURITY."
        )
    return f"{version} with pgvector {pgvector}, migrated, row-level security on"


async def _redis(stores: Stores) -> str:
    return str((await stores.redis.info("server"))["redis_version"])


async def _voice(media: MediaClient, tenant: Tenant) -> str:
    """Has a worker say a sentence and listen to it."""
    try:
        async with media.open_line(tenant, MICROPHONE_RATE) as line:
            async with aclosing(line.speak(_TEST_SENTENCE)) as speech:
                audio = b"".join([piece async for piece in speech if isinstance(piece, bytes)])
            line.send_audio(audio)
            heard = (await line.recognise(0, len(audio) // 2)).text
    except MediaError as error:
        raise BankerError(f"{error} Start one with: banker media-worker") from None
    if "balance" not in heard.lower():
        raise BankerError(
            f"It said {_TEST_SENTENCE!r} and heard {heard!r}. Check the voice and BANKER_WHISPER_MODEL."
        )
    return f"a worker said and heard {heard!r}"


async def _bank(tenant: Tenant) -> str:
    answers, *others = await check_bank(tenant.bank)
    if not answers.ok:
        raise BankerError(f"{answers.detail} Check bank.url in the tenant's file, or start: banker bank-sim")
    if fault := next((finding for finding in others if not finding.ok), None):
        raise BankerError(f"{fault.name}: {fault.detail}")
    return f"{tenant.bank.url} answers"
