"""How long a crowd's notices hold up another player's call: python -m tests.benchmarks.inbox [URL]

Without the URL of an empty PostgreSQL database it runs on SQLite.
"""

import asyncio
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

from pisti_contracts.inbox_pb2 import ListNoticesRequest
from pisti_contracts.interfaces import InboxService
from pisti_contracts.tournaments_pb2 import TournamentCalled, TournamentEntryChanged
from pisti_platform.ids import shard_of
from tests.support.system import System

GOAL_SECONDS = 1
ENTRANTS = 10_000
CROWDED = "crowded"


async def tell_crowd(system, at_ms, called_id, key):
    """Gives the seconds until a call under the key is listed, and until all is done."""

    def emit(transaction):
        for number in range(ENTRANTS):
            news = {"tournament_id": called_id, "news": "check_in_open", "at_ms": at_ms}
            transaction.emit(CROWDED, TournamentEntryChanged(account_id=f"{number:026}", **news))
        call = TournamentCalled(account_id=called_id, at_ms=system.clock.now_ms())
        transaction.emit(key, call)

    changed = asyncio.Event()
    system.databases["inbox"].on_emit(lambda _: changed.set())
    await system.databases["league"].write(emit)
    began, request = time.perf_counter(), ListNoticesRequest(account_id=called_id)
    while not (await system.client(InboxService).list_notices(request)).page.notices:
        await changed.wait()
        changed.clear()
    called = time.perf_counter()
    await system.settle()
    return called - began, time.perf_counter() - began


async def measure(folder, url):
    system = System(folder, url, services=("league", "inbox"))
    await system.start()
    now_ms = system.clock.now_ms()
    elsewhere = next(key for key in map(str, count()) if shard_of(key) != shard_of(CROWDED))
    try:
        beside, told = await tell_crowd(system, now_ms, "a" * 26, elsewhere)
        behind, _ = await tell_crowd(system, now_ms, "b" * 26, CROWDED)
        _, passed = await tell_crowd(system, 0, "c" * 26, elsewhere)
    finally:
        await system.close()
        await system.stop()
    print(f"{ENTRANTS:,} entrants are told in {told:.2f} s; as history they take {passed:.2f} s")
    print(f"A call waits {beside:.2f} s, or {behind:.2f} s if it shares the crowd's shard")
    print(f"Goal: a call of another shard waits at most {GOAL_SECONDS} s.")
    return beside <= GOAL_SECONDS


def main(url=None):
    with tempfile.TemporaryDirectory() as folder:
        return 0 if asyncio.run(measure(Path(folder), url)) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
