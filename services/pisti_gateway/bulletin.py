"""This gateway's copy of the announcements and of maintenance.

Everybody is shown the same, so a change is read once however many are listening, and a request for
it calls no service. While a service is down, its part stays as it was last read.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final, Generic, TypeVar

from prometheus_client import Counter

from pisti_contracts.announcements_pb2 import Announcement, GetAnnouncementsRequest
from pisti_contracts.interfaces import AnnouncementService, MaintenanceService
from pisti_contracts.maintenance_pb2 import GetMaintenanceRequest, Maintenance
from pisti_gateway.http.schemas import Shape
from pisti_gateway.line.paced import Paced
from pisti_platform.clock import Action, Clock
from pisti_platform.refusals import Unavailable

T = TypeVar("T")

READS = Counter("pisti_bulletin_reads", "Reads of the announcements and of maintenance", ["part"])

ROUND_MS: Final = 1000
# An event can be lost, as while Kafka is down.
_ROUNDS_BETWEEN_READS: Final = 10


class Bulletin(Shape):
    """What the staff tell everybody. The announcements are newest first."""

    announcements: list[Announcement]
    maintenance: Maintenance | None


class Part(Generic[T]):
    def __init__(
        self, name: str, clock: Clock, ask: Callable[[], Awaitable[T]], changed: Callable[[], None]
    ) -> None:
        self.value: T | None = None
        self._name = name
        self._ask = ask
        self._changed = changed
        self._paced = Paced(clock, lambda: 0, self.read)
        # So that an older answer never follows a newer one.
        self._reading = asyncio.Lock()

    def read_soon(self) -> None:
        self._paced.ask()

    async def read(self) -> None:
        async with self._reading:
            with suppress(Unavailable):
                READS.labels(self._name).inc()
                self.value = await self._ask()
                self._changed()


class BulletinBoard:
    def __init__(
        self, announcements: AnnouncementService, maintenance: MaintenanceService, clock: Clock
    ) -> None:
        self.announcements = Part(
            "announcements",
            clock,
            lambda: announcements.get_announcements(GetAnnouncementsRequest()),
            self._look_again,
        )
        self.maintenance = Part(
            "maintenance",
            clock,
            lambda: maintenance.get_maintenance(GetMaintenanceRequest()),
            self._look_again,
        )
        self.shown = Bulletin(announcements=[], maintenance=None)
        self._clock = clock
        self._listeners: list[Paced] = []
        self._rounds = 0

    @property
    def is_empty(self) -> bool:
        return not (self.shown.announcements or self.shown.maintenance)

    def on_change(self, action: Action) -> None:
        self._listeners.append(Paced(self._clock, lambda: 0, action))

    def read_soon(self) -> None:
        self.announcements.read_soon()
        self.maintenance.read_soon()

    async def keep_fresh(self) -> None:
        self._look_again()
        self._rounds += 1
        if self._rounds % _ROUNDS_BETWEEN_READS == 0:
            self.read_soon()

    def _look_again(self) -> None:
        """An announcement ends by the clock, and so does the promise of an expected end."""
        now_ms, maintenance = self._clock.now_ms(), None
        made = self.announcements.value.announcements if self.announcements.value else ()
        if self.maintenance.value and self.maintenance.value.HasField("maintenance"):
            maintenance = Maintenance()
            maintenance.CopyFrom(self.maintenance.value.maintenance)
            if maintenance.until_ms <= now_ms:
                maintenance.ClearField("until_ms")
        standing = [one for one in made if not one.until_ms or one.until_ms > now_ms]
        if (now := Bulletin(announcements=standing, maintenance=maintenance)) != self.shown:
            self.shown = now
            for listener in self._listeners:
                listener.ask()
