"""A table replica's end of the link: many calls and watches on one stream."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial
from typing import Final, TypeVar

import grpc
import structlog
from google.protobuf.message import DecodeError, Message

from pisti_contracts import table_link_pb2 as pb
from pisti_contracts.interfaces import TableLinkService, TableService
from pisti_contracts.table_pb2 import PlayRequest, PlayResponse
from pisti_platform import deadlines, tracing
from pisti_platform.bus.mailboxes import EVERYONE, MAILBOXES
from pisti_platform.refusals import Refusal, invalid_field, unavailable
from pisti_platform.rpc.batches import Batches, Overflow
from pisti_platform.rpc.callers import Caller
from pisti_platform.rpc.methods import call_name, unary_methods
from pisti_platform.rpc.server import RpcServer, metadata_value
from pisti_platform.tasks import Tasks
from pisti_table_link.interface import Gateway, GatewayLink, TableReplica, Unwatch, calling_gateway

M = TypeVar("M", bound=Message)
log = structlog.get_logger()

PLAY: Final = "Play"
WATCH: Final = "Watch"
UNWATCH: Final = "Unwatch"

MAILBOX_METADATA: Final = "pisti-mailbox"

_ROLE_METADATA: Final = "pisti-caller"
_GATEWAY: Final = "gateway"
_METHODS: Final = {method.name: method for method in unary_methods(TableService)}
_Context = grpc.aio.ServicerContext[pb.LinkRequest, pb.LinkResponse]


def add_tables(server: RpcServer, replica: TableReplica, tasks: Tasks, directory: object) -> None:
    """Serves both of the table's interfaces. `directory` answers ListOwners."""

    async def link(requests: AsyncIterator[pb.LinkRequest], context: _Context) -> None:
        caller = await server.admit(context, TableLinkService, "Link")
        gateway = GatewayLink(_mailbox(context)) if _is_gateway(server, caller, context) else None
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

    handler = grpc.stream_stream_rpc_method_handler(
        link,
        request_deserializer=pb.LinkRequest.FromString,
        response_serializer=pb.LinkResponse.SerializeToString,
    )
    server.add(TableService, replica)
    server.add(TableLinkService, directory, Link=handler)


def _is_gateway(server: RpcServer, caller: Caller, context: _Context) -> bool:
    """Clocks run while a gateway is linked, so only a caller that can pass on a play may be one."""
    says_so = metadata_value(context, _ROLE_METADATA) == _GATEWAY
    return caller.name == _GATEWAY or (says_so and server.allows(caller, TableService, PLAY))


def _mailbox(context: _Context) -> int:
    said = metadata_value(context, MAILBOX_METADATA)
    return next((one for one in MAILBOXES if str(one) == said), EVERYONE)


def _decoded(kind: type[M], call: pb.Call) -> M:
    try:
        return kind.FromString(call.request)
    except DecodeError:
        raise invalid_field("request", f"must be a {kind.DESCRIPTOR.name}") from None


class _RemoteWatcher:
    __slots__ = ("_id", "_replies", "_watchers", "unwatch")

    def __init__(
        self, watch_id: int, replies: Batches[pb.Reply], watchers: dict[int, "_RemoteWatcher"]
    ) -> None:
        self._id = watch_id
        self._replies = replies
        self._watchers = watchers
        self.unwatch: Unwatch | None = None

    @property
    def is_wanted(self) -> bool:
        return self._watchers.get(self._id) is self

    def push(self, frame: bytes, seq: int) -> None:
        self._replies.put(pb.Reply(id=self._id, frame=frame, seq=seq))

    def end(self, reason: pb.WatchEnd.ValueType) -> None:
        self._replies.put(pb.Reply(id=self._id, ended=reason))
        self.forget()

    def forget(self) -> None:
        if self.is_wanted:
            del self._watchers[self._id]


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
        calling_gateway.set(self._gateway)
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
        if call.method == PLAY and not call.trace and self._offer(call):
            return
        # A watch that lost its id to another could never be given up, and would hold its seat.
        if call.method in (WATCH, UNWATCH):
            self._unwatch(call.id)
        if call.method == WATCH:
            watcher = _RemoteWatcher(call.id, self._replies, self._watchers)
            self._watchers[call.id] = watcher
            self._tasks.spawn(self._answer(call, watcher))
        elif call.method != UNWATCH:
            self._tasks.spawn(self._answer(call))

    def _offer(self, call: pb.Call) -> bool:
        answer = partial(self._answer_play, call.id)
        try:
            self._admit(PLAY)
            deadline = deadlines.for_answering(call.wait_ms / 1000 or None)
            return self._replica.offer_play(_decoded(PlayRequest, call), deadline, answer)
        except Refusal as refusal:
            answer(refusal)
            return True

    def _answer_play(self, call_id: int, outcome: int | Refusal) -> None:
        if isinstance(outcome, Refusal):
            self._replies.put(pb.Reply(id=call_id, refusal=outcome.to_message()))
        else:
            response = PlayResponse(seq=outcome).SerializeToString()
            self._replies.put(pb.Reply(id=call_id, response=response))

    def _unwatch(self, watch_id: int) -> None:
        watcher = self._watchers.pop(watch_id, None)
        if watcher and watcher.unwatch:
            watcher.unwatch()

    async def _answer(self, call: pb.Call, watcher: _RemoteWatcher | None = None) -> None:
        calling_gateway.set(self._gateway)
        try:
            self._admit(call.method)
            name = call_name(TableService, call.method)
            with deadlines.answering(call.wait_ms / 1000 or None), tracing.follow(name, call.trace):
                if watcher:
                    response = await self._watch(_decoded(pb.WatchRequest, call), watcher)
                else:
                    method = _METHODS[call.method]
                    request = _decoded(method.request, call)
                    response = await getattr(self._replica, method.attribute)(request)
            reply = pb.Reply(id=call.id, response=response.SerializeToString())
        except Refusal as refusal:
            reply = pb.Reply(id=call.id, refusal=refusal.to_message())
        except Exception:
            log.exception("call failed", method=call.method)
            reply = pb.Reply(id=call.id, refusal=unavailable("The table").to_message())
        if watcher and not watcher.unwatch:
            watcher.forget()
        self._replies.put(reply)

    def _admit(self, method: str) -> None:
        if method not in self._allowed:
            if method != WATCH and method not in _METHODS:
                raise invalid_field("method", "must be one of TableService, Watch or Unwatch")
            self._require_right(method)
            self._allowed.add(method)

    async def _watch(self, request: pb.WatchRequest, watcher: _RemoteWatcher) -> pb.WatchResponse:
        if not watcher.is_wanted:
            return pb.WatchResponse()
        response, watcher.unwatch = await self._replica.watch(request, watcher)
        if not watcher.is_wanted:  # given up meanwhile
            watcher.unwatch()
        return response
