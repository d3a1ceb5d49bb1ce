"""How `pisti up` scales on one core: python -m tests.benchmarks.scale [tables history bots soak]"""

import argparse
import asyncio
import gc
import os
import re
import sqlite3
import tempfile
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from urllib.request import urlopen

import uvloop

from pisti_cli.loadtest.run import RARELY, Load, Plan
from pisti_platform.open_files import allow_most_open_files
from pisti_platform.storage.sqlite import database_file
from tests.benchmarks import _measuring as measuring
from tests.support.processes import PistiUp

RATE = 2000
SECONDS = 30
# Whole logs for a million matches would take about 4 GB.
BYTES_A_FILLER = 500
_IDLE_SECONDS = 10
_SPARE_FILES = 200
_FILL = """
CREATE TEMP TABLE ids AS
  WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {matches})
  SELECT printf('%026d', i) AS id FROM n;
INSERT INTO matches SELECT id, rowid % 16, 9, 101, 80, 0, 1 FROM ids;
INSERT INTO sealed_logs SELECT id, rowid % 16, unixepoch() * 1000, NULL, zeroblob({size}) FROM ids;
"""


class Server(PistiUp):
    def start(self):
        self.launch()
        measuring.pin(self.process.pid, measuring.SERVER_CORE)
        self.wait_until_ready()

    def metric(self, name):
        with urlopen(f"{self.url}/metrics") as page:
            found = re.findall(rf"^{name}(?:{{.*}})? (.*)", page.read().decode(), re.MULTILINE)
        return sum(map(float, found))

    @property
    def cpu_seconds(self):
        return measuring.cpu_seconds(self.process.pid)

    @property
    def megabytes(self):
        return measuring.resident_kb(self.process.pid) / 1024

    def stored_bytes(self):
        total = 0
        for file in self.data.glob("*.sqlite3"):
            with closing(sqlite3.connect(file)) as database:
                size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
                total += database.execute(size).fetchone()[0]
        return total


@asynccontextmanager
async def serving(stored_matches=0):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), measuring.UNDER_LOAD)
        try:
            if stored_matches:
                server.start()
                server.stop()
                with closing(sqlite3.connect(database_file(server.data, "table"))) as database:
                    fill = _FILL.format(matches=stored_matches, size=BYTES_A_FILLER)
                    database.executescript(f"PRAGMA journal_mode=OFF; {fill}")
                os.sync()
            server.start()
            yield server
        finally:
            server.kill()


async def cost(server, load, seconds=SECONDS):
    plays, cpu = server.metric("pisti_plays_total"), server.cpu_seconds
    times = (await load.measure(seconds)).percentiles()
    cpu, plays = server.cpu_seconds - cpu, server.metric("pisti_plays_total") - plays
    return (
        f"{plays / seconds:.0f} plays/s, {cpu / plays * 1e6:.0f} µs a play, "
        f"p50 {times['p50_ms']} ms, p99 {times['p99_ms']} ms, "
        f"{server.megabytes:.0f} MB, errors {dict(load.errors)}"
    )


async def restart(server, tables):
    began = time.monotonic()
    server.start()
    serves = time.monotonic() - began
    while server.metric("pisti_tables_in_memory") < tables:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    return f"serves after {serves:.1f} s, has all its tables after {time.monotonic() - began:.1f} s"


async def tables(_):
    fitting = (allow_most_open_files() - _SPARE_FILES) // 2
    for count in (1000, min(10_000, fitting)):
        async with serving() as server:
            async with (load := Load(Plan(server.url, count, RATE))).in_play():
                print(f"{count} tables: {await cost(server, load)}")
                load.schedule.rate = 0
                await asyncio.sleep(1)
                cpu = server.cpu_seconds
                await asyncio.sleep(_IDLE_SECONDS)
                print(f"  idle: {(server.cpu_seconds - cpu) / _IDLE_SECONDS:.1%} of a core")
                server.kill()
            print(f"  after kill -9: {await restart(server, count)}", flush=True)


async def history(_):
    for count in (100_000, 1_000_000):
        async with serving(count) as server:
            async with (load := Load(Plan(server.url, 1000, RATE))).in_play():
                print(f"1000 tables, {count} stored matches: {await cost(server, load)}")
                server.kill()
            print(f"  after kill -9: {await restart(server, 1000)}", flush=True)


async def bots(_):
    async with serving() as server:
        load = Load(Plan(server.url, 500, RATE / 4, bots=True))
        async with load.in_play():
            print(f"Hard in half the seats: {await cost(server, load)}", flush=True)


async def soak(options):
    async with serving() as server:
        async with (load := Load(Plan(server.url, 500, options.soak_rate))).in_play():
            stored = server.stored_bytes()
            for minute in range(2, options.minutes + 1, 2):
                print(f"minute {minute}: {await cost(server, load, 120)}", flush=True)
            plays, stored = server.metric("pisti_plays_total"), server.stored_bytes() - stored
        print(f"{load.matches} matches finished; {stored / plays:.0f} bytes stored a play")


def main():
    stages = {stage.__name__: stage for stage in (tables, history, bots, soak)}
    parser = argparse.ArgumentParser("python -m tests.benchmarks.scale", description=__doc__)
    parser.add_argument("stages", nargs="*", metavar="|".join(stages))
    parser.add_argument("--minutes", type=int, default=20, help="of the soak")
    parser.add_argument("--soak-rate", type=int, default=RATE, help="plays a second")
    options = parser.parse_args()
    allow_most_open_files()
    gc.set_threshold(*RARELY)
    measuring.pin(os.getpid(), measuring.CLIENT_CORE)
    for name in options.stages or stages:
        uvloop.run(stages[name](options))


if __name__ == "__main__":
    main()
