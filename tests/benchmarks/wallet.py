"""The wallet's speed on one core. Every commit is synced to disk."""

import statistics
import sys
import time
from random import Random

from sqlalchemy import func, select

from pisti_contracts import table_pb2 as tb
from pisti_contracts import wallet_pb2 as pb
from pisti_contracts.protection_pb2 import StakeReservation, StakesReserved
from pisti_platform.clock import SystemClock
from pisti_platform.ids import new_id
from pisti_wallet import consumers, schema
from pisti_wallet.api import WalletApi
from pisti_wallet.grants import rules as grants
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.ledger.rules import Kind
from pisti_wallet.settings import WalletSettings
from pisti_wallet.stakes.rules import people_of
from tests.benchmarks._one_database import Publisher, rate_of, run

# Of holds, and of settlements.
GOAL_PER_SECOND = 1000
SIZES = (100_000, 1_000_000)
PLAYERS = 5000
# Tables, by how many events the bus delivers at once. It batches whatever is waiting.
TABLES_BY_BATCH = {1: 300, 10: 700, 100: 2000}
READS = 300
POSTINGS_AT_ONCE = 5000


class Bench:
    def __init__(self, database):
        self.database = database
        self.random = Random(1)
        self.clock = SystemClock()
        self.players = [new_id(0, self.random) for _ in range(PLAYERS)]
        self.envelope = Publisher().envelope
        settings = WalletSettings()
        # Everybody here has had the welcome grant, so no other service is called.
        self.api = WalletApi(database, None, settings, self.clock)
        self.bookings = consumers.bookings(database, settings, self.clock)
        self.orders = consumers.orders(database, settings, self.clock)

    async def count(self, table):
        rows = select(func.count()).select_from(table)
        return await self.database.read(lambda work: work.execute(rows).scalar_one())

    async def welcome_everybody(self):
        await self.database.write(
            ledger_store.post, [grants.welcome(p, 10**6) for p in self.players], 0
        )

    async def grow_to(self, size):
        """The first player gets a tenth of the lines."""
        names = range(await self.count(schema.entries), size, 2)
        for start in range(0, len(names), POSTINGS_AT_ONCE):
            gifts = [
                grants.gift(Kind.GRANT, f"{name:07}", self.player(self.random.random() < 0.1), 1)
                for name in names[start : start + POSTINGS_AT_ONCE]
            ]
            await self.database.write(ledger_store.post, gifts, 0)

    def player(self, is_busiest):
        return self.players[0] if is_busiest else self.random.choice(self.players)

    async def read_times(self):
        lines = (await self.database.read(ledger_store.purse_of, self.players[0])).lines
        balance, statement = self.api.get_balance, self.api.get_statement
        for what, call, request in [
            ("balance", balance, pb.GetBalanceRequest()),
            ("newest page of 50", statement, pb.GetStatementRequest()),
            ("page of 50 from the middle", statement, pb.GetStatementRequest(before=lines // 2)),
        ]:
            request.account_id = self.players[0]
            seconds, began_cpu = [], time.process_time()
            for _ in range(READS):
                began = time.perf_counter()
                await call(request)
                seconds.append(time.perf_counter() - began)
            cpu_us = (time.process_time() - began_cpu) / READS * 1e6
            median_us = statistics.median(seconds) * 1e6
            print(f"  {what:<34}{median_us:>7,.0f} µs median, {cpu_us:>5,.0f} µs of CPU each")

    def new_table(self):
        """Half are Eşli, and one in four has a bot."""
        seats = self.random.sample(self.players, self.random.choice((2, 4)))
        if self.random.random() < 0.25:
            seats[-1] = ""
        return tb.TableSpec(
            table_id=new_id(self.clock.now_ms(), self.random),
            seats=[tb.SeatSpec(account_id=account_id) for account_id in seats],
            stake=500,
            open_by_ms=self.clock.now_ms() + 600_000,
        )

    def closing(self, spec):
        outcome = tb.Outcome(
            winner=self.random.randrange(2), seats=[tb.SeatOutcome() for _ in spec.seats]
        )
        return self.envelope("table", tb.TableClosed(spec=spec, outcome=outcome))

    def reservation(self, spec):
        people = [StakeReservation(account_id=account_id) for account_id in people_of(spec)]
        return self.envelope("accounts", StakesReserved(spec=spec, reservations=people))

    async def holds_and_settlements_per_second(self, batch, tables):
        specs = [self.new_table() for _ in range(tables)]
        events = [self.reservation(spec) for spec in specs]
        with rate_of(f"holds, {batch} a commit", tables) as holds:
            for start in range(0, tables, batch):
                await self.orders.deliver("accounts", events[start : start + batch])
        assert await self.count(schema.open_holds) == tables
        events = [self.closing(spec) for spec in specs]
        with rate_of(f"settlements, {batch} a commit", tables) as settlements:
            for start in range(0, tables, batch):
                await self.bookings.deliver("table", events[start : start + batch])
        assert await self.count(schema.open_holds) == 0
        return holds[0], settlements[0]


async def measure(database, is_quick):
    bench = Bench(database)
    await bench.welcome_everybody()
    for size in SIZES[:1] if is_quick else SIZES:
        await bench.grow_to(size)
        print(f"{await bench.count(schema.entries):,} entries")
        if not is_quick:
            await bench.read_times()
    rates = [await bench.holds_and_settlements_per_second(*one) for one in TABLES_BY_BATCH.items()]
    holds, settlements = map(max, zip(*rates, strict=True))
    print(f"Goal: {GOAL_PER_SECOND:,} holds a second. Best: {holds:,.0f}.")
    print(f"Goal: {GOAL_PER_SECOND:,} settlements a second. Best: {settlements:,.0f}.")
    return min(holds, settlements) >= GOAL_PER_SECOND


if __name__ == "__main__":
    sys.exit(run("wallet", __doc__, measure))
