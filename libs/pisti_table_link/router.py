"""Sends each table call to the table's owner, and follows the table when it moves."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, Final, TypeVar, cast

from google.protobuf.message import Message

from pisti_contracts import table_link_pb2 as pb
from pisti_contracts.interfaces import TableLinkService, TableService
from pisti_contracts.table_pb2 import FindSeatsRequest, FindSeatsResponse, OpenRequest, PlayRequest
from pisti_platform import deadlines
from pisti_platform.refusals import Refusal, Unavailable, unavailable
from pisti_platform.rpc.credentials import Dialling
from pisti_platform.rpc.methods import Method, unary_methods
from pisti_platform.tasks import Tasks
from pisti_table_link.client import Link
from pisti_table_link.interface import PlayAnswer, Unwatch, Watcher
from pisti_table_link.leases import lease_of, leases_in

T = TypeVar("T")

# Longer than a lease, so that a call outlasts a dead owner.
_PATIENCE_SECONDS: Final = 8
_RETRY_SECONDS: Final = 0.1
_LOOK_AGAIN_SECONDS: Final = 2


class TableRouter:
    """Has the methods of `Tables`. Retrying is safe: a repeated call never acts twice."""

    def __init__(self, directory: TableLinkService, dialling: Dialling) -> None:
        self._directory = directory
        self._dialling = dialling
        self._owners: dict[int, str] = {}
        self._links: dict[str, Link] = {}
        self._in_doubt = asyncio.Event()
        self._retries = Tasks()
        for method in unary_methods(TableService):
            if not hasattr(self, method.attribute):
                setattr(self, method.attribute, partial(self._call, method))

    async def run(self) -> None:
        """Keeps a link to every owner, also when idle, as that is what lets their clocks run."""
        try:
            while True:
                self._in_doubt.clear()
                with suppress(Unavailable):
                    await self._look_up_owners()
                await asyncio.sleep(_RETRY_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LOOK_AGAIN_SECONDS):
                        await self._in_doubt.wait()
        finally:
            for link in self._links.values():
                await link.close()
            await self._retries.cancel()

    async def watch(
        self, request: pb.WatchRequest, watcher: Watcher
    ) -> tuple[pb.WatchResponse, Unwatch]:
        encoded = request.SerializeToString()
        response, unwatch = await self._ask(request.table_id, lambda to: to.watch(encoded, watcher))
        return pb.WatchResponse.FromString(response), unwatch

    async def find_seats(self, request: FindSeatsRequest) -> FindSeatsResponse:
        """Asks every replica once. One that is down, or of an earlier release, finds nothing."""
        encoded, found = request.SerializeToString(), FindSeatsResponse()

        async def ask(link: Link) -> None:
            with suppress(Refusal):
                found.MergeFromString(await link.call("FindSeats", encoded))

        await asyncio.gather(*map(ask, self._links.values()))
        return found

    def offer_play(self, request: PlayRequest, deadline: float, answer: PlayAnswer) -> bool:
        link = self._links.get(self._owners.get(lease_of(request.table_id), ""))
        if link is None or not link.is_open:
            return False

        def answer_or_retry(outcome: int | Refusal) -> None:
            if isinstance(outcome, Unavailable):
                self._in_doubt.set()
                self._retries.spawn(self._play_again(request, deadline, answer))
            else:
                answer(outcome)

        link.send_play(request.SerializeToString(), answer_or_retry)
        return True

    async def _play_again(self, request: PlayRequest, deadline: float, answer: PlayAnswer) -> None:
        outcome: int | Refusal = unavailable("The table")
        try:
            await asyncio.sleep(_RETRY_SECONDS)
            with deadlines.within(deadline - time.monotonic()):
                outcome = (await cast(TableService, self).play(request)).seq
        except Refusal as refusal:
            outcome = refusal
        finally:
            answer(outcome)

    async def _call(self, method: Method, request: Any) -> Message:
        table_id = (request.spec if isinstance(request, OpenRequest) else request).table_id
        encoded = request.SerializeToString()
        response = await self._ask(table_id, lambda to: to.call(method.name, encoded))
        return method.response.FromString(response)

    async def _ask(self, table_id: str, send: Callable[[Link], Awaitable[T]]) -> T:
        loop = asyncio.get_running_loop()
        give_up_at = loop.time() + deadlines.seconds_left(_PATIENCE_SECONDS)
        while True:
            if link := self._links.get(self._owners.get(lease_of(table_id), "")):
                try:
                    return await send(link)
                except Unavailable:
                    pass
            if loop.time() >= give_up_at:
                raise unavailable("The table")
            self._in_doubt.set()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _look_up_owners(self) -> None:
        listed = await self._directory.list_owners(pb.ListOwnersRequest(by_lease=True))
        # A replica of an earlier release lists only shards.
        self._owners = {
            lease: owner for shard, owner in listed.addresses.items() for lease in leases_in(shard)
        } | dict(listed.lease_addresses)
        addresses = set(self._owners.values())
        for address, link in list(self._links.items()):
            if address not in addresses or not link.is_open:
                await self._links.pop(address).close()
        for address in addresses - self._links.keys():
            self._links[address] = Link(address, self._dialling)
