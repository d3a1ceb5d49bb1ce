"""Cuts the links that are no longer allowed, and renews the others.

It goes by chat's own records, which events keep up to date, and calls no other service.
Janus drops whatever is not renewed, so when nothing can be checked, voice ends by itself.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Final, NamedTuple

import structlog
from prometheus_client import Counter

from pisti_chat.tables import store as tables
from pisti_chat.tables.delivery import Delivery
from pisti_chat.voice import store
from pisti_chat.voice.janus import Gone, Janus
from pisti_chat.voice.rooms import Rooms
from pisti_chat.voice.store import MARKED_MS, Link
from pisti_contracts.voice_pb2 import VoiceChanged
from pisti_platform.refusals import Unavailable
from pisti_platform.runtime import Runtime
from pisti_platform.storage.database import Database, Transaction

log = structlog.get_logger()

# Well within the session_timeout of janus.jcfg.
ROUND_MS: Final = 5000
CONNECT_MS: Final = 20_000
_TABLES_AT_ONCE: Final = 20

ENDED = Counter("pisti_voice_links_ended", "Voice links that were cut or hung up")


class _Sorted(NamedTuple):
    staying: list[Link]
    going: list[Link]
    # Empty at a table that chat has not heard of.
    playing_account_ids: list[str]


class LinkChecker:
    def __init__(
        self, runtime: Runtime, database: Database, janus: Janus, delivery: Delivery
    ) -> None:
        self._database = database
        self._janus = janus
        self._rooms = Rooms(janus)
        self._delivery = delivery
        self._clock = runtime.clock

    async def make_round(self) -> None:
        await self._take_due(self._clock.now_ms() - ROUND_MS // 2)

    async def check_marked(self) -> None:
        """After events, to spare the wait for the next round."""
        with suppress(Unavailable):
            await self._take_due(MARKED_MS)

    async def hush(self, account_id: str) -> None:
        """After a mute, a block or a sanction."""
        await self._each(await self._tables_of(account_id), self.enforce)

    async def enforce(self, table_id: str, ending: Iterable[Link] = ()) -> list[Link]:
        """Cuts these links, and all that our own records rule out. Gives those that are left."""
        ending_ids = {link.link_id for link in ending}
        now_ms = self._clock.now_ms()
        left, over, playing = await self._database.read(_sort, table_id, ending_ids, now_ms)
        if over:
            await self._database.write(store.end, [link.link_id for link in over])
            # Listeners first, so that nothing is subscribed to a room when it goes.
            for link in sorted(over, key=lambda link: link.is_microphone):
                await self._cut(link)
            told = playing if any(link.is_microphone for link in over) else []
            self.announce(table_id, {link.account_id for link in over}.union(told))
        return left

    def announce(self, table_id: str, account_ids: Iterable[str]) -> None:
        changed = VoiceChanged(table_id=table_id, recipient_account_ids=sorted(account_ids))
        self._delivery.send(changed)

    async def _take_due(self, before_ms: int) -> None:
        if await self._database.read(store.any_due, before_ms):
            claimed = await self._database.write(store.claim_due, before_ms, self._clock.now_ms())
            await self._each(claimed, self._check)

    async def _check(self, table_id: str) -> None:
        standing = await self.enforce(table_id)
        if lapsed := [link for link in standing if not await self._renew(link)]:
            await self.enforce(table_id, lapsed)

    async def _renew(self, link: Link) -> bool:
        try:
            if link.is_microphone and not await self._is_connected(link):
                return False
            await self._janus.renew(link.handle)
        except Gone:
            return False
        return True

    async def _is_connected(self, link: Link) -> bool:
        is_new = self._clock.now_ms() < link.opened_ms + CONNECT_MS
        return is_new or await self._rooms.is_live(link.handle, link.room)

    async def _cut(self, link: Link) -> None:
        with suppress(Gone):
            await self._janus.destroy(link.handle)
        if link.is_microphone:
            await self._rooms.close(link.room)
        await self._database.write(store.forget, link.link_id)
        ENDED.inc()

    async def _tables_of(self, account_id: str) -> set[str]:
        with suppress(Unavailable):
            return await self._database.read(store.tables_of, account_id)
        return set()

    async def _each(
        self, table_ids: Iterable[str], work: Callable[[str], Awaitable[object]]
    ) -> None:
        """An outage fails no caller: the next round takes up what is left."""
        slots = asyncio.Semaphore(_TABLES_AT_ONCE)

        async def one(table_id: str) -> None:
            try:
                async with slots:
                    await work(table_id)
            except Unavailable as outage:
                log.warning("voice is not checked", table_id=table_id, reason=outage.detail)

        await asyncio.gather(*map(one, table_ids))


def _sort(transaction: Transaction, table_id: str, ending_ids: set[str], now_ms: int) -> _Sorted:
    found = store.at_table(transaction, table_id)
    seating = tables.find(transaction, table_id)
    playing = seating.playing_account_ids if seating else []
    allowed = [
        link
        for link in found
        if not (link.ended or link.link_id in ending_ids or link.has_run_out(now_ms))
        and (seating is None or link.account_id in playing)
        and not store.is_hushed(transaction, link, now_ms)
    ]
    rooms = {link.room for link in allowed if link.is_microphone}
    left = [link for link in allowed if link.room in rooms]
    return _Sorted(left, [link for link in found if link not in left], playing)
