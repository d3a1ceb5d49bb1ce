"""The tables that this replica holds: opening them, loading them from the log, letting them go."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final

import structlog

from pisti_contracts.bots_pb2 import BotPlay
from pisti_contracts.table_pb2 import TableSpec
from pisti_matchlog.state import Phase, Table, rebuild
from pisti_platform import tracing
from pisti_platform.bus.consumer import outlast_outages
from pisti_platform.clock_steps import ClockSteps
from pisti_platform.ids import is_id, shard_of
from pisti_platform.refusals import Unavailable, unavailable
from pisti_platform.runtime import Runtime
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Database
from pisti_table import metrics
from pisti_table.hosting.committer import Committer
from pisti_table.hosting.leases import Leases
from pisti_table.hosting.overload import Load
from pisti_table.hosting.seat_index import SeatIndex
from pisti_table.hosting.stored_tables import StoredTables
from pisti_table.hosting.uptime import Uptime
from pisti_table.log import store as log_store
from pisti_table.play.abandoned import AbandonedMatches
from pisti_table.play.bot_turns import BotTurns
from pisti_table.play.live_table import LiveTable, Surroundings
from pisti_table.play.opening import opening
from pisti_table.play.rules.decisions import open_table
from pisti_table.settings import TableSettings
from pisti_table_link.interface import Gateway, table_not_found
from pisti_table_link.leases import lease_of, shard_of_lease

log = structlog.get_logger()

_RELOAD_SECONDS: Final = 1
# By then, every table that was formed before a step of the clock is late by any reckoning.
_DOUBT_MS: Final = 120_000


class Host:
    def __init__(self, runtime: Runtime, database: Database, settings: TableSettings) -> None:
        self._runtime = runtime
        self._settings = settings
        self._tables: dict[str, LiveTable] = {}
        self.seats = SeatIndex()
        self._arriving: dict[str, asyncio.Event] = {}
        # Ids of matches in play that are not in memory, in the order in which to load them.
        self._to_load: dict[str, None] = {}
        self._is_loading = False
        self._is_closed = False
        self._steps = ClockSteps(runtime.clock, _DOUBT_MS)
        self._stepped_ms = 0
        self._database = database
        self._stored = StoredTables(database)
        self.leases = Leases(database, self._leases_changed)
        self._bots = BotTurns(runtime.bus, runtime.random, easing=settings.bot_easing)
        self._abandoned = AbandonedMatches(runtime.clock, runtime.tasks)
        self._loads = {part: Load(to_ms(settings.overload_seconds)) for part in database.parts}
        self._arounds = {part: self._surround(part) for part in database.parts}
        metrics.TABLES.set_function(lambda: len(self._tables))

    def at_hand(self, table_id: str) -> LiveTable | None:
        table = self._tables.get(table_id)
        return table if table and self._epoch_of(table_id) is not None else None

    async def find(self, table_id: str) -> LiveTable:
        if table := self.at_hand(table_id):
            return table
        if not is_id(table_id):
            raise table_not_found()

        async def not_found(*_: object) -> Table:
            raise table_not_found()

        return await self._bring(table_id, not_found)

    async def in_memory(self, table_id: str) -> LiveTable | None:
        """If there is none, whoever loads the table next reads all that is stored by now."""
        await self._wait_as_owner(table_id)
        return self._tables.get(table_id)

    def held_leases(self) -> list[int]:
        return [] if self._is_closed else self.leases.held()

    async def open(self, spec: TableSpec, *, as_void: bool = False) -> None:
        """Does nothing to a table that exists."""

        async def create(epoch: int, leavers: list[str]) -> Table:
            now_ms = self._runtime.clock.now_ms()
            is_late = as_void or self._steps.earliest_now_ms() > spec.open_by_ms
            around = self._around(spec.table_id)
            is_busy = self._loads[around.database].is_too_high
            is_full = len(self._tables) >= self._settings.max_tables or is_busy
            if is_full and not as_void:
                metrics.REFUSED.inc()
            opened = opening(spec, self._settings, self._runtime.random, now_ms)
            steps = open_table(opened, now_ms, refused=is_late or is_full, leavers=leavers)
            append = log_store.Append(spec.table_id, epoch, steps, tracing.current())
            if not await around.committer.commit(append):
                raise unavailable("The table")
            for step in steps:
                metrics.count(step)
            return steps[-1].after

        await self._bring(spec.table_id, create)

    def hear_bot(self, play: BotPlay) -> None:
        self._bots.is_silent = False
        if table := self._tables.get(play.table_id):
            table.hear_bot(play.turn_seq, play.card)

    async def check_time(self) -> None:
        for around in self._arounds.values():
            around.uptime.check()
        if (stepped_ms := self._steps.total_ms()) != self._stepped_ms:
            log.warning("the clock was stepped", seconds=(stepped_ms - self._stepped_ms) / 1000)
            self._stepped_ms = stepped_ms
            for table in self._tables.values():
                table.follow_clock_step()

    def gateway_linked(self) -> None:
        for around in self._arounds.values():
            around.uptime.gateway_linked()

    def gateway_lost(self, gateway: Gateway) -> None:
        for around in self._arounds.values():
            around.uptime.gateway_lost()
        if sum(table.make_up_for_lost(gateway) for table in self._tables.values()):
            metrics.OUTAGES.inc()

    async def close(self) -> None:
        self._is_closed = True
        for table in list(self._tables.values()):
            self._release(table)

    def _surround(self, part: Database) -> Surroundings:
        """Each database has its own commits and outages, so that it holds up only its tables."""
        clock, tasks = self._runtime.clock, self._runtime.tasks
        uptime = Uptime(clock, partial(self._after_outage, part))
        gap_seconds = self._settings.commit_gap(in_cluster=bool(self._runtime.address))
        committer = Committer(part, tasks, clock, self._loads[part], uptime, gap_seconds)
        return Surroundings(
            clock, tasks, part, committer, self._bots, self._abandoned, uptime, self._release
        )

    def _around(self, table_id: str) -> Surroundings:
        return self._arounds[self._database.part_of(shard_of(table_id))]

    def _epoch_of(self, table_id: str) -> int | None:
        return None if self._is_closed else self.leases.epoch_of(lease_of(table_id))

    async def _wait_as_owner(self, table_id: str) -> int:
        """Gives the epoch, once nobody else is loading or opening the table."""
        while arriving := self._arriving.get(table_id):
            await arriving.wait()
        epoch = self._epoch_of(table_id)
        if epoch is None:
            raise Unavailable("not_owner", "This replica does not own the table.")
        return epoch

    async def _bring(
        self, table_id: str, if_new: Callable[[int, list[str]], Awaitable[Table]]
    ) -> LiveTable:
        epoch = await self._wait_as_owner(table_id)
        if table := self._tables.get(table_id):
            return table

        arriving = self._arriving[table_id] = asyncio.Event()
        try:
            found = await self._stored.find(table_id)
            stored = rebuild(found.entries, has_ended=found.has_ended)
            state = stored or await if_new(epoch, found.leavers)
            if self._epoch_of(table_id) != epoch:
                raise unavailable("The table")
            table = self._tables[table_id] = LiveTable(
                self._around(table_id), state, epoch, is_voided=found.is_voided
            )
            self.seats.add(table)
            if stored:
                table.make_up_for_outage()
            return table
        finally:
            del self._arriving[table_id]
            arriving.set()

    def _release(self, table: LiveTable) -> None:
        table.retire()
        if self._tables.get(table.table_id) is table:
            del self._tables[table.table_id]
            self.seats.remove(table)
            if (
                table.state.phase is not Phase.OVER
                and not table.is_asleep
                and self._epoch_of(table.table_id) == table.epoch
            ):
                self._take_up([table.table_id], after_seconds=_RELOAD_SECONDS)

    def _leases_changed(self, lost: set[int], gained: set[int]) -> None:
        for table in list(self._tables.values()):
            if lease_of(table.table_id) in lost:
                self._release(table)
        if gained:
            self._runtime.tasks.spawn(self._take_up_leases(gained))

    async def _take_up_leases(self, leases: set[int]) -> None:
        shards = set(map(shard_of_lease, leases))
        part = self._database.part_of(min(shards))  # One database grants them all.
        table_ids = await outlast_outages(
            self._runtime.clock, lambda: part.read(log_store.live_table_ids, shards)
        )
        self._take_up([table_id for table_id in table_ids if lease_of(table_id) in leases])

    def _take_up(self, table_ids: list[str], after_seconds: float = 0) -> None:
        """Loads matches that are being played, since their clocks must run even if nobody asks."""
        self._to_load |= dict.fromkeys(table_ids)
        if not self._is_loading:
            self._is_loading = True
            self._runtime.tasks.spawn(self._load_waiting(after_seconds))

    async def _load_waiting(self, pause_seconds: float) -> None:
        """While the database fails, one table a second is enough to find out when it is back."""
        try:
            while self._to_load:
                if pause_seconds:
                    await self._runtime.clock.sleep(pause_seconds)
                table_id = next(iter(self._to_load))
                del self._to_load[table_id]
                if self._epoch_of(table_id) is None or table_id in self._tables:
                    pause_seconds = 0
                    continue
                is_failing = self._around(table_id).committer.is_failing
                pause_seconds = _RELOAD_SECONDS if is_failing else 0
                try:
                    await self.find(table_id)
                except Unavailable:
                    self._to_load[table_id] = None
                    pause_seconds = _RELOAD_SECONDS
                except Exception as error:
                    # Only the type: the message can name a card.
                    log.error(
                        "table cannot be loaded", table_id=table_id, error=type(error).__name__
                    )
        finally:
            self._is_loading = False

    def _after_outage(self, part: Database) -> None:
        tables = [
            one for one in self._tables.values() if self._around(one.table_id).database is part
        ]
        if tables:
            metrics.OUTAGES.inc()
        for table in tables:
            table.make_up_for_outage()
