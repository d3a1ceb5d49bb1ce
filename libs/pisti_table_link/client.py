"""A caller's end of the link to one table replica."""

import asyncio
import math
from contextlib import suppress
from itertools import count
from typing import Any, Final

import grpc

from pisti_contracts import table_link_pb2 as pb
from pisti_contracts.interfaces import TableLinkService
from pisti_platform import deadlines, refusals, tracing
from pisti_platform.rpc.batches import Batches
from pisti_platform.rpc.channels import open_channel
from pisti_platform.rpc.credentials import Dialling
from pisti_platform.rpc.methods import full_name
from pisti_table_link.interface import Unwatch, Watcher
from pisti_table_link.server import UNWATCH, WATCH

_ANSWER_SECONDS: Final = 5


class Link:
    """Lives as long as its stream. When that breaks, calls fail and watches end."""

    def __init__(self, address: str, dialling: Dialling) -> None:
        self.is_open = True
        self._calls: Batches[pb.Call] = Batches()
        self._ids = count(1)
        self._answers: dict[int, asyncio.Future[bytes]] = {}
        self._watchers: dict[int, Watcher] = {}
        self._running = asyncio.create_task(self._run(address, dialling))
        self._running.add_done_callback(lambda _: self._break())

    async def call(self, method: str, request: bytes) -> bytes:
        return await self._send(next(self._ids), method, request)

    async def watch(self, request: bytes, watcher: Watcher) -> tuple[bytes, Unwatch]:
        watch_id = next(self._ids)

        def unwatch() -> None:
            self._watchers.pop(watch_id, None)
            self._calls.put(pb.Call(id=watch_id, method=UNWATCH))

        self._watchers[watch_id] = watcher
        try:
            return await self._send(watch_id, WATCH, request), unwatch
        except BaseException:
            unwatch()
            raise

    async def close(self) -> None:
        self._running.cancel()
        await asyncio.wait([self._running])

    async def _send(self, call_id: int, method: str, request: bytes) -> bytes:
        if not self.is_open:
            raise refusals.unavailable("The table")
        loop, seconds = asyncio.get_running_loop(), deadlines.seconds_left(_ANSWER_SECONDS)
        answer: asyncio.Future[bytes] = loop.create_future()
        self._answers[call_id] = answer
        deadline = loop.call_later(seconds, self._give_up, call_id)
        self._calls.put(
            pb.Call(
                id=call_id,
                method=method,
                request=request,
                trace=tracing.current(),
                wait_ms=math.ceil(seconds * 1000),
            )
        )
        try:
            return await answer
        finally:
            deadline.cancel()
            del self._answers[call_id]

    async def _run(self, address: str, dialling: Dialling) -> None:
        async with open_channel(address, dialling) as channel:
            stream: grpc.aio.StreamStreamCall[Any, pb.LinkResponse]
            stream = channel.stream_stream(
                f"/{full_name(TableLinkService)}/Link",
                request_serializer=pb.LinkRequest.SerializeToString,
                response_deserializer=pb.LinkResponse.FromString,
            )(metadata=dialling.metadata)
            # However the stream fails, the outcome is the same: the link is broken.
            with suppress(ExceptionGroup):
                async with asyncio.TaskGroup() as group:
                    writer = group.create_task(self._write(stream))
                    async for response in stream:
                        for reply in response.replies:
                            self._receive(reply)
                    writer.cancel()

    async def _write(self, stream: "grpc.aio.StreamStreamCall[Any, pb.LinkResponse]") -> None:
        while True:
            await stream.write(pb.LinkRequest(calls=await self._calls.take()))

    def _receive(self, reply: pb.Reply) -> None:
        body = reply.WhichOneof("body")
        if body == "frame":
            if watcher := self._watchers.get(reply.id):
                watcher.push(reply.frame, reply.seq)
        elif body == "ended":
            if watcher := self._watchers.pop(reply.id, None):
                watcher.end(reply.ended)
        elif (answer := self._answers.get(reply.id)) and not answer.done():
            if body == "refusal":
                answer.set_exception(refusals.from_message(reply.refusal))
            else:
                answer.set_result(reply.response)

    def _break(self) -> None:
        self.is_open = False
        for call_id in self._answers:
            self._give_up(call_id)
        for watcher in list(self._watchers.values()):
            watcher.end(pb.WATCH_END_MOVED)
        self._watchers.clear()

    def _give_up(self, call_id: int) -> None:
        if not (answer := self._answers[call_id]).done():
            answer.set_exception(refusals.unavailable("The table"))
            # The router tries a watch again, so from now on this one must push nothing.
            self._watchers.pop(call_id, None)
