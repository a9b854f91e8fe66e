"""A media worker's settings."""

from typing import Literal

from pydantic import Field

from core.settings import EnvSettings
from media.voice_names import PRESET_VOICES


class MediaSettings(EnvSettings):
    """Recognition and speech."""

    whisper_model: str = "openai/whisper-base"
    """A hub name or a folder, in Transformers' safetensors form (converted once) or CTranslate2's."""
    parakeet_model: str = "nvidia/parakeet-tdt-0.6b-v3"
    """The recogniser for noisy rooms: a hub name or a folder, in Transformers' safetensors form."""
    parakeet: Literal["auto", "on", "off"] = "auto"
    """Whether a worker uses it. `auto` does beside the default Whisper on a CPU, given 4 GB of memory."""
    voice: str = PRESET_VOICES["maya"]
    """The Piper voice that a worker loads at its start. Others load when a tenant's call needs them."""
    voice_repository: str = "rhasspy/piper-voices"
    """Where voices are found by name: a hub name, or a folder that is laid out the same way."""
    voice_variation: float = Field(1, ge=0, le=1)
    """How much a voice's rhythm and tone vary by chance. At 0 it says the same words in the same way."""
    media_device: Literal["auto", "cpu", "cuda"] = "auto"
    """Where the models run. `auto` takes a CUDA device when there is one that works."""
    media_threads: int = Field(2, ge=1)
    """Threads for one recognition or one chunk of speech. For more cores, run more workers."""
    media_capacity: int = Field(8, ge=1)
    """Calls that one worker takes at once."""
    media_voices: int = Field(3, ge=1)
    """Voices that one worker keeps loaded, at about 100 MB each."""
    media_host: str = "127.0.0.1"
    """The address that a worker listens on."""
    media_port: int = Field(0, ge=0, le=65535)
    """Its port. 0 takes a free one."""
    media_announced_host: str | None = None
    """The address by which gateways reach it. Unset, the one that it listens on, or else the machine's."""
    media_metrics_port: int | None = Field(None, ge=1, le=65535)
    """Serves a worker's Prometheus metrics, from when it is warm. Unset, they aren't served."""
    media_drain_seconds: float = Field(25, ge=0)
    """How long calls may go on after SIGTERM."""
