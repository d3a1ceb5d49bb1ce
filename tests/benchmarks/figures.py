"""What a page of figures costs: python -m tests.benchmarks.figures [--postgres URL] [FEW MANY]

It publishes the events of 10,000 matches over 90 days, times the page, adds matches to the same
days until there are 100,000, and times it again. Without the URL of an empty PostgreSQL database it
runs on SQLite.
"""

import argparse
import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from unittest.mock import patch

from pisti_accounts.schema import accounts
from pisti_contracts.accounts_pb2 import AccountActive
from pisti_contracts.table_pb2 import MODE_LOUNGE, MODE_PRACTICE, MODE_PRIVATE, MODE_QUICK
from pisti_contracts.wallet_pb2 import LedgerEntry, LedgerPosted
from pisti_integrity.figures import store
from pisti_platform.bus.embedded import EmbeddedBus
from pisti_platform.calendar import DAY_MS, day_of
from pisti_platform.ids import new_id
from pisti_platform.topics import source_of
from tests.services.integrity.figures.events import closed, moved
from tests.services.integrity.office import first_admin
from tests.support.system import System

GOAL_RATIO = 1.5
DAYS = 90
MATCHES_PER_PLAYER = 10
READINGS = 31
PAGES = {
    "30 days": "/v1/staff/figures",
    "90 days": "/v1/staff/figures?days=90",
    "the list of players": "/v1/staff/accounts",
    "a search by name": "/v1/staff/accounts?query=sukru_12",
}
MODES = (MODE_PRACTICE, MODE_QUICK, MODE_PRIVATE, MODE_LOUNGE)
QUEUES = {MODE_QUICK: "quick", MODE_LOUNGE: "lounge"}


def events_of_a_match(random, players, now_ms):
    """Each with its key."""
    at_ms, mode = now_ms - random.randrange(DAYS) * DAY_MS, random.choice(MODES)
    people = random.sample(players, 1 if mode == MODE_PRACTICE else random.choice([1, 2, 2]))
    ending = closed(at_ms, *[*people, ""][:2], mode=mode)
    ending.spec.table_id = table_id = new_id(at_ms, random)
    yield table_id, ending
    for one in people:
        yield one, AccountActive(account_id=one, day=day_of(at_ms).isoformat())
        if queue := QUEUES.get(mode):
            yield one, moved(one, at_ms - round(random.expovariate(1 / 15_000)), "queue")
            yield one, moved(one, at_ms, "table", queue)
    if mode == MODE_LOUNGE:
        house = random.choice(["house:commission", "house:bots"])
        entries = [LedgerEntry(account=house, amount=50), LedgerEntry(account=one, amount=-50)]
        yield table_id, LedgerPosted(at_ms=at_ms, entries=entries)


def add_players(transaction, account_ids, first_number):
    rows = [
        {"account_id": one, "username": f"Şükrü_{number}", "skeleton": one, "announced": True}
        for number, one in enumerate(account_ids, first_number)
    ]
    zeros = ("terms_version", "terms_accepted_at_ms", "created_at_ms", "vip_until_ms", "xp")
    transaction.connection.execute(accounts.insert().values(dict.fromkeys(zeros, 0)), rows)


def publish(transaction, events):
    for key, event in events:
        transaction.emit(key, event)


async def play(system, random, players, matches):
    """Gives how many events were published."""
    now_ms, published = system.clock.now_ms(), 0
    newcomers = [new_id(now_ms, random) for _ in range(matches // MATCHES_PER_PLAYER)]
    await system.databases["accounts"].write(add_players, newcomers, len(players))
    players += newcomers
    for start in range(0, matches, 1000):
        some = range(min(1000, matches - start))
        events = [one for _ in some for one in events_of_a_match(random, players, now_ms)]
        for source in ("table", "accounts", "matchmaking", "wallet"):
            own = [(key, event) for key, event in events if source_of(type(event)) == source]
            await system.databases[source].write(publish, own)
        await system.settle()
        published += len(events)
    return published


async def median_ms(admin, path):
    readings = []
    for _ in range(READINGS):
        began = time.perf_counter()
        await admin.get(path)
        readings.append(time.perf_counter() - began)
    return statistics.median(readings) * 1000


def consume_figures_only(bus, consumer):
    """The other consumers would refuse these events, which no real match led to."""
    if consumer.name == store.CONSUMER:
        bus.consumers.append(consumer)


async def measure(folder, url, sizes):
    services = ("accounts", "wallet", "table", "matchmaking", "integrity", "gateway")
    system, random, players, played, costs = System(folder, url, services), Random(1), [], 0, []
    with patch.object(EmbeddedBus, "consume", consume_figures_only):
        await system.start()
    try:
        admin = await first_admin(system)
        for size in sizes:
            began = time.perf_counter()
            events = await play(system, random, players, size - played)
            seconds, played = time.perf_counter() - began, size
            total = (await admin.get(PAGES["90 days"]))["total"]
            assert total["matches"]["finished"] == size
            costs.append({name: await median_ms(admin, path) for name, path in PAGES.items()})
            print(f"{size:,} matches, {len(players):,} players")
            print(f"  {events:,} events were published and counted in {seconds:.1f} s")
            for name, cost in costs[-1].items():
                print(f"  {name}: {cost:.1f} ms")
    finally:
        await system.close()
        await system.stop()
    ratio = max(costs[-1][name] / costs[0][name] for name in ("30 days", "90 days"))
    print(f"A page of figures costs {ratio:.2f} times as much. Goal: at most {GOAL_RATIO}.")
    return ratio <= GOAL_RATIO


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("sizes", nargs="*", type=int, default=[10_000, 100_000])
    parser.add_argument("--postgres")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return 0 if asyncio.run(measure(Path(folder), given.postgres, given.sizes)) else 1


if __name__ == "__main__":
    sys.exit(main())
