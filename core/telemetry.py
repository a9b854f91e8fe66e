"""Logs, metrics and traces. None of them carries what a customer said or anything of theirs."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

import structlog
from opentelemetry import trace
from prometheus_client import Counter, Histogram

from core.settings import Settings

STAGE_SECONDS = Histogram(
    "banker_stage_seconds",
    "Time spent in one stage of a turn",
    ["stage"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.9, 1.5, 2.5, 5, 10),
)
ERRORS = Counter("banker_errors_total", "Failures and refusals, by code", ["code"])

_tracer: trace.Tracer | None = None
"""Unset while traces go nowhere: even a span that isn't recorded costs a turn something."""


@contextmanager
def stage(name: str, **attributes: str) -> Iterator[None]:
    """Times a stage as a metric and as a span."""
    started = time.perf_counter()
    try:
        with _span(_tracer, name, attributes) if _tracer else nullcontext():
            yield
    finally:
        STAGE_SECONDS.labels(name).observe(time.perf_counter() - started)


@contextmanager
def _span(tracer: trace.Tracer, name: str, attributes: dict[str, str]) -> Iterator[None]:
    """Exceptions' messages may hold data, so spans omit them."""
    with tracer.start_as_current_span(
        name, attributes=attributes, record_exception=False, set_status_on_exception=False
    ) as span:
        try:
            yield
        except Exception as error:
            span.set_status(trace.StatusCode.ERROR, type(error).__name__)
            raise


def configure_telemetry(service: str, settings: Settings) -> None:
    _configure_logs(service, settings)
    if settings.otlp_endpoint:
        _export_traces(service, settings.otlp_endpoint)


def _configure_logs(service: str, settings: Settings) -> None:
    shared: list[structlog.typing.Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
        lambda _logger, _level, entry: {"service": service, **entry},
    ]
    renderer = (
        structlog.processors.JSONRenderer()
        if settings.log_format == "json"
        else structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback)
    )
    structlog.configure(
        processors=[*shared, renderer],
        wrapper_class=structlog.make_filtering_bound_logger(settings.log_level),
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )
    # Libraries log addresses and request bodies below WARNING, so that is their floor.
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processor=renderer, foreign_pre_chain=shared))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)


def _export_traces(service: str, endpoint: str) -> None:
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    global _tracer
    provider = TracerProvider(resource=Resource({"service.name": f"banker-{service}"}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(f"{endpoint.rstrip('/')}/v1/traces")))
    trace.set_tracer_provider(provider)
    _tracer = provider.get_tracer("virtual-banker")
