"""A database server for the simulation: real SQL, on SQLite in memory, across the network.

Transactions run one at a time, so races inside them are left to the tests on PostgreSQL.
"""

import asyncio
import sqlite3
import time
from datetime import UTC, datetime
from functools import cache, lru_cache, partial

from sqlalchemy import StaticPool, create_engine

from pisti_platform.refusals import unavailable
from pisti_platform.storage.database import Database, Transaction
from pisti_platform.storage.migrate import migrate
from pisti_platform.storage.schema import outbox_heads
from pisti_platform.storage.spread import SpreadDatabase
from pisti_table.schema import leases, shard_leases
from pisti_table_link.leases import lease_of
from pisti_wiring.services import stored_services

_COMMIT_SECONDS = 8
# The store of a second log database, which holds the upper half of the shards.
SECOND_LOGS = "table-1"
PART_BY_SHARD = [0] * 8 + [1] * 8
_WATCH_FOR_STRAYS = """
CREATE TRIGGER watch_{table} AFTER INSERT ON {table} WHEN {is_new} BEGIN
  SELECT note_write(NEW.table_id, owner) FROM table_leases WHERE lease = lease_of(NEW.table_id);
END"""


class _Store:
    """Kept from seed to seed, since migrating and compiling statements would take most of a run."""

    def __init__(self, service):
        self.sqlite = sqlite3.connect(":memory:", isolation_level=None)
        self.sqlite.execute("PRAGMA foreign_keys=ON")
        self.sqlite.create_function("lease_of", 1, lease_of)
        self.sqlite.create_function("clock_timestamp", 0, _timestamp)
        engine = create_engine("sqlite://", creator=lambda: self.sqlite, poolclass=StaticPool)
        self._connection = engine.connect()
        self.run(lambda connection: migrate(Transaction(connection), service))
        if service == "table":
            # Any replica may file the tail's entries in `match_log`.
            for table, is_new in (("log_tail", "true"), ("match_log", "NEW.position = 1")):
                self.sqlite.execute(_WATCH_FOR_STRAYS.format(table=table, is_new=is_new))
        self._empty = sqlite3.connect(":memory:")
        self.sqlite.backup(self._empty)

    def empty(self):
        # Not `deserialize`, after which a prepared statement with `json_each` crashes SQLite.
        self._empty.backup(self.sqlite)

    def run(self, unit):
        with self._connection.begin():
            self.sqlite.execute("BEGIN")
            return unit(self._connection)


def _time_out(answer):
    if not answer.done():
        answer.set_exception(unavailable("The database"))


def _timestamp():
    return _as_text(time.time())


@lru_cache(maxsize=1)
def _as_text(seconds):
    return datetime.fromtimestamp(seconds, UTC).isoformat()


@cache
def _store(name):
    return _Store(name.partition("-")[0])


def open_database(service, server):
    main = RemoteDatabase(service, server)
    if service != "table" or SECOND_LOGS not in server.stores:
        return main
    database = SpreadDatabase(main, [RemoteDatabase(SECOND_LOGS, server)])
    database.place(PART_BY_SHARD, 2)
    database.further[0].is_admitted = True
    return database


def _keep_only(connection, part):
    """As `pisti spread-logs` leaves an unused database."""
    others = [shard for shard, number in enumerate(PART_BY_SHARD) if number != part]
    for table in (outbox_heads, leases, shard_leases):
        connection.execute(table.delete().where(table.c.shard.in_(others)))


class DatabaseServer:
    def __init__(self, host, *, is_spread=False):
        self.host = host
        self.is_down = False
        # As a standby is, or a server whose disk is full.
        self.is_read_only = False
        # While the synchronous standby is away, the writes that wait for it.
        self.unconfirmed = None
        # Tables whose log was written by a replica that did not hold the lease.
        self.strays = []
        self.on_emit = lambda service: None
        logs = ["table", SECOND_LOGS] if is_spread else ["table"]
        self.stores = {name: _store(name) for name in (*stored_services(), *logs)}
        # Stores whose own server is down.
        self.away = set()
        self._caller = None
        for store in self.stores.values():
            store.empty()
        for part, name in enumerate(logs):
            self.stores[name].sqlite.create_function("note_write", 2, self._note_write)
            if is_spread:
                self.stores[name].run(partial(_keep_only, part=part))

    def execute(self, caller, service, unit, answer, is_write):
        """What was sent is carried out even if its sender has died meanwhile."""
        if is_write and self.unconfirmed is not None:
            self.unconfirmed.append(partial(self.execute, caller, service, unit, answer, is_write))
            caller.call_later(_COMMIT_SECONDS, _time_out, answer)
            return
        self._caller = caller
        try:
            if self.is_down or service in self.away or (is_write and self.is_read_only):
                raise unavailable("The database")
            outcome = (answer.set_result, self.stores[service].run(unit))
        except Exception as error:
            outcome = (answer.set_exception, error)
        caller.call_later(self.host.network.latency(), self._answer, caller, answer, *outcome)

    def _answer(self, caller, answer, give, outcome):
        if answer.done():
            return
        if self.is_down or caller.is_cut_off:  # Committed, perhaps, but the caller cannot know.
            give, outcome = answer.set_exception, unavailable("The database")
        give(outcome)

    def _note_write(self, table_id, owner):
        if (owner or "").partition(":")[0] != self._caller.name:
            self.strays.append(f"{self._caller.name} wrote to {table_id}, of {owner}")


class RemoteDatabase(Database):
    def __init__(self, store, server):
        super().__init__(store.partition("-")[0])
        self._store = store
        self._server = server

    async def close(self):
        pass

    async def _write(self, unit):
        def noting_events(connection):
            result, emitted = unit(connection)
            if emitted:
                self._server.host.call_soon(self._server.on_emit, self._store)
            return result, emitted

        return await self._read(noting_events, is_write=True)

    async def _read(self, unit, is_write=False):
        caller, server = asyncio.get_running_loop(), self._server
        if caller.is_dead or caller.is_cut_off:
            raise unavailable("The database")
        answer = caller.create_future()
        latency = caller.network.latency()
        server.host.call_later(latency, server.execute, caller, self._store, unit, answer, is_write)
        return await answer
