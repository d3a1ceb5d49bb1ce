"""Results are counted in batches, and how they fall into batches changes nothing."""

from contextlib import AsyncExitStack
from random import Random

import pytest
from openskill.models import PlackettLuce
from sqlalchemy import event, select

from pisti_contracts import table_pb2 as tb
from pisti_contracts.account_admin_pb2 import BanBegan
from pisti_contracts.league_journal_pb2 import JournalEntry
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_league import consumers, schema
from pisti_league.journal import recording
from pisti_league.moment import Moment
from pisti_league.settings import LeagueSettings
from pisti_league.standings.rules.ratings import Rating, after_match
from pisti_platform.calendar import HOUR_MS
from pisti_platform.storage import outbox
from pisti_platform.storage.migrate import migrate
from pisti_platform.storage.postgres import PostgresDatabase
from tests.support.shortcuts import UnsyncedSqlite

NOW_MS = 1_790_000_000_000
MOMENT = Moment(NOW_MS, 0, LeagueSettings(league_group_size=6, league_movers=1))
PLAYERS = [f"player{number:02}" for number in range(20)]


def an_evening(count):
    """With bots, leavers, private and void tables, next week's results, and repeats."""
    random, results = Random(1), []
    for number in range(count):
        seated = random.sample([*PLAYERS, "", ""], random.choice((2, 4)))
        winner, leaver = random.randrange(2), random.randrange(12)
        seats = [
            tb.SeatOutcome(won=seat % 2 == winner and seat != leaver, left=seat == leaver, pistis=2)
            for seat in range(len(seated))
        ]
        spec = tb.TableSpec(
            table_id=f"table{number}",
            mode=random.choice((tb.MODE_QUICK, tb.MODE_LOUNGE, tb.MODE_PRIVATE)),
            seats=[tb.SeatSpec(account_id=one) for one in seated],
        )
        ended_ms = NOW_MS + number + (number % 17 == 0) * 168 * HOUR_MS
        outcome = tb.Outcome(winner=winner, totals=[101, 60], seats=seats, ended_at_ms=ended_ms)
        if number % 19 == 0:
            outcome.void_reason = tb.VOID_REASON_PRACTICE_ENDED
        results += [tb.TableClosed(spec=spec, outcome=outcome)] * (1 + (number % 11 == 0))
    return results


def begin(transaction):
    recording.turn_week(transaction, MOMENT)
    banned = JournalEntry(ban_began=BanBegan(account_id=PLAYERS[0]))
    deleted = JournalEntry(account_deleted=AccountDeleted(account_id=PLAYERS[1]))
    recording.record_all(transaction, MOMENT, [banned, deleted])


def everything(transaction):
    tables = [schema.journal, *schema.projections.sorted_tables]
    rows = {one.name: set(transaction.execute(select(one))) for one in tables}
    events = [(one.key, one.type, one.payload) for one in outbox.read_all(transaction, "league")]
    return rows, sorted(events, key=lambda one: one[:2])


@pytest.fixture
async def open_league(tmp_path_factory):
    async with AsyncExitStack() as opened:

        async def open_one(url):
            folder = tmp_path_factory.mktemp("league")
            database = PostgresDatabase("league", url) if url else UnsyncedSqlite("league", folder)
            opened.push_async_callback(database.close)
            await database.write(migrate, "league")
            await database.write(begin)
            return database

        yield open_one


async def test_a_batch_counts_as_its_results_would_one_by_one(either_url, open_league):
    singly, batched = await open_league(None), await open_league(either_url)
    results = an_evening(90)

    for one in results:
        await singly.write(consumers.tables_closed, MOMENT, [one])
    for batch in (results[:3], results[3:60], results[50:]):
        await batched.write(consumers.tables_closed, MOMENT, batch)

    rows, events = await batched.read(everything)
    assert (rows, events) == await singly.read(everything)
    assert {place.group_number for place in rows["week_places"]} == {1, 2, 3, 4}


async def test_a_batch_takes_a_few_statements_however_many_results_it_has(open_league):
    database, statements = await open_league(None), []

    def count(transaction):
        def note(*_):
            statements.append(1)

        event.listen(transaction.connection, "before_cursor_execute", note)
        consumers.tables_closed(transaction, MOMENT, an_evening(200))
        event.remove(transaction.connection, "before_cursor_execute", note)

    await database.write(count)

    assert len(statements) <= 20


@pytest.mark.parametrize("won", [(1, 0), (0, 1), (0, 0), (1, 0, 1, 0), (0, 1, 0, 0), (0, 0, 0, 0)])
def test_a_seat_is_rated_as_if_its_own_result_were_its_sides(won):
    random, model = Random(2), PlackettLuce()
    before = [Rating(random.uniform(5, 45), random.uniform(1, 8)) for _ in won]

    after = after_match(before, dict(enumerate(map(bool, won))))

    for seat, has_won in enumerate(won):
        sides = [[model.rating(*one) for one in before[n % 2 :: 2]] for n in (seat, seat + 1)]
        alone = model.rate(sides, ranks=[1, 2] if has_won else [2, 1])[0][seat // 2]
        assert after[seat] == (round(alone.mu, 6), round(alone.sigma, 6))
