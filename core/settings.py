"""Settings that every process shares. Each package adds its own by subclassing `EnvSettings`."""

from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_cache_path, user_data_path
from pydantic import AfterValidator, Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from core.errors import BankerError

Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())]


class EnvSettings(BaseSettings):
    """Reads `BANKER_*` variables, then `.env`. A field's docstring is its entry in the settings reference."""

    model_config = SettingsConfigDict(
        env_prefix="BANKER_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        use_attribute_docstrings=True,
        populate_by_name=True,
    )

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except UnicodeDecodeError:
            raise BankerError(".env isn't UTF-8 text. Save it as UTF-8.") from None


class Settings(EnvSettings):
    """Stores, folders and telemetry."""

    database_url: str | None = None
    """PostgreSQL with pgvector. Unset, a local server runs from the data folder."""
    migration_database_url: str | None = None
    """The login that owns the tables, for `banker migrate`. Unset, `BANKER_DATABASE_URL`."""
    bank_database_url: str | None = None
    """The simulated bank's database. Unset, `BANKER_DATABASE_URL`."""
    database_pool_size: int = Field(10, ge=1)
    """Connections that one process may hold."""
    redis_url: str | None = None
    """Redis. Unset, a local server runs from the data folder."""
    secret_key: SecretStr | None = Field(None, min_length=32)
    """Seals stored secrets and signs tokens. Required, except with a data folder, which keeps its own."""
    fallback_secret_key: SecretStr | None = Field(None, min_length=32)
    """A second key that is accepted, but seals and signs nothing. For changing `BANKER_SECRET_KEY`."""
    data_dir: Folder = Field(default_factory=lambda: user_data_path("virtual-banker"))
    """Where the local servers keep their data. Unset, `virtual-banker` in the user's data folder."""
    cache_dir: Folder = Field(default_factory=lambda: user_cache_path("virtual-banker"))
    """Where converted models and the local servers' programs are kept. Unset, the user's cache folder."""
    embedding_model: str = "Xenova/all-MiniLM-L6-v2"
    """The sentence embedding model for routing: a hub name or a folder with an ONNX export."""
    task_folder: Folder | None = None
    """A folder of the bank's own tasks, one Python file each, which run inside the gateway."""
    rate_limits: bool = True
    """`off` lifts the rate limits, for load tests. The lock-out after wrong codes stays on."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    """The least severe message that is logged."""
    log_format: Literal["json", "text"] = "json"
    """JSON lines for a collector, or text for a terminal."""
    otlp_endpoint: str | None = None
    """An OpenTelemetry collector's HTTP address. Unset, no traces leave the process."""
