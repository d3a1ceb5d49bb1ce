"""All of Pişti in the test's own process, on a clock that the test moves."""

import asyncio
from random import Random

from prometheus_client import REGISTRY

from pisti_platform.refusals import unavailable
from pisti_platform.runtime import Runtime
from pisti_platform.storage.database import Database
from pisti_platform.storage.postgres import PostgresDatabase
from pisti_wiring.audit import faults_of
from pisti_wiring.run.one_process import EmbeddedRuntime
from pisti_wiring.services import SERVICES
from tests.support.clock import ManualClock
from tests.support.leftovers import forget_stopped_servers
from tests.support.players import Site
from tests.support.shortcuts import UnsyncedSqlite, remembered_settings, share_compiled_statements

# Longer than any chain of callbacks that leads from one database call to the next.
_QUIET_TURNS = 25
# The gap between commits runs on real time, which `settle` does not wait for.
_DEFAULTS = {"port": 0, "pace": 0, "rate_limits": False, "commit_gap_seconds": 0}


class WatchedDatabase(Database):
    """A real database that knows when it is busy, and can be made to fail or to hang."""

    def __init__(self, inner):
        super().__init__(inner.service)
        self._inner = inner
        self._busy = 0
        self.idle = asyncio.Event()
        self.idle.set()
        self.is_down = False
        self.is_read_only = False
        self.loses_answers = False
        self.writes_may_pass = asyncio.Event()
        self.writes_may_pass.set()
        self.held_writes = 0

    async def close(self):
        await self._inner.close()

    async def problem(self):
        return await self._inner.problem()

    async def _write(self, unit):
        if self.is_read_only:
            raise unavailable("The database")
        self.held_writes += 1
        try:
            await self.writes_may_pass.wait()
        finally:
            self.held_writes -= 1
        result = await self._watch(self._inner._write, unit)
        if self.loses_answers:
            raise unavailable("The database")
        return result

    async def _read(self, unit):
        return await self._watch(self._inner._read, unit)

    async def _watch(self, run, unit):
        if self.is_down:
            raise unavailable("The database")
        self._busy += 1
        self.idle.clear()
        try:
            return await run(unit)
        finally:
            self._busy -= 1
            if not self._busy:
                self.idle.set()


async def settle(databases):
    """Returns when nothing more will happen until the clock moves or a request comes."""
    quiet = 0
    while quiet < _QUIET_TURNS:
        busy = next((database for database in databases if not database.idle.is_set()), None)
        quiet = 0 if busy else quiet + 1
        await (busy.idle.wait() if busy else asyncio.sleep(0))


class _Runtime(EmbeddedRuntime):
    def __init__(self, system):
        super().__init__(system.data, system.settings, system.clock, system.random)
        self._system = system

    def settings(self, kind):
        return remembered_settings(kind, self._overrides)

    async def _prepare(self, database):
        """The data folder knows nothing of databases on PostgreSQL."""
        kind = Runtime if self._system.postgres_url else EmbeddedRuntime
        await kind._prepare(self, database)

    def _open_database(self, service):
        url = self._system.postgres_url
        # No time-outs: they run on real time, and a retry would wait for the test's clock.
        inner = (
            PostgresDatabase(service, url, None, None)
            if url
            else UnsyncedSqlite(service, self.data)
        )
        share_compiled_statements(inner)
        self._system.databases[service] = WatchedDatabase(inner)
        return self._system.databases[service]


class System(Site):
    """Settings are those of `pisti up` without the prefix, in lower case."""

    def __init__(self, data, postgres_url=None, services=SERVICES, **settings):
        super().__init__()
        self.data = data
        self.postgres_url = postgres_url
        self.services = services
        self.settings = _DEFAULTS | settings
        self.clock = ManualClock()
        self.random = Random(2026)
        self.databases = {}
        self.runtime = None

    async def start(self):
        self.runtime = _Runtime(self)
        await self.runtime.start(self.services)
        self.url = self.runtime.url
        await self.settle()

    async def stop(self):
        if runtime := self.runtime:
            self.runtime = None
            await runtime.stop()
            await self.clock.tasks.cancel()
            forget_stopped_servers()

    async def restart(self, *, down_seconds=0, **settings):
        await self.stop()
        self.clock.jump(down_seconds)
        self.settings |= settings
        await self.start()

    async def settle(self):
        await settle(self.databases.values())

    async def advance(self, seconds):
        """Time passes, and every timer fires when due. Good for minutes; for days, `jump`."""
        await self.clock.advance(seconds, self.settle)

    async def jump(self, seconds):
        """Time passes at a stroke, as for a frozen process."""
        await self.settle()
        self.clock.jump(seconds)
        await self.settle()

    def client(self, interface):
        """A service, as another service calls it."""
        return self.runtime.client(interface)

    def metric(self, name, **labels):
        """Counters go on from test to test, so compare two readings."""
        return REGISTRY.get_sample_value(name, labels) or 0

    async def faults(self):
        """What `pisti audit` would report."""
        databases = self.databases
        return [fault for service in databases async for fault in faults_of(service, databases)]
