"""Puts the routes together."""

from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from gateway.middleware import AdmissionControl, TenantOrigins
from gateway.problems import MEDIA_TYPE, ProblemDocument, answer_with_problems
from gateway.routes import (
    conversation,
    downloads,
    operations,
    renderer,
    sessions,
    staff,
    staff_answers,
    staff_knowledge,
    staff_queue,
    staff_records,
    staff_tickets,
)
from gateway.services import GatewayServices
from gateway.static_files import serve_console, serve_widget
from gateway.stream import routes as stream

ROUTERS = (
    sessions.router,
    conversation.router,
    downloads.router,
    stream.router,
    renderer.router,
    operations.router,
    staff.router,
    staff_queue.router,
    staff_tickets.router,
    staff_records.router,
    staff_knowledge.router,
    staff_answers.router,
)

_PROBLEM: dict[str, Any] = {
    "description": "A problem document (RFC 9457)",
    "content": {MEDIA_TYPE: {"schema": ProblemDocument.model_json_schema()}},
}


def create_app(services: GatewayServices, *, public_metrics: bool = False) -> FastAPI:
    # The offline variant serves /docs from its own files instead of a CDN's.
    app = FastAPIOffline(
        title="Virtual Banker",
        version=version("virtual-banker"),
        redoc_url=None,
        responses={"4XX": _PROBLEM, "503": _PROBLEM},
        swagger_ui_parameters={"validatorUrl": None},
        # The framework's own spans would carry addresses and exception messages.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.services = services
    app.state.public_metrics = public_metrics
    for router in ROUTERS:
        app.include_router(router)
    serve_widget(app)
    serve_console(app)
    answer_with_problems(app)
    app.add_middleware(AdmissionControl, max_in_flight=services.settings.max_requests_in_flight)
    app.add_middleware(TenantOrigins, tenants=services.stores.tenants)
    return app
