"""Probes and metrics, for whoever runs the gateway."""

import hmac

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from core.replies import Wire
from gateway.dependencies import ServicesDep, TokenDep
from gateway.problems import Problem

router = APIRouter(tags=["operations"])


class Health(Wire):
    status: str = "ok"


@router.get("/healthz")
async def healthz() -> Health:
    """The process is alive."""
    return Health()


@router.get("/readyz")
async def readyz(services: ServicesDep, voice: bool = True) -> Health:
    """A spoken turn can be served; with `voice=false`, a typed one."""
    if services.draining.is_set():
        raise Problem(503, "draining", "This gateway is shutting down.")
    await services.stores.database.ping()
    await services.stores.redis.ping()
    if voice and not await services.media.can_serve():
        raise Problem(503, "no_media_worker", "No media worker is ready.")
    return Health()


@router.get("/metrics", response_class=Response)
async def metrics(request: Request, token: TokenDep, services: ServicesDep) -> Response:
    """Prometheus metrics, for the holder of `BANKER_METRICS_TOKEN`."""
    secret = services.settings.metrics_token
    if secret and not hmac.compare_digest(token.encode(), secret.get_secret_value().encode()):
        raise Problem(401, "invalid_token", "Send BANKER_METRICS_TOKEN as the bearer token.")
    if not secret and not request.app.state.public_metrics:
        raise Problem(404, "metrics_closed", "Set BANKER_METRICS_TOKEN to open the metrics.")
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
