"""Which language model server is used, if any."""

from urllib.parse import urlsplit

from pydantic import Field, SecretStr

from core.settings import EnvSettings
from core.tenants import WebAddress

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
    """How long a turn waits for a model to begin."""
    llm_stall_seconds: float = Field(2.5, gt=0)
    """How long it waits for each further token."""
    llm_total_seconds: float = Field(12, gt=0)
    """How long a whole answer may take."""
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

    @property
    def is_openrouter(self) -> bool:
        """OpenRouter's key goes to its own hosts or to a proxy on this machine, and nowhere else."""
        host = urlsplit(self.url or "").hostname or ""
        proxied = (
            host in ("localhost", "127.0.0.1", "::1") and self.openrouter_api_key and not self.llm_api_key
        )
        return f".{host}".endswith(".openrouter.ai") or bool(proxied)

    @property
    def key(self) -> SecretStr | None:
        return self.llm_api_key or (self.openrouter_api_key if self.is_openrouter else None)
