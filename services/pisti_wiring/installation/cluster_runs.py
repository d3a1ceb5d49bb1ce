"""The runs of a cluster's databases, which are schemas of one PostgreSQL database.

A service may read three tables of the others, and they hold only counters.
"""

import asyncio
import signal
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Final

import structlog
from sqlalchemy import Connection, text

from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable
from pisti_platform.storage.database import Database, Transaction, Unit, Write, schema_name
from pisti_platform.storage.migrate import SHARED_TABLES, migrate
from pisti_wiring.installation import mismatches, runs
from pisti_wiring.installation.mismatches import Mismatch
from pisti_wiring.installation.runs import IS_LATEST, Mark, Part
from pisti_wiring.services import stored_services

log = structlog.get_logger()

LOOK_EVERY_MS: Final = 1000

# Counting every commit would cost each a round trip.
_COUNT_EVERY_MS: Final = 100
_LAST_LOOK_SECONDS: Final = 1
_TABLES: Final = text(
    "SELECT nspname, relname, "
    "has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT') "
    "FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace "
    "WHERE relname = ANY(:tables) AND nspname = ANY(:schemas)"
)
# Needs no right to the tables.
_HAS_ROWS: Final = text(
    "SELECT bool_or(pg_relation_size(c.oid) > 0) "
    "FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace "
    "WHERE relname IN ('outbox', 'cursors') AND nspname = :schema"
)
# It never waits: whoever holds the row is counting too.
_UNLOCKED: Final = f"number = (SELECT number FROM runs WHERE {IS_LATEST} FOR UPDATE SKIP LOCKED)"
_COUNT: Final = text(f"UPDATE runs SET commits = commits + 1 WHERE {_UNLOCKED}")
_NOTE: Final = text(f"UPDATE runs SET commits = commits + 1, seen = :seen WHERE {_UNLOCKED}")


def survey(transaction: Transaction, needed: Collection[str]) -> list[Mismatch]:
    """On one snapshot. A service that is not `needed` may be absent: it refuses for itself."""
    found = mismatches.find(_read_parts(transaction))
    return [one for one in found if one.part in needed or not one.is_absent]


class ClusterRuns:
    """For one process of a service."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._count_at_ms = clock.steady_ms()
        self._is_replaced = False

    async def begin(self) -> None:
        """Checks and migrates the database, and counts its commits from now on."""
        service = self._database.service
        mismatches.require_none(await self._database.read(survey, [service]))
        await self._database.write(_migrate_and_begin, service)
        self._database.count_commit = self._count_commit

    async def look(self) -> None:
        """Notes how far the others are. Ends the process if its own database was replaced."""
        with suppress(Unavailable):
            if not self._is_replaced and not await self._note_others():
                self._is_replaced = True
                log.error("stopping: the database was dropped or replaced", service=self._service)
                signal.raise_signal(signal.SIGTERM)

    async def last_look(self) -> None:
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(_LAST_LOOK_SECONDS):
                await self._note_others()

    @property
    def _service(self) -> str:
        return self._database.service

    async def _note_others(self) -> bool:
        # It counts itself, and only if the table for that is still there.
        self._count_at_ms = self._clock.steady_ms() + _COUNT_EVERY_MS
        return await self._database.write(_note_others, self._service)

    async def _count_commit(self, write: Write, unit: Unit) -> Any:
        def count(connection: Connection) -> Any:
            result = unit(connection)
            connection.execute(_COUNT)
            return result

        now_ms = self._clock.steady_ms()
        is_due = now_ms >= self._count_at_ms
        if is_due:
            self._count_at_ms = now_ms + _COUNT_EVERY_MS
        return await write(count if is_due else unit)


def _migrate_and_begin(transaction: Transaction, service: str) -> None:
    migrate(transaction, service)
    latest = _latest_runs(transaction)
    runs.begin_run(transaction, _all_known(latest, service))


def _note_others(transaction: Transaction, service: str) -> bool:
    """False if the database is gone, or is behind what most of the others know of it."""
    latest = _latest_runs(transaction)
    if service not in latest:
        return False
    own = latest[service][0]
    known = [seen[service] for name, (_, seen) in latest.items() if service in seen.keys() - {name}]
    if 2 * sum(mark.origin != own.origin or mark.is_after(own) for mark in known) > len(known):
        return False
    transaction.execute(_NOTE, seen=runs.as_json(_all_known(latest, service)))
    return True


def _all_known(latest: dict[str, tuple[Mark, runs.Marks]], service: str) -> runs.Marks:
    """What was noted before comes first, so that a database that went back cannot undo it."""
    noted = latest[service][1] if service in latest else {}
    return runs.latest_marks(noted, {name: mark for name, (mark, _) in latest.items()})


def _latest_runs(transaction: Transaction) -> dict[str, tuple[Mark, runs.Marks]]:
    """Each database's mark, and those that it has noted."""
    queries = [
        f"(SELECT '{service}', origin, number, id, commits, seen FROM {schema_name(service)}.runs "
        "WHERE number > 0 ORDER BY number DESC LIMIT 1)"
        for service, tables in _shared_tables(transaction).items()
        if tables.get("runs")
    ]
    rows = transaction.execute(text(" UNION ALL ".join(queries))).all() if queries else []
    return {row[0]: (Mark(*row[1:5]), runs.marks_from(row[5])) for row in rows}


def _shared_tables(transaction: Transaction) -> dict[str, dict[str, bool]]:
    """By service, those that exist, and whether we may read them."""
    services = {schema_name(service): service for service in stored_services()}
    found: defaultdict[str, dict[str, bool]] = defaultdict(dict)
    rows = transaction.execute(_TABLES, tables=list(SHARED_TABLES), schemas=list(services))
    for schema, table, may_read in rows:
        found[services[schema]][table] = may_read
    return dict(sorted(found.items()))


def _read_parts(transaction: Transaction) -> dict[str, Part]:
    def ask(schema: str, query: str) -> Sequence[Any]:
        return transaction.execute(text(query.format(f"{schema}."))).all()

    shared, parts = _shared_tables(transaction), {}
    for service in stored_services():
        schema, tables = schema_name(service), shared.get(service, {})
        name = f"the {service} database (schema {schema})"
        if not tables:
            parts[service] = Part(name, "is missing or empty")
        elif all(tables.values()):
            parts[service] = runs.read_part(name, tables, partial(ask, schema))
        else:
            # It shares nothing until this release has migrated it.
            has_rows = transaction.execute(_HAS_ROWS, schema=schema).scalar()
            is_inherited = bool(has_rows) and "runs" not in tables
            parts[service] = Part(name, is_inherited=is_inherited, runs=None)
    return parts
