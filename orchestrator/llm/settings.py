"""Which language model server is used, if any."""

from collections.abc import Sequence
from typing import get_args
from urllib.parse import urlsplit

from pydantic import Field, SecretStr

from core.settings import EnvSettings
from core.tenant_values import WebAddress
from core.tenants import Tenant
from orchestrator.llm.completions import Deadlines, Job, Prompt

_OPENROUTER = "https://openrouter.ai/api/v1"


class ModelSettings(EnvSettings):
    """The language model."""

    openrouter_api_key: SecretStr | None = Field(None, validation_alias="OPENROUTER_API_KEY")
    """Turns the language model on, at OpenRouter. With neither this nor an address, there is none."""
    llm_base_url: WebAddress | None = None
    """An OpenAI-compatible server in OpenRouter's place, such as `http://localhost:11434/v1` for Ollama."""
    llm_api_key: SecretStr | None = None
    """That server's key, if it wants one."""
    llm_model: str = "openai/gpt-4o-mini"
    """For tenants that name none. Several, with commas between them, are tried in order."""
    llm_first_token_seconds: float = Field(2.5, gt=0)
    """How long a spoken turn waits for a model to begin."""
    llm_stall_seconds: float = Field(2.5, gt=0)
    """How long it waits for each further token."""
    llm_total_seconds: float = Field(12, gt=0)
    """How long a whole spoken answer may take."""
    llm_typed_first_token_seconds: float = Field(20, gt=0)
    """How long a typed turn waits for a model to begin, and for each further token."""
    llm_typed_total_seconds: float = Field(26, gt=0)
    """How long all of a typed turn's calls may take together. The widget gives a turn 30 s."""
    llm_allow_data_collection: bool = False
    """Lets OpenRouter choose providers that may store or train on requests."""
    llm_zero_data_retention: bool = False
    """Has OpenRouter choose only providers that keep nothing."""

    @property
    def url(self) -> str | None:
        return self.llm_base_url or (_OPENROUTER if self.openrouter_api_key else None)

    @property
    def models(self) -> list[str]:
        return self.llm_model.replace(",", " ").split()

    def models_for(self, tenant: Tenant, job: Job) -> list[str]:
        return tenant.language_model.models.get(job) or self.models

    def users_of_models(self, tenants: Sequence[Tenant]) -> dict[str, Tenant]:
        """Each model that any of them may call, with the first that may."""
        users: dict[str, Tenant] = {}
        for tenant in tenants:
            for job in get_args(Job) if tenant.language_model.enabled else ():
                for model in self.models_for(tenant, job):
                    users.setdefault(model, tenant)
        return users

    def deadlines(self, prompt: Prompt) -> Deadlines:
        if prompt.spoken:
            return Deadlines(self.llm_first_token_seconds, self.llm_stall_seconds, self.llm_total_seconds)
        # Where the spoken deadlines were raised for a slow model, typed turns get no less.
        first_token = max(self.llm_typed_first_token_seconds, self.llm_first_token_seconds)
        total = max(self.llm_typed_total_seconds, self.llm_total_seconds) - prompt.waited
        return Deadlines(min(first_token, total), max(first_token, self.llm_stall_seconds), total)

    @property
    def is_at_openrouter(self) -> bool:
        return f".{urlsplit(self.url or '').hostname}".endswith(".openrouter.ai")

    @property
    def is_openrouter(self) -> bool:
        """OpenRouter's key goes to its own hosts or to a proxy on this machine, and nowhere else."""
        host = urlsplit(self.url or "").hostname or ""
        proxied = (
            host in ("localhost", "127.0.0.1", "::1") and self.openrouter_api_key and not self.llm_api_key
        )
        return self.is_at_openrouter or bool(proxied)

    @property
    def key(self) -> SecretStr | None:
        return self.llm_api_key or (self.openrouter_api_key if self.is_openrouter else None)
