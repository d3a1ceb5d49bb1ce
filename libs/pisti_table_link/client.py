"""A caller's end of the link to one table replica."""

import asyncio
import math
import time
from contextlib import suppress
from itertools import count
from typing import Any, Final

import grpc

from pisti_contracts import table_link_pb2 as pb
from pisti_contracts.interfaces import TableLinkService
from pisti_contracts.table_pb2 import PlayResponse
from pisti_platform import deadlines, refusals, tracing
from pisti_platform.rpc.batches import Batches
from pisti_platform.rpc.channels import open_channel
from pisti_platform.rpc.credentials import Dialling
from pisti_platform.rpc.methods import full_name
from pisti_table_link.interface import PlayAnswer, Unwatch, Watcher
from pisti_table_link.server import PLAY, UNWATCH, WATCH

_ANSWER_SECONDS: Final = 5
# Replies need no gap, as they come a commit at a time.
_GAP_SECONDS: Final = 0.004


class Link:
    """Lives as long as its stream. When that breaks, calls fail and watches end."""

    def __init__(self, address: str, dialling: Dialling) -> None:
        self.is_open = True
        self._calls: Batches[pb.Call] = Batches(_GAP_SECONDS)
        self._ids = count(1)
        self._answers: dict[int, asyncio.Future[bytes]] = {}
        # With when to give each up, oldest first. One timer serves them all.
        self._plays: dict[int, tuple[float, PlayAnswer]] = {}
        self._plays_timer: asyncio.TimerHandle | None = None
        self._watchers: dict[int, Watcher] = {}
        self._running = asyncio.create_task(self._run(address, dialling))
        self._running.add_done_callback(lambda _: self._break())

    async def call(self, method: str, request: bytes) -> bytes:
        return await self._send(next(self._ids), method, request)

    def send_play(self, request: bytes, answer: PlayAnswer) -> None:
        """Only while the link is open."""
        call_id = next(self._ids)
        self._plays[call_id] = time.monotonic() + _ANSWER_SECONDS, answer
        wait_ms = math.ceil(_ANSWER_SECONDS * 1000)
        self._calls.put(pb.Call(id=call_id, method=PLAY, request=request, wait_ms=wait_ms))
        if self._plays_timer is None:
            self._watch_over_plays()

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
        elif play := self._plays.pop(reply.id, None):
            if body == "refusal":
                play[1](refusals.from_message(reply.refusal))
            else:
                play[1](PlayResponse.FromString(reply.response).seq)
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
        if self._plays_timer:
            self._plays_timer.cancel()
        self._give_up_plays(math.inf)

    def _watch_over_plays(self) -> None:
        self._give_up_plays(now := time.monotonic())
        self._plays_timer = None
        if oldest := next(iter(self._plays.values()), None):
            loop = asyncio.get_running_loop()
            self._plays_timer = loop.call_later(oldest[0] - now, self._watch_over_plays)

    def _give_up_plays(self, now: float) -> None:
        for call_id in [call_id for call_id, (at, _) in self._plays.items() if at <= now]:
            self._plays.pop(call_id)[1](refusals.unavailable("The table"))

    def _give_up(self, call_id: int) -> None:
        if not (answer := self._answers[call_id]).done():
            answer.set_exception(refusals.unavailable("The table"))
            # The router tries a watch again, so from now on this one must push nothing.
            self._watchers.pop(call_id, None)
