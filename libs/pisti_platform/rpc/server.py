"""Serves generated interfaces over gRPC, with health checks and reflection."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Final, NoReturn

import grpc
import structlog
from google.protobuf.message import Message
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from pisti_platform import deadlines, refusals, tracing
from pisti_platform.rpc.callers import KEY_METADATA, Caller, Callers, Rights
from pisti_platform.rpc.credentials import GrpcSettings, server_tls
from pisti_platform.rpc.keepalive import KEEPALIVE
from pisti_platform.rpc.methods import (
    REFUSAL_TRAILER,
    call_name,
    full_name,
    provider,
    unary_methods,
)
from pisti_platform.settings import CannotStart
from pisti_platform.tasks import leave_running

log = structlog.get_logger()

_GRACE_SECONDS: Final = 1
_OPTIONS: Final = (
    ("grpc.so_reuseport", 0),
    *KEEPALIVE,
    ("grpc.http2.min_ping_interval_without_data_ms", 500),
)
_STATUS: Final = {
    refusals.Invalid.kind: grpc.StatusCode.INVALID_ARGUMENT,
    refusals.Unauthenticated.kind: grpc.StatusCode.UNAUTHENTICATED,
    refusals.Forbidden.kind: grpc.StatusCode.PERMISSION_DENIED,
    refusals.NotFound.kind: grpc.StatusCode.NOT_FOUND,
    refusals.Conflict.kind: grpc.StatusCode.FAILED_PRECONDITION,
    refusals.Limited.kind: grpc.StatusCode.RESOURCE_EXHAUSTED,
    refusals.Unavailable.kind: grpc.StatusCode.UNAVAILABLE,
}

Context = grpc.aio.ServicerContext[Any, Any]


class RpcServer:
    """Health checks and reflection are open to all; every other call needs a key and a right."""

    def __init__(self, settings: GrpcSettings, rights: Rights) -> None:
        # Known once it has started.
        self.port = 0
        self._rights = rights
        self._callers = Callers(settings.callers_file)
        self._tls = server_tls(settings)
        self._server = grpc.aio.server(options=_OPTIONS)
        self._health = health.aio.HealthServicer()
        self._names: list[str] = []

    def add(self, interface: type, service: object, **streams: Any) -> None:
        handlers = {
            method.name: grpc.unary_unary_rpc_method_handler(
                self._answering(interface, method.name, getattr(service, method.attribute)),
                request_deserializer=method.request.FromString,
                response_serializer=method.response.SerializeToString,
            )
            for method in unary_methods(interface)
        }
        self._names.append(full_name(interface))
        self._server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(full_name(interface), handlers | streams)]
        )

    async def start(self, address: str) -> None:
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        for name in self._names:
            await self._health.set(name, health_pb2.HealthCheckResponse.SERVING)
        listed = [*self._names, health.SERVICE_NAME, reflection.SERVICE_NAME]
        reflection.enable_server_reflection(listed, self._server)
        try:
            if self._tls:
                self.port = self._server.add_secure_port(address, self._tls)
            else:
                self.port = self._server.add_insecure_port(address)
        except RuntimeError:
            raise CannotStart(f"cannot listen on {address}; set PISTI_GRPC_PORT") from None
        await self._server.start()

    async def stop(self) -> None:
        await self._health.enter_graceful_shutdown()
        await self._server.stop(_GRACE_SECONDS)

    async def admit(self, context: Context, interface: type, method: str) -> Caller:
        """Ends the call unless its caller may make it."""
        try:
            caller = self._callers.identify(metadata_value(context, KEY_METADATA))
            self.require(caller, interface, method)
        except refusals.Refusal as refusal:
            await _refuse(context, refusal)
        return caller

    def allows(self, caller: Caller, interface: type, method: str) -> bool:
        return self._rights(caller, provider(interface), call_name(interface, method))

    def require(self, caller: Caller, interface: type, method: str) -> None:
        if not self.allows(caller, interface, method):
            call = call_name(interface, method)
            raise refusals.Forbidden("call_not_allowed", f"{caller.name} may not call {call}.")

    def _answering(
        self, interface: type, method: str, call: Callable[[Any], Awaitable[Message]]
    ) -> Any:
        name = call_name(interface, method)

        async def answer(request: Message, context: Context) -> Message:
            await self.admit(context, interface, method)
            try:
                with (
                    deadlines.answering(context.time_remaining()),
                    tracing.follow(name, metadata_value(context, tracing.HEADER)),
                ):
                    deadlines.check()
                    return await _to_its_end(call(request))
            except refusals.Refusal as refusal:
                await _refuse(context, refusal)
            except Exception:
                log.exception("call failed", call=name)
                await context.abort(grpc.StatusCode.INTERNAL, "internal error")

        return answer


async def _to_its_end(work: Awaitable[Message]) -> Message:
    task = asyncio.ensure_future(work)
    try:
        await asyncio.wait([task])
    except asyncio.CancelledError:
        leave_running(task)
        raise
    return task.result()


def metadata_value(context: Context, key: str) -> str:
    return next((str(v) for k, v in tuple(context.invocation_metadata() or ()) if k == key), "")


async def _refuse(context: Context, refusal: refusals.Refusal) -> NoReturn:
    trailer = ((REFUSAL_TRAILER, refusal.to_message().SerializeToString()),)
    await context.abort(_STATUS[refusal.kind], str(refusal), trailer)
