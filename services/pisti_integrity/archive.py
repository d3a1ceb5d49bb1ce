"""What integrity moves to the archive."""

from typing import Final

from pisti_integrity.seals import store as seals
from pisti_platform.archive.shelves import Events, Shelf

SHELVES: Final[list[Shelf]] = [Events(), seals.SHELF]
