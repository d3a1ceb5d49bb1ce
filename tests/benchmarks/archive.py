"""What the archive takes off the databases, and what it costs: python -m tests.benchmarks.archive

The matches are those of `tests.benchmarks.storage`, on SQLite, with a folder as the archive.
"""

import argparse
import asyncio
import logging
import statistics
import sys
import tempfile
import time
from pathlib import Path

import structlog
from argon2 import PasswordHasher

from pisti_platform.archive import moving
from pisti_platform.archive.archive import Archive
from pisti_platform.archive.settings import ArchiveSettings
from pisti_table.log import store as log_store
from pisti_wiring.archiving import shelves_of
from tests.benchmarks.storage import REQUEST_IDS, play_a_round, sizes
from tests.support.shortcuts import cheap_hash
from tests.support.system import System

EVERYTHING = moving.Age(2**60, 2**60)


async def move_all(system):
    """Gives the pieces."""
    return [
        piece
        for service, database in system.databases.items()
        async for piece in moving.move_out(database, shelves_of(service), EVERYTHING)
    ]


async def used_bytes(system):
    """Less free pages, and the list of pieces: these few matches fill no piece."""
    found = await sizes(system)
    return sum(size for name, size in found.items() if "." in name and "pieces" not in name)


async def cold_read_ms(system, settings, table_id):
    database = system.databases["table"]
    database.use_archive(archive := Archive(settings, None))
    began = time.perf_counter()
    assert await database.read(log_store.read_log, table_id)
    archive.close()
    return 1000 * (time.perf_counter() - began)


async def measure(folder, matches):
    """Gives each figure with the most that it may be."""
    settings = ArchiveSettings(archive_url=str(folder / "archive"), archive_after_days=36_500)
    system = System(folder / "data", pace=1, collusion_matches_per_round=0, **settings.model_dump())
    await system.start()
    try:
        people = [await system.sign_up() for _ in range(2 * matches)]
        await play_a_round(system, people, REQUEST_IDS["browser"], is_hurried=True)
        await move_all(system)
        before = await used_bytes(system)
        await play_a_round(system, people, REQUEST_IDS["browser"], is_hurried=True)
        stored = await used_bytes(system) - before
        began = time.process_time()
        pieces = await move_all(system)
        cpu_ms = 1000 * (time.process_time() - began)
        left = await used_bytes(system) - before
        reads = [await cold_read_ms(system, settings, one.table_id) for one in people]
    finally:
        await system.close()
        await system.stop()
    print(f"{stored / matches / 1000:.1f} kB a match before the move, in {len(pieces)} pieces")
    return {
        "kB a match left in the databases": (left / matches / 1000, 8),
        "kB a match in the archive": (sum(piece.size for piece in pieces) / matches / 1000, 15),
        "ms of CPU for a piece": (cpu_ms / len(pieces), 20),
        "ms to read a log from the archive": (statistics.median(reads), 20),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=40, help="in each round; an even number")
    options = parser.parse_args()
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING))
    PasswordHasher.hash = cheap_hash
    with tempfile.TemporaryDirectory() as folder:
        figures = asyncio.run(measure(Path(folder), options.matches))
    for name, (figure, aim) in figures.items():
        print(f"{figure:.1f} {name} (aim: under {aim})")
    sys.exit(any(figure >= aim for figure, aim in figures.values()))


if __name__ == "__main__":
    main()
