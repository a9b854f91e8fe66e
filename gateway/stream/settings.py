"""The limits of streams that an operator may change."""

from pydantic import Field

from core.settings import EnvSettings


class StreamSettings(EnvSettings):
    """Streams."""

    max_streams: int = Field(2_000, ge=1)
    """Open streams on one gateway. Beyond this, new ones are refused."""
    max_webrtc_streams: int = Field(24, ge=0)
    """Those of them that may use WebRTC, which costs the gateway far more than a WebSocket does."""
    hello_seconds: float = Field(10, gt=0)
    """How long a new stream has to send its `hello`."""
    stream_idle_seconds: float = Field(600, gt=0)
    """A stream is closed after this long without an event in either direction. Silent audio doesn't count."""
    audio_lead_ms: int = Field(120, ge=40, le=190)
    """How far ahead a WebSocket's audio is sent. More rides out a worse network; less stops sooner."""
