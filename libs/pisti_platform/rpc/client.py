"""Clients of generated interfaces."""

from collections.abc import Awaitable, Callable
from types import SimpleNamespace
from typing import Final, TypeVar, cast

import grpc
import structlog
from google.protobuf.message import Message

from pisti_contracts import platform_pb2
from pisti_platform import deadlines, refusals, tracing
from pisti_platform.rpc.channels import Replicas
from pisti_platform.rpc.credentials import Dialling
from pisti_platform.rpc.methods import REFUSAL_TRAILER, Method, full_name, provider, unary_methods

T = TypeVar("T")
log = structlog.get_logger()

DEADLINE_SECONDS: Final = 10
_NOT_LET_IN: Final = ("unknown_caller", "call_not_allowed")


def connect(
    interface: type[T],
    channel: grpc.aio.Channel | Replicas,
    dialling: Dialling,
    deadline_seconds: float = DEADLINE_SECONDS,
) -> T:
    def stub(method: Method) -> Callable[[Message], Awaitable[Message]]:
        remote: Callable[..., Awaitable[Message]] = channel.unary_unary(
            f"/{full_name(interface)}/{method.name}",
            request_serializer=method.request.SerializeToString,
            response_deserializer=method.response.FromString,
        )

        async def call(request: Message) -> Message:
            seconds, metadata = deadlines.seconds_left(deadline_seconds), dialling.metadata
            if trace := tracing.current():
                metadata += ((tracing.HEADER, trace),)
            try:
                # Waiting rides out a restart, which a caller would otherwise see as a failure.
                return await remote(
                    request, timeout=seconds, metadata=metadata, wait_for_ready=True
                )
            except grpc.aio.AioRpcError as error:
                raise _translate(error, provider(interface)) from None

        return call

    return cast(T, SimpleNamespace(**{m.attribute: stub(m) for m in unary_methods(interface)}))


def _translate(error: grpc.aio.AioRpcError, service: str) -> Exception:
    trailer = (error.trailing_metadata() or grpc.aio.Metadata()).get(REFUSAL_TRAILER)
    if isinstance(trailer, bytes):
        refusal = refusals.from_message(platform_pb2.Refusal.FromString(trailer))
        if refusal.code not in _NOT_LET_IN:
            return refusal
        # The operator's to mend, and no answer to the player. Events wait for it.
        log.error("a service does not let us in", service=service, reason=refusal.detail)
    if error.code() == grpc.StatusCode.INTERNAL:
        return RuntimeError(f"the {service} service failed: {error.details()}")
    # UNIMPLEMENTED too: in a rolling upgrade, an old replica lacks the new calls.
    return refusals.unavailable(f"The {service} service")
