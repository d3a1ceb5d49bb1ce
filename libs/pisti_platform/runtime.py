"""What a service is started with: its clock, randomness, bus, database and neighbours."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from typing import Final, TypeVar

from pisti_platform import settings
from pisti_platform.archive.archive import Archive
from pisti_platform.archive.settings import ArchiveSettings
from pisti_platform.bus.consumer import outlast_outages
from pisti_platform.bus.interface import Bus
from pisti_platform.clock import Action, Clock, Repeating
from pisti_platform.health import Health
from pisti_platform.storage import dead_letters
from pisti_platform.storage.database import Database
from pisti_platform.storage.migrate import migrate
from pisti_platform.tasks import Tasks

T = TypeVar("T")

_RESEND_MS: Final = 5000


class Runtime(ABC):
    bus: Bus
    # The data folder of a one-process installation.
    data: Path | None = None
    # How others reach this replica in a cluster.
    address: str | None = None
    # Where players reach the gateway, if this process has one.
    url: str | None = None

    def __init__(self, clock: Clock, random: Random, overrides: Mapping[str, object]) -> None:
        self.clock = clock
        self.random = random
        self.tasks = Tasks()
        self.is_ready = False
        self.health = Health(lambda: self.is_ready)
        self._overrides = overrides
        self._databases: list[Database] = []
        self._archive: Archive | None = None
        self._stops = AsyncExitStack()

    async def start(self, services: Iterable[str]) -> None:
        for service in services:
            await self._start_service(service)
        await self._open_doors()
        self.on_stop(self.bus.stop)
        await self.bus.start()
        self.every(_RESEND_MS, self._resend_dead_letters)
        self.is_ready = True

    async def stop(self) -> None:
        self.is_ready = False
        try:
            await self._stops.aclose()
        finally:
            await self.tasks.cancel()
            for database in self._databases:
                await database.close()
            if self._archive:
                self._archive.close()

    def on_stop(self, stop: Callable[[], Awaitable[object]]) -> None:
        """Stops run in reverse order, and before the databases close."""
        self._stops.push_async_callback(stop)

    def settings(self, kind: type[settings.S]) -> settings.S:
        return settings.load(kind, self._overrides)

    def every(self, interval_ms: int, action: Action) -> None:
        self._stops.callback(Repeating(self.clock, interval_ms, action).cancel)

    async def database(self, service: str) -> Database:
        """Opens and migrates the service's database, and publishes its outbox."""
        self._archive = self._archive or Archive(self.settings(ArchiveSettings), self.data)
        database = self._open_database(service)
        database.use_archive(self._archive)
        self._databases.append(database)
        await outlast_outages(self.clock, lambda: self._prepare(database))
        self.bus.publish_from(database)
        self.health.add(database.problem, is_vital=True)
        return database

    async def _prepare(self, database: Database) -> None:
        await database.write(migrate, database.service)

    async def _resend_dead_letters(self) -> None:
        for database in dict.fromkeys(consumer.database for consumer in self.bus.consumers):
            marked = await database.read(dead_letters.readers_with_marks)
            for consumer in self.bus.consumers:
                if consumer.database is database and consumer.name in marked:
                    await consumer.resend_marked()

    @abstractmethod
    def serve(self, interface: type[T], service: T) -> None: ...

    @abstractmethod
    def client(self, interface: type[T]) -> T: ...

    @abstractmethod
    async def _start_service(self, service: str) -> None: ...

    @abstractmethod
    def _open_database(self, service: str) -> Database: ...

    @abstractmethod
    async def _open_doors(self) -> None:
        """Starts taking calls from other services."""
