"""One watch of a table serves all of its onlookers on this gateway.

A play only adds its frame to a list. A task of its own writes the frames to a few sockets at a
time and rests in between, so a play never waits for a crowd.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final

from prometheus_client import Gauge

from pisti_contracts import table_link_pb2 as link
from pisti_gateway.http.limits import Limits
from pisti_gateway.watching.onlooker import Batch, Onlooker, Pushed
from pisti_gateway.watching.permissions import Permissions
from pisti_gateway.watching.rules import may_watch
from pisti_gateway.websocket.sockets import Closing
from pisti_platform.refusals import Unavailable, unavailable
from pisti_platform.tasks import Tasks
from pisti_table_link.interface import Tables, Unwatch

ONLOOKERS = Gauge("pisti_onlookers", "Onlookers' open WebSockets")

_REST_SECONDS: Final = 0.001
# The play's own answer goes out first.
_FIRST_REST_SECONDS: Final = 0.005
_FEWEST_AT_ONCE: Final = 8
# A larger crowd is written to in larger slices, so that it does not fall far behind.
_MOST_SLICES: Final = 250
_CLOSINGS: Final = {
    link.WATCH_END_OVER: Closing.MATCH_OVER,
    link.WATCH_END_LEFT: Closing.MAY_NOT_WATCH,
}

# A table's id. For a player who watches their own table also their id, as they may leave it.
_Key = tuple[str, str]


class Gallery:
    """A `Watcher`."""

    def __init__(
        self, key: _Key, account_ids: Sequence[str], has_news: Callable[["Gallery"], None]
    ) -> None:
        self.key = key
        self.account_ids = tuple(account_ids)
        self.onlookers: dict[Onlooker, None] = {}
        self.closing: Closing | None = None
        self._has_news = has_news
        self._pushed: list[tuple[bytes, int]] = []
        self._seq = 0
        self._opening = asyncio.Lock()
        self._unwatch: Unwatch | None = None

    async def open(self, tables: Tables) -> None:
        async with self._opening:
            if self._unwatch is None:
                self._pushed = []  # Of an attempt that failed.
                table_id, account_id = self.key
                request = link.WatchRequest(
                    table_id=table_id, account_id=account_id, as_onlooker=True, json_only=True
                )
                answer, self._unwatch = await tables.watch(request, self)
                self._seq = answer.onlooker_view.seq
                self._has_news(self)

    def close(self) -> None:
        if self._unwatch:
            self._unwatch()

    def push(self, frame: bytes, seq: int) -> None:
        self._pushed.append((frame, seq))
        self._has_news(self)

    def end(self, reason: link.WatchEnd.ValueType) -> None:
        self.closing = _CLOSINGS.get(reason, Closing.RESTARTING)
        self._has_news(self)

    def take_batch(self) -> Batch | None:
        if self._unwatch is None or not (self._pushed or self.closing):
            return None
        frames = []
        for frame, seq in self._pushed:
            frames.append(Pushed(frame, self._seq, seq))
            self._seq = seq
        self._pushed = []
        return Batch(frames, self.closing)


class Galleries:
    def __init__(
        self, tables: Tables, permissions: Permissions, limits: Limits, tasks: Tasks
    ) -> None:
        self._tables = tables
        self._permissions = permissions
        self._limits = limits
        self._tasks = tasks
        self._galleries: dict[_Key, Gallery] = {}
        self._places: dict[Onlooker, Gallery] = {}
        self._with_news: dict[Gallery, None] = {}
        self._is_writing = False
        self._since_rest = 0

    async def add(self, onlooker: Onlooker, table_id: str, account_ids: Sequence[str]) -> None:
        """It gets every frame that is pushed after this returns. Call `remove` if this fails."""
        if len(self._places) >= self._limits.onlookers_in_all:
            raise unavailable("The gateway")
        onlooker_id = onlooker.identity.account_id
        key = table_id, onlooker_id if onlooker_id in account_ids else ""
        gallery = self._galleries.get(key)
        if gallery is None or gallery.closing:
            gallery = self._galleries[key] = Gallery(key, account_ids, self._note_news)
        gallery.onlookers[onlooker] = None
        self._places[onlooker] = gallery
        ONLOOKERS.inc()
        await gallery.open(self._tables)

    def remove(self, onlooker: Onlooker) -> None:
        if gallery := self._places.pop(onlooker, None):
            ONLOOKERS.dec()
            del gallery.onlookers[onlooker]
            if not gallery.onlookers:
                gallery.close()
                if self._galleries.get(gallery.key) is gallery:
                    del self._galleries[gallery.key]

    def check_around(self, account_id: str) -> None:
        """This player's blocks or refusal have changed."""
        if concerned := [one for one in self._galleries.values() if account_id in one.account_ids]:
            self._tasks.spawn(self._check(concerned))

    async def check_onlookers(self) -> None:
        """For the changes whose events were lost, or could not be acted on."""
        await self._check(list(self._galleries.values()))

    async def _check(self, galleries: Sequence[Gallery]) -> None:
        # Those who are watching stay while a service is down, and the next round asks again.
        with suppress(Unavailable):
            seated = [account_id for one in galleries for account_id in one.account_ids]
            wishes = await self._permissions.wishes_of(seated)
            for gallery in galleries:
                players = {one: wishes[one] for one in gallery.account_ids if one}
                if not any(map(any, players.values())):
                    continue
                for onlooker in list(gallery.onlookers):
                    if not may_watch(onlooker.identity.account_id, players):
                        onlooker.close(Closing.MAY_NOT_WATCH)
                        await self._rest_if_due()

    def _note_news(self, gallery: Gallery) -> None:
        self._with_news[gallery] = None
        if not self._is_writing:
            self._is_writing = True
            self._tasks.spawn(self._write())

    async def _write(self) -> None:
        try:
            await asyncio.sleep(_FIRST_REST_SECONDS)
            while self._with_news:
                gallery = next(iter(self._with_news))
                del self._with_news[gallery]
                if batch := gallery.take_batch():
                    for onlooker in list(gallery.onlookers):
                        onlooker.deliver(batch)
                        await self._rest_if_due()
        finally:
            self._is_writing = False

    async def _rest_if_due(self) -> None:
        self._since_rest += 1
        if self._since_rest >= max(_FEWEST_AT_ONCE, len(self._places) // _MOST_SLICES):
            self._since_rest = 0
            await asyncio.sleep(_REST_SECONDS)
