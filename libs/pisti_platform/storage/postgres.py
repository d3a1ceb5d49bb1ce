"""PostgreSQL for a cluster: a schema a service.

A commit that waits for a synchronous standby becomes visible if the wait is cancelled, or if the
primary restarts. A failover may then take it back. Three rules keep us from acting on one:

- We never cancel a commit. When it takes too long we hang up, and it stays invisible.
- Every write waits for the standby, also one that only found its work done already.
- A connection is used only once the standby has all that came before it. After a failure, every
  connection is replaced.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, Final, TypeVar

import asyncpg
import structlog
from sqlalchemy import Connection, event, exc, text
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry
from sqlalchemy.util import await_, greenlet_spawn

from pisti_platform.outages import Outage
from pisti_platform.refusals import Unavailable, unavailable
from pisti_platform.request_queue import RequestQueue
from pisti_platform.settings import CannotStart, DatabaseSettings, read_file
from pisti_platform.storage.database import WORK_SECONDS, Database, Transaction, schema_name
from pisti_platform.storage.one_statement import is_one_statement
from pisti_platform.tasks import Tasks

T = TypeVar("T")

log = structlog.get_logger()

_TIMEOUT_SECONDS: Final = 10
# Of a statement's time-out, so that we hang up before the driver would cancel.
_COMMIT_SHARE: Final = 0.8
_PROBE_WAIT_SECONDS: Final = 0.5
# Of 10 connections, for requests that read and again for those that write. Consumers and sweeps
# always find one, and reads do not queue behind writes that wait for a lock.
_REQUESTS_AT_ONCE: Final = 4
_DISK_FULL: Final = "53100"
# On a full disk, writes that fit in pages already there succeed. So it counts as full for a while.
_FULL_SECONDS: Final = 15
_ATTEMPTS: Final = 5
_LOST_A_RACE: Final = ("40001", "40P01")
# Connection lost, a standby or otherwise read-only, idle too long, out of resources,
# shutting down, I/O.
_OUTAGES: Final = ("08", "25006", "25P03", "53", "57", "58", *_LOST_A_RACE)
_DRIVER_ERRORS: Final = (
    exc.DBAPIError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    # The server has said that it hangs up, and has not yet done so.
    asyncpg.InternalClientError,
    OSError,
)
# A commit waits for the standby only if its transaction wrote to the WAL. This does, and changes
# nothing. On a standby, asking for a transaction id fails as any write would.
_TOUCH_WAL: Final = "SELECT pg_current_xact_id(), pg_logical_emit_message(true, 'pisti', '')"
_BEGIN_WRITE: Final = f"BEGIN; {_TOUCH_WAL}"
_BEGIN_READ: Final = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
_WRITE_NOTHING: Final = "DELETE FROM cursors WHERE false"
_CONNECTED: Final = text(
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = :name"
)


def has_earlier_release(transaction: Transaction, service: str) -> bool:
    """Whether a process from before the archive is connected. None can start after a migration."""
    if not transaction.is_postgres:
        return False
    return transaction.execute(_CONNECTED, name=schema_name(service)).first() is not None


class Held:
    """A snapshot that stays open. Its `transaction` can be used within any unit of work."""

    def __init__(self, connection: AsyncConnection) -> None:
        assert connection.sync_connection
        self._connection = connection
        self.transaction = Transaction(connection.sync_connection)

    async def run(self, work: Callable[..., T], *args: object) -> T:
        return await self._connection.run_sync(lambda _: work(self.transaction, *args))


class PostgresDatabase(Database):
    def __init__(
        self,
        service: str,
        url: str,
        password: str | None = None,
        timeout_seconds: float | None = _TIMEOUT_SECONDS,
    ) -> None:
        """Without a time-out it is a tool's, which may also read from a standby."""
        super().__init__(service)
        self._url = url
        self._password = password
        self._timeout_seconds = timeout_seconds
        self._outage = Outage("database failed", "database is back", service=service)
        self._generation = 0
        self._full_until = 0.0
        self._reads = RequestQueue(_REQUESTS_AT_ONCE, WORK_SECONDS)
        self._writes = RequestQueue(_REQUESTS_AT_ONCE, WORK_SECONDS)
        self._probes = Tasks()
        self._probed: asyncio.Event | None = None
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connect,
            # The driver begins nothing, and `_attempt` chooses how to begin.
            isolation_level="AUTOCOMMIT",
            # None is closed after use, and the latest is used next: its statements are prepared.
            pool_size=10,
            max_overflow=0,
            pool_use_lifo=True,
            pool_timeout=_TIMEOUT_SECONDS,
            hide_parameters=True,
        )
        event.listen(self._engine.sync_engine, "connect", self._note_generation)
        event.listen(self._engine.sync_engine, "checkout", self._replace_if_old)

    @classmethod
    def from_settings(
        cls,
        service: str,
        settings: DatabaseSettings,
        *,
        patient: bool = False,
        further: tuple[str, str] | None = None,
    ) -> "PostgresDatabase":
        """A patient one has no time-outs, for tools. `further` is another setting and its URL."""
        main = settings.database_url.get_secret_value().strip() if settings.database_url else ""
        setting, url = further or ("PISTI_DATABASE_URL", main)
        if not url.startswith(("postgresql://", "postgres://")):
            raise CannotStart(f"{setting}: set it, as in postgresql://USER@HOST:5432/NAME")
        file = settings.database_password_file
        password = read_file("PISTI_DATABASE_PASSWORD_FILE", file) if file else None
        return cls(service, url, password, None if patient else _TIMEOUT_SECONDS)

    def limit_waits(self, seconds: float) -> None:
        self._timeout_seconds = seconds
        self._generation += 1

    @asynccontextmanager
    async def held_open(self) -> AsyncIterator[Held]:
        """For a tool that works on several servers at once."""
        snapshots = self._engine.execution_options(
            isolation_level="REPEATABLE READ", postgresql_readonly=True
        )
        async with snapshots.connect() as connection:
            await connection.begin()
            yield Held(connection)

    async def problem(self) -> str | None:
        if not (probed := self._probed):
            probed = self._probed = asyncio.Event()
            self._probes.spawn(self._probe(probed))
        # A slow answer may only mean that we are busy, so what was known before stands.
        with suppress(TimeoutError):
            async with asyncio.timeout(_PROBE_WAIT_SECONDS):
                await probed.wait()
        return self._outage.reason and f"PostgreSQL takes no writes: {self._outage.reason}"

    async def close(self) -> None:
        await self._probes.cancel()
        await self._engine.dispose()

    async def _probe(self, probed: asyncio.Event) -> None:
        try:
            await self._write(lambda connection: connection.exec_driver_sql(_WRITE_NOTHING))
        except Unavailable:
            pass
        except _DRIVER_ERRORS as error:  # such as a password that was changed
            self._outage.begin(_describe(error))
        finally:
            self._probed = None
            probed.set()

    async def _write(self, unit: Callable[[Connection], T]) -> T:
        async with self._writes.turn():
            result = await self._run(_BEGIN_WRITE, unit)
        if time.monotonic() >= self._full_until:
            self._outage.end()
        return result

    async def _read(self, unit: Callable[[Connection], T]) -> T:
        async with self._reads.turn():
            return await self._run("" if is_one_statement(unit) else _BEGIN_READ, unit)

    async def _run(self, begin: str, unit: Callable[[Connection], T]) -> T:
        attempt = 1
        while True:
            try:
                return await greenlet_spawn(self._attempt, begin, unit)
            # No outage: a busy replica that said so would pass its load on to the others.
            except exc.TimeoutError as error:
                log.warning("no database connection came free", service=self.service)
                raise unavailable("The database") from error
            except _DRIVER_ERRORS as error:
                state = getattr(getattr(error, "orig", error), "sqlstate", None)
                if state in _LOST_A_RACE and attempt < _ATTEMPTS:
                    attempt += 1
                elif state is None or state.startswith(_OUTAGES):
                    self._generation += 1
                    if state == _DISK_FULL:
                        self._full_until = time.monotonic() + _FULL_SECONDS
                    self._outage.begin(_describe(error))
                    raise unavailable("The database") from error
                else:
                    raise

    def _attempt(self, begin: str, unit: Callable[[Connection], T]) -> T:
        with self._engine.sync_engine.connect() as connection:
            driver: Any = connection.connection.driver_connection
            try:
                if begin:
                    await_(_send(driver, begin))
                result = unit(connection)
                if begin == _BEGIN_WRITE:
                    await_(self._commit(driver))
                return result
            except exc.StatementError:
                if not begin:  # The driver may have left the statement half sent.
                    connection.invalidate()
                raise
            finally:
                if (
                    not (connection.invalidated or driver.is_closed())
                    and driver.is_in_transaction()
                ):
                    await_(_send(driver, "ROLLBACK"))

    async def _commit(self, driver: asyncpg.Connection) -> None:
        warnings: list[str] = []

        def note(_: object, message: Any) -> None:
            if message.severity_en == "WARNING":
                warnings.append(message.message)

        driver.add_log_listener(note)
        # A task of its own, as cancelling this one would make the driver cancel the commit.
        committing = asyncio.create_task(driver.execute("COMMIT"))
        try:
            seconds = self._timeout_seconds and self._timeout_seconds * _COMMIT_SHARE
            await asyncio.wait([committing], timeout=seconds)
        finally:
            if is_late := not committing.done():
                driver.terminate()
                await asyncio.shield(asyncio.gather(committing, return_exceptions=True))
            driver.remove_log_listener(note)
        if is_late:
            raise TimeoutError("a commit was not confirmed in time")
        committing.result()
        if warnings:  # Somebody else cancelled the wait for the standby.
            raise ConnectionError(warnings[0])

    async def _connect(self) -> asyncpg.Connection:
        seconds = self._timeout_seconds
        connection = await asyncpg.connect(
            self._url,
            password=self._password,
            timeout=seconds or _TIMEOUT_SECONDS,
            command_timeout=seconds,
            server_settings={
                "search_path": schema_name(self.service),
                # The ending is for `has_earlier_release`.
                "application_name": f"{schema_name(self.service)}/2",
                "synchronous_commit": "on",
                # A process frozen in a transaction would block its successor for ever.
                "idle_in_transaction_session_timeout": "4s" if seconds else "0",
            },
        )
        if seconds:
            try:
                await connection.execute(_TOUCH_WAL)
            except BaseException:
                # Closing lets the driver cancel the wait, which would else hold a server process.
                with suppress(*_DRIVER_ERRORS):
                    await connection.close(timeout=1)
                raise
        return connection

    def _note_generation(self, _: object, entry: ConnectionPoolEntry) -> None:
        entry.info["generation"] = self._generation

    def _replace_if_old(self, _: object, entry: ConnectionPoolEntry, __: object) -> None:
        driver: Any = entry.driver_connection
        if entry.info["generation"] != self._generation or driver.is_closed():
            # Not closed politely, which waits for a server that may be gone.
            driver.terminate()
            raise exc.DisconnectionError


async def _send(driver: asyncpg.Connection, statements: str) -> None:
    try:
        await driver.execute(statements)
    except BaseException:
        driver.terminate()  # It may be in a transaction, or not.
        raise


def _describe(error: BaseException) -> str:
    cause = getattr(error, "orig", error)
    return str(cause) or type(cause).__name__
