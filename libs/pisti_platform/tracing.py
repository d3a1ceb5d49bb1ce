"""Follows a request through gRPC and Kafka. It is off, and not even imported, unless asked for.

A trace is passed on as a W3C `traceparent`, and the empty string stands for none. Spans hold names
and outcomes only: no payload and no error's text, since either can quote a card.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TYPE_CHECKING, Final

from pydantic import Field

from pisti_platform.refusals import Refusal
from pisti_platform.settings import Settings

if TYPE_CHECKING:
    from opentelemetry.trace import Tracer

HEADER: Final = "traceparent"

_NO_SPAN: Final = nullcontext()
_current: ContextVar[str] = ContextVar("trace", default="")
_tracer: "Tracer | None" = None


class TracingSettings(Settings):
    otlp_url: str | None = Field(None, pattern=r"^https?://")
    """An OpenTelemetry collector, such as `http://collector:4318`. Unset, nothing is traced."""
    trace_ratio: float = Field(0.01, ge=0, le=1)
    """The share of requests that is traced."""


def start(settings: TracingSettings, service: str) -> Callable[[], None]:
    """Gives the function that sends what is still waiting, and stops."""
    global _tracer
    if not settings.otlp_url:
        return lambda: None
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor
    from opentelemetry.sdk.trace.sampling import ParentBasedTraceIdRatio

    provider = TracerProvider(
        ParentBasedTraceIdRatio(settings.trace_ratio),
        Resource.create({"service.name": service}),
        shutdown_on_exit=False,
    )
    endpoint = f"{settings.otlp_url.rstrip('/').removesuffix('/v1/traces')}/v1/traces"
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(endpoint, timeout=2)))
    _tracer = provider.get_tracer("pisti")
    return provider.shutdown


def is_on() -> bool:
    return _tracer is not None


def current() -> str:
    return _current.get()


def begin(name: str) -> AbstractContextManager[None]:
    """Starts a trace, for the share of calls that is sampled."""
    return _span(_tracer, name, "") if _tracer else _NO_SPAN


def follow(name: str, trace: str) -> AbstractContextManager[None]:
    """Goes on with a trace, if there is one."""
    return _span(_tracer, name, trace) if _tracer and trace else _NO_SPAN


@contextmanager
def _span(tracer: "Tracer", name: str, parent: str) -> Iterator[None]:
    from opentelemetry.trace import StatusCode, set_span_in_context
    from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

    propagator = TraceContextTextMapPropagator()
    span = tracer.start_span(name, propagator.extract({HEADER: parent}))
    headers: dict[str, str] = {}
    if span.is_recording():
        propagator.inject(headers, set_span_in_context(span))
    outer = _current.set(headers.get(HEADER, ""))
    try:
        yield
    except Refusal as refusal:
        span.set_attribute("pisti.refusal", refusal.code)
        raise
    except Exception as error:
        span.set_status(StatusCode.ERROR, type(error).__name__)
        raise
    finally:
        _current.reset(outer)
        span.end()
