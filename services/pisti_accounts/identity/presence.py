"""Who is online and active. The signs are a line, and a gateway's check of a session."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final

from pisti_accounts.identity import activity, presence_store
from pisti_contracts.accounts_pb2 import NoteLinesRequest, PresenceChanged
from pisti_contracts.signals import PRESENCE
from pisti_platform.bus.interface import Bus
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database

NOTE_MS: Final = 5000

_BATCH: Final = 1000


class Presence:
    """Gathers the checks, so that one write serves many players."""

    def __init__(self, database: Database, bus: Bus, clock: Clock) -> None:
        self._database = database
        self._bus = bus
        self._clock = clock
        # By session, when it was last checked.
        self._seen: dict[str, int] = {}
        # It looks back at the start, for those who lapsed while no replica ran.
        self._lapses_told_ms = clock.now_ms() - presence_store.ONLINE_MS

    def see(self, session_ids: Iterable[str]) -> None:
        self._seen.update(dict.fromkeys(session_ids, self._clock.now_ms()))

    async def note_lines(self, noted: NoteLinesRequest) -> None:
        now_ms = self._clock.now_ms()
        await self.tell(await self._database.write(presence_store.note_lines, noted, now_ms))

    async def note(self) -> None:
        seen, self._seen = self._seen, {}
        for batch in _batches(seen):
            now_ms = self._clock.now_ms()
            stayed, came = await self._database.write(presence_store.mark_seen, batch, now_ms)
            await self.tell(came.values())
            owners = {**stayed, **came}
            uses = {activity.use_at(owner, seen[one]) for one, owner in owners.items()}
            # Apart, so that no transaction holds both sessions and accounts.
            if fresh := await self._database.read(activity.unpublished, uses):
                await self._database.write(activity.note, fresh)
        await self._tell_lapses()

    async def tell(self, account_ids: Iterable[str]) -> None:
        """It reads after the commit, so the last of two sessions that go at once sees both gone."""
        for batch in _batches(set(account_ids)):
            now_ms = self._clock.now_ms()
            online = await self._database.read(presence_store.online_among, batch, now_ms)
            for one in batch:
                self._bus.signal(PRESENCE, PresenceChanged(account_id=one, online=one in online))

    async def _tell_lapses(self) -> None:
        now_ms = self._clock.now_ms()
        lapsed = await self._database.read(presence_store.lapsed, self._lapses_told_ms, now_ms)
        await self.tell(lapsed.values())
        for batch in _batches(lapsed):
            await self._database.write(presence_store.forget_lines, batch)
        self._lapses_told_ms = now_ms


def _batches(ids: Iterable[str]) -> Iterator[list[str]]:
    rest = iter(sorted(ids))
    while batch := list(islice(rest, _BATCH)):
        yield batch
