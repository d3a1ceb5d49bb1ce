"""Which rows of each service go to the archive, and the work that takes them there."""

from pisti_platform.archive import index
from pisti_platform.archive.archiver import Archiver
from pisti_platform.archive.pieces import ArchiveFailed
from pisti_platform.archive.settings import ArchiveSettings
from pisti_platform.archive.shelves import Events, Shelf
from pisti_platform.bus.consumer import outlast_outages
from pisti_platform.calendar import DAY_MS
from pisti_platform.runtime import Runtime
from pisti_platform.settings import CannotStart
from pisti_platform.storage.database import Database
from pisti_wiring.services import offered_by


def shelves_of(service: str) -> list[Shelf]:
    own = offered_by(service, "archive")
    return list(own.SHELVES) if own else [Events()]


async def start(runtime: Runtime, database: Database) -> None:
    """It does not ask the archive, so that a service starts while that is away."""
    archive = database.archive
    if archive.place:
        age_ms = round(runtime.settings(ArchiveSettings).archive_after_days * DAY_MS)
        shelves = shelves_of(database.service)
        archiver = Archiver(database, shelves, runtime.clock, age_ms)
        runtime.tasks.keep_running("archive", archiver.run)
    elif piece := await outlast_outages(runtime.clock, lambda: database.read(index.last_of_all)):
        try:
            archive.place_of(piece)
        except ArchiveFailed as unset:
            raise CannotStart(str(unset)) from None
