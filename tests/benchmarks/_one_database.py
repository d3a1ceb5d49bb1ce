"""Runs a benchmark of one service on its database alone, on one core."""

import argparse
import asyncio
import os
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from pathlib import Path

from deploy.postgres import LocalPostgres
from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.ids import shard_of
from pisti_platform.storage.migrate import migrate
from pisti_platform.storage.postgres import PostgresDatabase
from pisti_platform.storage.sqlite import SqliteDatabase
from tests.benchmarks._measuring import CLIENT_CORE


def run(service, description, measure):
    """`measure` takes the database and whether to be quick, and says whether the goals are met."""
    name = f"python -m tests.benchmarks.{service}"
    parser = argparse.ArgumentParser(name, description=description)
    parser.add_argument("url", nargs="?", help="of an empty PostgreSQL database; else SQLite")
    parser.add_argument("--postgres", action="store_true", help="start a PostgreSQL for the run")
    parser.add_argument("--quick", action="store_true", help="only writes, at the smaller size")
    options = parser.parse_args()

    async def on(database):
        try:
            await database.write(migrate, service)
            return await measure(database, options.quick)
        finally:
            await database.close()

    with ExitStack() as cleanup:
        folder, url = Path(cleanup.enter_context(tempfile.TemporaryDirectory())), options.url
        if options.postgres:
            server = LocalPostgres(folder / "postgres")
            cleanup.callback(server.kill)
            server.start()
            url = server.url()
        os.sched_setaffinity(0, {CLIENT_CORE})
        database = PostgresDatabase(service, url) if url else SqliteDatabase(service, folder)
        return 0 if asyncio.run(on(database)) else 1


@contextmanager
def rate_of(what, count):
    """Prints the rate, and leaves it in the list that it gives."""
    rate, began, began_cpu = [], time.perf_counter(), time.process_time()
    yield rate
    rate.append(count / (time.perf_counter() - began))
    cpu_us = (time.process_time() - began_cpu) / count * 1e6
    print(f"  {what:<34}{rate[0]:>7,.0f} a second, {cpu_us:>6,.0f} µs of CPU each")


class Publisher:
    """Numbers events about tables, as their outboxes would."""

    def __init__(self):
        self._positions = Counter()

    def envelope(self, source, event):
        shard = shard_of(event.spec.table_id)
        self._positions[source, shard] += 1
        return Envelope(
            source=source,
            shard=shard,
            position=self._positions[source, shard],
            type=event.DESCRIPTOR.full_name,
            payload=event.SerializeToString(),
        )
