"""A table replica's end of the link: many calls and watches on one stream."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial
from typing import Any, Final

import grpc
import structlog

from pisti_contracts import table_link_pb2 as pb
from pisti_contracts.interfaces import TableLinkService, TableService
from pisti_platform import deadlines, tracing
from pisti_platform.refusals import Refusal, unavailable
from pisti_platform.rpc.batches import Batches, Overflow
from pisti_platform.rpc.methods import call_name, unary_methods
from pisti_platform.rpc.server import RpcServer
from pisti_platform.tasks import Tasks
from pisti_table_link.interface import Gateway, TableReplica, Unwatch, calling_gateway

log = structlog.get_logger()

WATCH: Final = "Watch"
UNWATCH: Final = "Unwatch"

_METHODS: Final = {method.name: method for method in unary_methods(TableService)}
_Context = grpc.aio.ServicerContext[pb.LinkRequest, pb.LinkResponse]


def link_handler(server: RpcServer, replica: TableReplica, tasks: Tasks) -> Any:
    async def link(requests: AsyncIterator[pb.LinkRequest], context: _Context) -> None:
        caller = await server.admit(context, TableLinkService, "Link")
        gateway = object() if caller.name == "gateway" else None
        session = _Session(replica, tasks, partial(server.require, caller, TableService), gateway)
        if gateway:
            replica.gateway_linked()
        try:
            with suppress(ExceptionGroup):
                await session.run(requests, context)
        finally:
            if gateway:
                replica.gateway_lost(gateway)
            session.close()

    return grpc.stream_stream_rpc_method_handler(
        link,
        request_deserializer=pb.LinkRequest.FromString,
        response_serializer=pb.LinkResponse.SerializeToString,
    )


class _RemoteWatcher:
    __slots__ = ("_id", "_replies", "unwatch")

    def __init__(self, watch_id: int, replies: Batches[pb.Reply]) -> None:
        self._id = watch_id
        self._replies = replies
        self.unwatch: Unwatch | None = None

    def push(self, frame: bytes, seq: int) -> None:
        self._replies.put(pb.Reply(id=self._id, frame=frame, seq=seq))

    def end(self, reason: pb.WatchEnd.ValueType) -> None:
        self._replies.put(pb.Reply(id=self._id, ended=reason))


class _Session:
    def __init__(
        self,
        replica: TableReplica,
        tasks: Tasks,
        require_right: Callable[[str], None],
        gateway: Gateway,
    ) -> None:
        self._gateway = gateway
        self._replica = replica
        self._require_right = require_right
        self._allowed: set[str] = set()
        # Not the session's own: a call runs to its end even if the link breaks.
        self._tasks = tasks
        self._replies: Batches[pb.Reply] = Batches()
        self._watchers: dict[int, _RemoteWatcher] = {}

    async def run(self, requests: AsyncIterator[pb.LinkRequest], context: _Context) -> None:
        async with asyncio.TaskGroup() as group:
            writer = group.create_task(self._write(context))
            async for request in requests:
                for call in request.calls:
                    self._begin(call)
            writer.cancel()

    def close(self) -> None:
        for watch_id in list(self._watchers):
            self._unwatch(watch_id)

    async def _write(self, context: _Context) -> None:
        try:
            while True:
                await context.write(pb.LinkResponse(replies=await self._replies.take()))
        except Overflow:
            log.error("a link was cut, as its caller did not keep up")
            raise

    def _begin(self, call: pb.Call) -> None:
        if call.method == UNWATCH:
            self._unwatch(call.id)
            return
        if call.method == WATCH:
            self._watchers[call.id] = _RemoteWatcher(call.id, self._replies)
        self._tasks.spawn(self._answer(call))

    def _unwatch(self, watch_id: int) -> None:
        watcher = self._watchers.pop(watch_id, None)
        if watcher and watcher.unwatch:
            watcher.unwatch()

    async def _answer(self, call: pb.Call) -> None:
        calling_gateway.set(self._gateway)
        try:
            name = call_name(TableService, call.method)
            if name not in self._allowed:
                self._require_right(call.method)
                self._allowed.add(name)
            with deadlines.answering(call.wait_ms / 1000 or None), tracing.follow(name, call.trace):
                if call.method == WATCH:
                    response = await self._watch(call)
                else:
                    method = _METHODS[call.method]
                    request = method.request.FromString(call.request)
                    response = await getattr(self._replica, method.attribute)(request)
            reply = pb.Reply(id=call.id, response=response.SerializeToString())
        except Refusal as refusal:
            reply = pb.Reply(id=call.id, refusal=refusal.to_message())
        except Exception:
            log.exception("call failed", method=call.method)
            reply = pb.Reply(id=call.id, refusal=unavailable("The table").to_message())
        self._replies.put(reply)

    async def _watch(self, call: pb.Call) -> pb.WatchResponse:
        watcher = self._watchers.get(call.id)
        if watcher is None:
            return pb.WatchResponse()
        request = pb.WatchRequest.FromString(call.request)
        response, watcher.unwatch = await self._replica.watch(request, watcher)
        if call.id not in self._watchers:  # given up meanwhile
            watcher.unwatch()
        return response
