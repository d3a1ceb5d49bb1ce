"""The league's speed on one core: python -m tests.benchmarks.league [POSTGRES_URL]

Without the URL of an empty PostgreSQL database it runs on SQLite.
"""

import asyncio
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from pisti_contracts import league_pb2 as pb
from pisti_contracts import table_pb2 as tb
from pisti_league import consumers
from pisti_league.journal import recording
from pisti_league.moment import Moment
from pisti_league.settings import LeagueSettings
from pisti_league.standings import leaderboard
from pisti_league.standings.api import LeagueApi
from pisti_league.standings.leaderboard import Player
from pisti_platform.clock import SystemClock
from pisti_platform.ids import new_id
from pisti_platform.storage.migrate import migrate
from pisti_platform.storage.postgres import PostgresDatabase
from pisti_platform.storage.sqlite import SqliteDatabase

# How many times dearer a page may be at the larger size.
GOAL_RATIO = 1.5
SIZES = (100_000, 1_000_000)
PLAYERS_AT_ONCE = 50_000
BANNED = 1000
READS = 200
RESULTS, RESULTS_A_COMMIT = 1000, 50


class Bench:
    def __init__(self, database):
        self.database = database
        self.api = LeagueApi(database)
        self.random = Random(1)
        self.moment = Moment(SystemClock().now_ms(), 0, LeagueSettings())
        self.account_ids = []

    async def grow_to(self, size):
        """A third have no SP, which makes one huge tie. The rest thin out towards the top."""
        while (start := len(self.account_ids)) < size:
            players = [
                Player(f"{n:026}", max(0, int(self.random.expovariate(1 / 1500)) - 600), -n, 0)
                for n in range(start, start + PLAYERS_AT_ONCE)
            ]
            if not start:
                players[:BANNED] = [player._replace(banned=True) for player in players[:BANNED]]
            await self.database.write(leaderboard.replace, [], players)
            self.account_ids += (player.account_id for player in players)

    async def page_costs(self):
        """By kind of page, the median of its wall time and the mean of its CPU time, in µs."""
        callers = self.random.sample(self.account_ids, READS)
        around = [board_request(one, around_me=True) for one in callers]
        cursors = [(await self.api.get_board(request)).board.next for request in around]
        kinds = {
            "top 20": [board_request(one) for one in callers],
            "20 around a random player": around,
            "next 20 from a random depth": [
                board_request(one, cursor=cursor)
                for one, cursor in zip(callers, cursors, strict=True)
            ],
        }
        return {kind: await self.cost_of(requests) for kind, requests in kinds.items()}

    async def cost_of(self, requests):
        seconds, began_cpu = [], time.process_time()
        for request in requests:
            began = time.perf_counter()
            page = await self.api.get_board(request)
            seconds.append(time.perf_counter() - began)
            assert page.board.rows
            assert page.board.total == len(self.account_ids) - BANNED
        return statistics.median(seconds) * 1e6, (time.process_time() - began_cpu) / READS * 1e6

    def result(self):
        seated = self.random.sample(self.account_ids, self.random.choice((2, 4)))
        spec = tb.TableSpec(
            table_id=new_id(self.moment.now_ms, self.random),
            mode=tb.MODE_QUICK,
            seats=[tb.SeatSpec(account_id=one) for one in seated],
        )
        seats = [tb.SeatOutcome(won=seat % 2 == 0) for seat in range(len(seated))]
        outcome = tb.Outcome(
            winner=0, totals=[101, 60], seats=seats, ended_at_ms=self.moment.now_ms
        )
        return tb.TableClosed(spec=spec, outcome=outcome)

    async def count_results(self):
        def count(transaction, results):
            consumers.tables_closed(transaction, self.moment, results)

        results = [self.result() for _ in range(RESULTS)]
        began, began_cpu = time.perf_counter(), time.process_time()
        for start in range(0, RESULTS, RESULTS_A_COMMIT):
            await self.database.write(count, results[start : start + RESULTS_A_COMMIT])
        rate = RESULTS / (time.perf_counter() - began)
        cpu_us = (time.process_time() - began_cpu) / RESULTS * 1e6
        print(f"Rated results, half Eşli: {rate:,.0f} a second, {cpu_us:,.0f} µs of CPU each")


def board_request(account_id, **paging):
    return pb.GetBoardRequest(account_id=account_id, kind=pb.BOARD_KIND_ALL_TIME, paging=paging)


async def measure(database):
    await database.write(migrate, "league")
    bench, costs = Bench(database), []
    await database.write(recording.turn_week, bench.moment)
    for size in SIZES:
        await bench.grow_to(size)
        costs.append(await bench.page_costs())
        print(f"{size:,} players, {BANNED:,} of them banned")
        for kind, (median_us, cpu_us) in costs[-1].items():
            print(f"  {kind:<30}{median_us:>7,.0f} µs median, {cpu_us:>6,.0f} µs of CPU each")
    await bench.count_results()
    await database.close()
    # This process's CPU time leaves out PostgreSQL's.
    figure = 1 if isinstance(database, SqliteDatabase) else 0
    small, large = costs
    ratio = max(large[kind][figure] / small[kind][figure] for kind in small)
    print(f"Goal: at most {GOAL_RATIO} times the cost at ten times the size. Worst: {ratio:.2f}.")
    return ratio <= GOAL_RATIO


def main(url=None):
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        database = (
            PostgresDatabase("league", url) if url else SqliteDatabase("league", Path(folder))
        )
        return 0 if asyncio.run(measure(database)) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
