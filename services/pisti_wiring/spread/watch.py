"""A table replica's watch over its databases: each is used only while it is the right one."""

import asyncio
import signal
from contextlib import suppress
from functools import partial
from typing import Final

import structlog

from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable
from pisti_platform.settings import CannotStart
from pisti_platform.storage.database import Database
from pisti_platform.storage.migrate import migrate
from pisti_platform.storage.spread import FurtherPart, SpreadDatabase
from pisti_platform.tasks import Tasks
from pisti_wiring.installation.mismatches import require_none
from pisti_wiring.spread import layout, membership
from pisti_wiring.spread.layout import MAIN, Layout

log = structlog.get_logger()

_LOOK_EVERY_SECONDS: Final = 1
# With one database there is only a move to notice, which a running replica normally prevents.
_LOOK_ALONE_SECONDS: Final = 10


class _Moved(CannotStart):
    """It happens only to a replica that was frozen, or that started just as a move began."""


class PartsWatch:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._main = database.parts[MAIN]
        self._clock = clock
        self._further: dict[int, FurtherPart] = {}
        self._found = Layout({})
        # By part, its count when this replica last looked.
        self._beats: dict[int, int] = {}

    async def begin(self) -> None:
        """Places the shards. A further part that is down is admitted when it is back."""
        database = self._database
        listed = database.further if isinstance(database, SpreadDatabase) else []
        self._found = found = await self._main.read(layout.read)
        membership.require_listed(found, len(listed))
        membership.require_settled(found)
        if isinstance(database, SpreadDatabase):
            database.place(found.part_by_shard, found.parts_in_use)
        self._further = dict(enumerate(listed[: found.parts_in_use - 1], 1))
        if len(self._further) < len(listed):
            log.warning("a listed log database is not in use; see `pisti spread-logs`")
        looks = [self.look(number) for number in self._further]
        for failure in await asyncio.gather(*looks, return_exceptions=True):
            if failure:
                raise failure

    def keep_looking(self, tasks: Tasks) -> None:
        for number in self._further or [MAIN]:
            tasks.keep_running("log databases", partial(self._keep_looking, number))

    async def look(self, number: int) -> None:
        """Raises `CannotStart` if the part is not the right one, or the shards have moved."""
        with membership.naming_failures(number), suppress(Unavailable):
            found = await self._main.read(layout.read)
            if _placement(found) != _placement(self._found):
                raise _Moved("the table logs were moved")
            if part := self._further.get(number):
                await self._look_at(part, number, found)

    async def _look_at(self, part: FurtherPart, number: int, found: Layout) -> None:
        seen, self._beats[number] = self._beats.get(number), found.members[number].beats
        if part.is_admitted and seen != self._beats[number]:
            return  # The two have met since, through this replica or another.
        if mismatch := await membership.compare(self._main, found, part.unchecked, number):
            require_none([mismatch])
        if not part.is_admitted:
            await part.unchecked.write(migrate, part.service)
            part.is_admitted = True
        await membership.meet(self._main, part)
        self._beats[number] += 1

    async def _keep_looking(self, number: int) -> None:
        while True:
            await self._clock.sleep(_LOOK_EVERY_SECONDS if self._further else _LOOK_ALONE_SECONDS)
            try:
                await self.look(number)
            except _Moved:
                log.error("stopping: the table logs were moved")
                signal.raise_signal(signal.SIGTERM)
                return
            except CannotStart as refusal:
                log.error("a log database is out of use", reason=str(refusal))
                if part := self._further.get(number):
                    part.is_admitted = False


def _placement(found: Layout) -> object:
    return found.parts_in_use, found.part_by_shard, found.copies
