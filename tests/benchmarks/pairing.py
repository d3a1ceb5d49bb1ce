"""CPU time a ticket, with 1,000 and 10,000 waiting: python tests/benchmarks/pairing.py"""

import asyncio
import random
import sys
import tempfile
import time
from pathlib import Path

from pisti_matchmaking import schema
from pisti_matchmaking.formation.claims import Claim, Kind
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.queue import store as queue_store
from pisti_matchmaking.queue.rules.pairing import Pool
from pisti_matchmaking.queue.rules.separations import Cause
from pisti_matchmaking.settings import MatchmakingSettings
from pisti_matchmaking.sweeps import Sweeps
from pisti_platform.clock import SystemClock
from pisti_platform.clock_steps import ClockSteps
from pisti_platform.storage.migrate import migrate
from pisti_platform.storage.sqlite import SqliteDatabase

SIZES = (1000, 10_000)
JOINS = 500
GOAL_RATIO = 1.5
POOL = Pool(2, "classic", "kahvehane")
# Each waiting player has this many friends in the queue, those nearest in rating, and twice as many
# who are not in it.
FRIENDS_WAITING = 4
# With no window, unequal ratings keep waiting until any rating will do.
SETTINGS = MatchmakingSettings(rating_window=0)


async def microseconds_each(count, work):
    began = time.process_time()
    await work
    return (time.process_time() - began) / count * 1e6


async def measure(folder, size):
    chance, database = random.Random(1), SqliteDatabase("matchmaking", folder)
    await database.write(migrate, "matchmaking")
    waiting = [
        Claim(f"old{n}", Kind.TICKET, POOL.key, None, POOL.key, False, 0, 0, chance.gauss(25, 8))
        for n in range(size)
    ]
    await database.write(lambda transaction: transaction.insert_rows(schema.claims, waiting))
    ids = [claim.account_id for claim in sorted(waiting, key=lambda claim: claim.rating)]
    friends = [
        (one, other, Cause.FRIENDSHIP, None)
        for n, one in enumerate(ids)
        for other in ids[n + 1 : n + 1 + FRIENDS_WAITING // 2]
        + [f"away{n}.{k}" for k in range(2 * FRIENDS_WAITING)]
    ]
    await database.write(lambda transaction: transaction.insert_rows(schema.separations, friends))

    async def join():
        for n in range(JOINS):
            joins = [queue_store.Join(f"new{n}")]
            await database.write(queue_store.join, Moment(0, chance, SETTINGS), POOL, joins)

    async def look():
        for _ in range(max(SIZES) // size):
            assert await database.read(queue_store.plan, Moment(0, chance, SETTINGS)) == []

    later = Moment(5000, chance, SETTINGS)
    costs = {
        "join": await microseconds_each(JOINS, join()),
        "a sweep that seats nobody": await microseconds_each(max(SIZES), look()),
        "a sweep that seats all": await microseconds_each(
            size, Sweeps(database, None, lambda: later, ClockSteps(SystemClock())).pair()
        ),
    }
    assert await database.read(queue_store.plan, later) == []
    await database.close()
    return costs


async def main():
    results = []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            results.append(await measure(Path(folder), size))
    few, many = results
    for name in few:
        print(f"{name}: {few[name]:.0f} µs at {SIZES[0]:,}, {many[name]:.0f} µs at {SIZES[1]:,}")
    return any(many[name] > GOAL_RATIO * few[name] for name in few)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
