"""A render node's settings."""

from typing import Literal

from pydantic import Field

from core.settings import EnvSettings

STAND_IN = "stand-in"

SignallingFlag = Literal["PixelStreamingURL", "PixelStreamingConnectionURL", "PixelStreamingSignallingURL"]


class RenderSettings(EnvSettings):
    """Render nodes."""

    render_build: str | None = None
    """The packaged Unreal build's executable, or `stand-in` for the stand-in renderer."""
    render_signalling_flag: SignallingFlag = "PixelStreamingConnectionURL"
    """How the build is told where signalling is. It depends on the plugin and on Unreal's version."""
    render_flags: list[str] = []
    """More launch flags, as a JSON list."""
    render_resolution: str = Field("720x720", pattern=r"^[1-9]\d{1,3}x[1-9]\d{1,3}$")
    """The video's width and height."""
    render_gpus: list[int] | None = Field(None, min_length=1)
    """Unreal's adapter numbers, as a JSON list. Unset, every GPU that NVML finds."""
    render_slots_per_gpu: int = Field(2, ge=1)
    """Instances that one GPU may run."""
    render_warm_instances: int | None = Field(None, ge=1)
    """Free instances that are kept running. Unset, every slot's."""
    render_host: str = "127.0.0.1"
    """The address that a node listens on for gateways."""
    render_port: int = Field(0, ge=0, le=65535)
    """Its port. 0 takes a free one."""
    render_announced_host: str | None = None
    """The address by which gateways reach it. Unset, the one that it listens on, or else the machine's."""
    render_first_port: int | None = Field(None, ge=1024, le=65435)
    """From here each slot has 100 ports: signalling, Live Link, then WebRTC. Unset, free ones are taken."""
    render_face_by: Literal["live_link", "ui_interaction"] = "live_link"
    """How the face travels. `ui_interaction` is for hosts where Live Link fails."""
    render_subject: str = Field("Banker", min_length=1, max_length=64)
    """The Live Link subject's name."""
    render_face_offset_ms: int = Field(100, ge=-200, le=1000)
    """How long the face waits for its sound to pass through Unreal. Raise it if the lips come first."""
    render_restart_between_customers: bool = False
    """Resets an instance by starting it afresh, in place of the Blueprint's quicker reset."""
    render_start_seconds: float = Field(180, gt=0)
    """How long an instance may take from its launch to its first answer."""
    render_health_seconds: float = Field(10, gt=0)
    """An instance that doesn't answer within this time is started again."""
    render_lease_seconds: float = Field(10, ge=2)
    """A lease lapses when its gateway has been silent for this long."""
    render_drain_seconds: float = Field(300, ge=0)
    """How long sessions may keep their instances after SIGTERM."""
