"""The league's speed on one core. Every commit is synced to disk."""

import statistics
import sys
import time
from random import Random

from pisti_contracts import league_pb2 as pb
from pisti_contracts import table_pb2 as tb
from pisti_league import consumers
from pisti_league.journal import recording
from pisti_league.journal import store as journal
from pisti_league.moment import Moment
from pisti_league.settings import LeagueSettings
from pisti_league.standings import leaderboard
from pisti_league.standings.api import LeagueApi
from pisti_league.standings.leaderboard import Player
from pisti_platform.clock import SystemClock
from pisti_platform.ids import new_id
from pisti_platform.storage.sqlite import SqliteDatabase
from tests.benchmarks._one_database import Publisher, rate_of, run

# How many times dearer a page may be at the larger size.
GOAL_RATIO = 1.5
SIZES = (100_000, 1_000_000)
PLAYERS_AT_ONCE = 50_000
BANNED = 1000
READS = 200
GOAL_RESULTS_PER_SECOND = 1000
# Results, by how many the bus delivers at once. At the goal's rate a batch has some hundreds.
RESULTS_BY_BATCH = {1: 200, 10: 500, 250: 4000}


class Bench:
    def __init__(self, database):
        self.database = database
        self.api = LeagueApi(database)
        self.random = Random(1)
        self.moment = Moment(SystemClock().now_ms(), 0, LeagueSettings())
        self.account_ids = []
        self.publisher = Publisher()
        self.consumer = consumers.main(database, SystemClock(), lambda: self.moment)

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

    async def results_per_second(self, batch, results):
        events = [self.publisher.envelope("table", self.result()) for _ in range(results)]
        before = await self.database.read(journal.last_position)
        with rate_of(f"rated results, {batch} a commit", results) as rate:
            for start in range(0, results, batch):
                await self.consumer.deliver("table", events[start : start + batch])
        assert await self.database.read(journal.last_position) == before + results
        return rate[0]


def board_request(account_id, **paging):
    return pb.GetBoardRequest(account_id=account_id, kind=pb.BOARD_KIND_ALL_TIME, paging=paging)


async def measure(database, is_quick):
    bench = Bench(database)
    await database.write(recording.turn_week, bench.moment)
    do_pages_scale = is_quick or await measure_pages(bench)
    await bench.grow_to(SIZES[0])
    print(f"Among {len(bench.account_ids):,} players, and half of the matches Eşli")
    best = max([await bench.results_per_second(*one) for one in RESULTS_BY_BATCH.items()])
    print(f"Goal: {GOAL_RESULTS_PER_SECOND:,} results a second. Best: {best:,.0f}.")
    return do_pages_scale and best >= GOAL_RESULTS_PER_SECOND


async def measure_pages(bench):
    costs = []
    for size in SIZES:
        await bench.grow_to(size)
        costs.append(await bench.page_costs())
        print(f"{size:,} players, {BANNED:,} of them banned")
        for kind, (median_us, cpu_us) in costs[-1].items():
            print(f"  {kind:<30}{median_us:>7,.0f} µs median, {cpu_us:>6,.0f} µs of CPU each")
    # This process's CPU time leaves out PostgreSQL's.
    figure = 1 if isinstance(bench.database, SqliteDatabase) else 0
    small, large = costs
    ratio = max(large[kind][figure] / small[kind][figure] for kind in small)
    print(f"Goal: at most {GOAL_RATIO} times the cost at ten times the size. Worst: {ratio:.2f}.")
    return ratio <= GOAL_RATIO


if __name__ == "__main__":
    sys.exit(run("league", __doc__, measure))
