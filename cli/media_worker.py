"""`banker media-worker`"""

from cli.common import run
from core.settings import Settings


def media_worker() -> None:
    """Run one media worker: voice activity, recognition and speech. It needs only Redis."""
    from core.telemetry import configure_telemetry
    from media.settings import MediaSettings
    from media.worker.server import run_worker

    settings = Settings()
    configure_telemetry("media-worker", settings)
    run(run_worker(settings, MediaSettings()))
