"""Cuts the links that are no longer allowed, and renews the others.

Janus drops whatever is not renewed, so when nothing can be checked, voice ends by itself.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Final

import structlog
from prometheus_client import Counter

from pisti_chat.voice import store
from pisti_chat.voice.janus import Gone, Janus
from pisti_chat.voice.rooms import Rooms
from pisti_chat.voice.store import Link
from pisti_contracts.accounts_pb2 import CheckSessionRequest, GetAccountRequest
from pisti_contracts.interfaces import AccountsService
from pisti_contracts.signals import VOICE_CHANGES
from pisti_contracts.table_pb2 import GetSeatingRequest
from pisti_contracts.voice_pb2 import VoiceChanged
from pisti_platform.refusals import NotFound, Unauthenticated, Unavailable
from pisti_platform.runtime import Runtime
from pisti_platform.storage.database import Database, Transaction
from pisti_table_link.interface import Tables

log = structlog.get_logger()

# Well within the session_timeout of janus.jcfg.
ROUND_MS: Final = 5000
CONNECT_MS: Final = 20_000
_TABLES_AT_ONCE: Final = 20

ENDED = Counter("pisti_voice_links_ended", "Voice links that were cut or hung up")


class LinkChecker:
    def __init__(self, runtime: Runtime, database: Database, janus: Janus) -> None:
        self._database = database
        self._janus = janus
        self._rooms = Rooms(janus)
        self._accounts = runtime.client(AccountsService)
        self._tables = runtime.client(Tables)
        self._bus = runtime.bus
        self._clock = runtime.clock

    async def make_round(self) -> None:
        now_ms = self._clock.now_ms()
        before_ms = now_ms - ROUND_MS // 2
        if await self._database.read(store.any_due, before_ms):
            claimed = await self._database.write(store.claim_due, before_ms, now_ms)
            await self._each(claimed, self._check)

    async def check_table(self, table_id: str) -> None:
        await self._each([table_id], self._check)

    async def check_account(self, account_id: str) -> None:
        await self._each(await self._tables_of(account_id), self._check)

    async def hush(self, account_id: str) -> None:
        """After a mute, a block or a sanction. It needs no other service."""
        await self._each(await self._tables_of(account_id), self.enforce)

    async def enforce(self, table_id: str, ending: Iterable[Link] = ()) -> list[Link]:
        """Cuts these links, and all that our own records rule out. Gives those that are left."""
        ending_ids = {link.link_id for link in ending}
        left, over = await self._database.read(_sort, table_id, ending_ids, self._clock.now_ms())
        if over:
            await self._database.write(store.end, [link.link_id for link in over])
            # Listeners first, so that nothing is subscribed to a room when it goes.
            for link in sorted(over, key=lambda link: link.is_microphone):
                await self._cut(link)
            self.announce(table_id, {link.account_id for link in over})
            if any(link.is_microphone for link in over):
                with suppress(Unavailable):
                    self.announce(table_id, await self._seated(table_id))
        return left

    def announce(self, table_id: str, account_ids: Iterable[str]) -> None:
        changed = VoiceChanged(table_id=table_id, recipient_account_ids=sorted(account_ids))
        self._bus.signal(VOICE_CHANGES, changed)

    async def is_vip(self, account_id: str) -> bool:
        request = GetAccountRequest(account_id=account_id)
        return (await self._accounts.get_account(request)).account.vip

    async def _check(self, table_id: str) -> None:
        if standing := await self.enforce(table_id):
            seated = await self._seated(table_id)
            if gone := [link for link in standing if link.account_id not in seated]:
                standing = await self.enforce(table_id, gone)
            if lapsed := [link for link in standing if not await self._renew(link)]:
                await self.enforce(table_id, lapsed)

    async def _renew(self, link: Link) -> bool:
        try:
            await self._accounts.check_session(CheckSessionRequest(session_id=link.session_id))
            if link.is_microphone and not await self._may_go_on_speaking(link):
                return False
            await self._janus.renew(link.handle)
        except (Unauthenticated, NotFound, Gone):
            return False
        return True

    async def _may_go_on_speaking(self, link: Link) -> bool:
        is_new = self._clock.now_ms() < link.opened_ms + CONNECT_MS
        return await self.is_vip(link.account_id) and (
            is_new or await self._rooms.is_live(link.handle, link.room)
        )

    async def _cut(self, link: Link) -> None:
        with suppress(Gone):
            await self._janus.destroy(link.handle)
        if link.is_microphone:
            await self._rooms.close(link.room)
        await self._database.write(store.forget, link.link_id)
        ENDED.inc()

    async def _seated(self, table_id: str) -> list[str]:
        # Not GetState, which would count as the player's presence.
        try:
            seating = await self._tables.get_seating(GetSeatingRequest(table_id=table_id))
        except NotFound:
            return []
        return list(seating.seated_account_ids)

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


def _sort(
    transaction: Transaction, table_id: str, ending_ids: set[str], now_ms: int
) -> tuple[list[Link], list[Link]]:
    """The links that stay, and those that go."""
    found = store.at_table(transaction, table_id)
    allowed = [
        link
        for link in found
        if not (link.ended or link.link_id in ending_ids)
        and not store.is_hushed(transaction, link, now_ms)
    ]
    rooms = {link.room for link in allowed if link.is_microphone}
    left = [link for link in allowed if link.room in rooms]
    return left, [link for link in found if link not in left]
