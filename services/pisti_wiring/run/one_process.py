"""All services in one process: SQLite files in one folder, and direct calls."""

import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from random import Random, SystemRandom
from typing import Any, TypeVar, cast

from sqlalchemy.exc import DatabaseError

from pisti_platform.bus.embedded import EmbeddedBus
from pisti_platform.clock import Clock, SystemClock
from pisti_platform.commit_settings import CommitSettings
from pisti_platform.http import host_and_port
from pisti_platform.refusals import unavailable
from pisti_platform.runtime import Runtime
from pisti_platform.settings import CannotStart, Port, ProcessSettings
from pisti_platform.storage import key_file
from pisti_platform.storage.database import Database
from pisti_platform.storage.sqlite import SqliteDatabase, database_file
from pisti_table_link.interface import TableReplica, Tables
from pisti_wiring import archiving
from pisti_wiring.installation import folder_check, mismatches
from pisti_wiring.installation.folder_runs import FolderRuns
from pisti_wiring.run.addresses import advertised_host
from pisti_wiring.services import app_of

T = TypeVar("T")

_PASS_HELD_MS = 30_000


class OutsideSettings(ProcessSettings):
    grpc_port: Port | None = None
    """Where outside callers reach gRPC. Unset, `pisti up` serves none."""
    advertised_host: str | None = None
    """The host that `ListOwners` gives to your own gateway. Unset, it is `PISTI_HOST`, or the
    machine's address if that is `0.0.0.0`."""


class EmbeddedRuntime(Runtime):
    bus: EmbeddedBus
    data: Path

    def __init__(
        self,
        data: Path,
        overrides: Mapping[str, object],
        clock: Clock | None = None,
        random: Random | None = None,
    ) -> None:
        super().__init__(clock or SystemClock(), random or SystemRandom(), overrides)
        self.data = data
        self.bus = EmbeddedBus(self.clock)
        self._services: dict[type, object] = {}
        self._runs: FolderRuns | None = None
        self._held = ExitStack()

    async def start(self, services: Iterable[str]) -> None:
        self._claim_folder()
        self.bus.is_paced = self.settings(CommitSettings).commit_gap_seconds != 0
        await super().start(services)
        if self._archive and self._archive.place:
            # A consumer whose cursor lay in the archive could not start while that is away.
            self.every(_PASS_HELD_MS, self.bus.pass_held_events)

    async def stop(self) -> None:
        with self._held:
            await super().stop()

    async def database(self, service: str) -> Database:
        try:
            database = await super().database(service)
            await archiving.start(self, database)
            return database
        except DatabaseError as error:
            file = database_file(self.data, service)
            raise CannotStart(f"cannot open {file}: {error.orig}") from None

    def serve(self, interface: type[T], service: T) -> None:
        if interface is TableReplica:
            self._services[Tables] = service
            cast(TableReplica, service).gateway_linked()
        else:
            self._services[interface] = service

    def client(self, interface: type[T]) -> T:
        return cast(T, _Neighbour(self._services, interface))

    async def _start_service(self, service: str) -> None:
        await app_of(service).start(self)

    def _open_database(self, service: str) -> Database:
        return SqliteDatabase(service, self.data)

    async def _open_doors(self) -> None:
        """Direct calls need no server. Outside callers do, if the operator has any."""
        settings = self.settings(OutsideSettings)
        if settings.grpc_port is None:
            return
        # Imported late, as gRPC takes a while to load.
        from pisti_wiring.run import outside_callers

        try:
            host = advertised_host(settings.host, settings.advertised_host)
        except OSError:
            # A machine need not know its own name, and most callers never ask for the address.
            host = "localhost"
        address = host_and_port(settings.host, settings.grpc_port)
        await outside_callers.serve(self, self._services, address, host)

    async def _prepare(self, database: Database) -> None:
        assert self._runs
        await self._runs.begin(database)

    def _claim_folder(self) -> None:
        self._held.callback(os.close, folder_check.lock(self.data))
        is_key_given = self.settings(key_file.KeySettings).is_given
        try:
            found = folder_check.survey(self.data, is_key_given=is_key_given, is_starting=True)
            mismatches.require_none(found.mismatches)
            if not is_key_given:
                key_file.kept_in(self.data)
            key_digest = key_file.GIVEN if is_key_given else key_file.digest_in(self.data)
            self._runs = FolderRuns(self.data, found.notes, key_digest)
        except OSError as error:
            raise CannotStart(f"cannot use {self.data}: {error.strerror}") from None
        self._held.callback(self._runs.close)


class _Neighbour:
    """Finds its service when first called, so that services may start in any order."""

    def __init__(self, services: Mapping[type, object], interface: type) -> None:
        self._services = services
        self._interface = interface

    def __getattr__(self, name: str) -> Any:
        if self._interface not in self._services:
            raise unavailable(f"The {self._interface.__name__}")
        method = getattr(self._services[self._interface], name)
        setattr(self, name, method)
        return method
