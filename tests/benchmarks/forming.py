"""How long a staked table takes to form: python -m tests.benchmarks.forming [--old]

Two players join Kahvehane, and ask for their table every 20 ms. The time runs from the second one's
joining until both know of a table that is open and has their stakes. With `--old`, the first
release is measured too, in turn with this one.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from random import Random

from deploy.kafka import LocalKafka
from deploy.postgres import LocalPostgres
from tests.servers import new_database
from tests.support.processes import FAST, Deployment
from tests.upgrades.old_release import COMMIT, OldRelease

ALONE, CROWD, CROWDS, ROUNDS = 30, 20, 3, 3
_POLL_SECONDS = 0.02


async def seconds_to_seat(people):
    async def seated(person):
        while not await person.seated_at():  # noqa: ASYNC110
            await asyncio.sleep(_POLL_SECONDS * len(people) / 2)
        return time.perf_counter() - began

    first, rest = people[0], people[1:]
    await first.queue(rules="cafe", lounge="kahvehane")
    # So that the joining falls anywhere between two of the server's sweeps.
    await asyncio.sleep(Random(first.account_id).uniform(0.1, 0.6))
    began = time.perf_counter()
    await asyncio.gather(*(person.queue(rules="cafe", lounge="kahvehane") for person in rest))
    return max(await asyncio.gather(*map(seated, people)))


async def measure(deployment):
    """By the number of tables that form at once, the seconds until the last has."""
    seconds = defaultdict(list)
    async with deployment:
        for tables in [1] * (ALONE + 2) + [CROWD] * CROWDS:
            people = [await deployment.sign_up() for _ in range(2 * tables)]
            seconds[tables].append(await seconds_to_seat(people))
    # The first two wait for Kafka's groups to form.
    return {1: seconds[1][2:], CROWD: seconds[CROWD]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--old", action="store_true")
    with_old = parser.parse_args().old
    figures = defaultdict(list)
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        kafka, postgres = LocalKafka(folder / "kafka"), LocalPostgres(folder / "postgres")
        for server in (kafka, postgres):
            cleanup.callback(server.kill)
            server.start()
        programs = {"this release": None}
        if with_old:
            programs[COMMIT] = OldRelease(folder).pisti()
        for number in range(ROUNDS):
            for release, program in programs.items():
                for way in ("one process", "cluster"):
                    place = folder / f"{number} {release} {way}"
                    with new_database(postgres) as url:
                        measured = asyncio.run(_run(way, program, place, kafka.servers, url))
                    for tables, seconds in measured.items():
                        figures[way, tables, release] += seconds
    for (way, tables, release), seconds in sorted(figures.items()):
        median, worst = statistics.median(seconds) * 1000, max(seconds) * 1000
        print(
            f"{way:12} {tables:3} at once  {release:13} median {median:5.0f} ms, worst {worst:5.0f}"
        )


async def _run(way, program, folder, kafka_servers, url):
    if way == "cluster":
        deployment = Deployment.cluster(folder, kafka_servers, url, FAST)
        processes = list(deployment.processes)
    else:
        deployment = Deployment.one_process(folder)
        processes = [deployment.processes]
    for process in processes:
        process.program = program or process.program
    return await measure(deployment)


if __name__ == "__main__":
    main()
