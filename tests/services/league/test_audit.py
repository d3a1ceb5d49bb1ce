import asyncio

import pytest
from sqlalchemy import select

from pisti_contracts.league_journal_pb2 import JournalEntry
from pisti_contracts.league_pb2 import PrizeAwarded
from pisti_league import schema
from pisti_league.journal import recording
from pisti_league.moment import Moment
from pisti_league.rebuild import PROJECTIONS
from pisti_league.settings import LeagueSettings
from tests.servers import slow_on_postgres
from tests.services.cli.invocation import pisti
from tests.services.league.cups import (
    END,
    SELF_PLAYING,
    knockout,
    points,
    winners_of_round,
)
from tests.services.league.scenes import (
    BOT,
    ban,
    delete,
    guests,
    inspection,
    league_faults,
    match,
    pass_deadline,
    play,
    publish,
    published,
    sp,
    tamper,
    void,
)

BROKEN_PROJECTIONS = {
    "players differs": "UPDATE players SET sp = sp + 1",
    "sp_counts differs": "DELETE FROM sp_counts WHERE width = 1",
    "ratings differs": "UPDATE ratings SET sigma = sigma + 0.001",
    "statistics differs": "UPDATE statistics SET pistis = 0",
    "history differs": "UPDATE history SET voided_at_ms = NULL",
    "weeks differs": "DELETE FROM weeks WHERE week = '2026-03-02'",
    "week_places differs": "UPDATE week_places SET prize = 1 WHERE rank = 1",
    "deleted_accounts differs": "DELETE FROM deleted_accounts",
    "bans differs": "DELETE FROM bans",
    "the score of": "UPDATE entrants SET points = points + 1 WHERE played > 0",
}
BROKEN_TOURNAMENTS = {
    "has the wrong place or prize": "UPDATE entrants SET place = 2 WHERE place = 1",
    "published 0 times, and is due 1": "UPDATE entrants SET prize = 501 WHERE prize = 500",
    "does not follow from its table": "UPDATE bracket_matches SET first_total = 0 WHERE round = 2",
    "disqualified for no reason": "UPDATE entrants SET status = 'disqualified' WHERE place = 2",
    "not between the winners": "UPDATE bracket_matches SET first_seed = 9 WHERE round = 2",
}


@pytest.fixture
async def lived(either_url, start_system):
    """Has seen both kinds of tournament, a void, a ban, a deletion and the close of a week."""
    system = await start_system(postgres_url=either_url, **SELF_PLAYING)
    people = ada, can, ece = await guests(system, 3)
    table, bracket = await points(system, key="table"), await knockout(system)
    await table.enter(*people)
    await bracket.draw(*people)
    await winners_of_round(system, people)
    await system.jump(30)
    await winners_of_round(system, people)
    await play(system, ada, can)
    await void(system, await play(system, can, ece))
    await play(system, ada, can, ece, BOT)
    await pass_deadline(system, END)
    await pass_deadline(system, "2026-03-09 00:00")
    await delete(system, ece)
    await ban(system, can)
    await play(system, can, BOT)
    assert await league_faults(system) == []
    return system


async def rebuild(system):
    for remake in PROJECTIONS.values():
        await remake(inspection(system), lambda *_: None)


async def contents(system):
    tables = [*schema.projections.sorted_tables, schema.entrants, schema.journal]
    return await system.databases["league"].read(
        lambda work: {table.name: set(work.execute(select(table))) for table in tables}
    )


async def assert_reported(system, fault):
    assert fault in "\n".join(await league_faults(system))


@slow_on_postgres
@pytest.mark.lengthy
async def test_the_audit_catches_each_broken_projection_and_a_rebuild_restores_it(lived):
    before, paid = await contents(lived), await published(lived, PrizeAwarded)
    for fault, statement in BROKEN_PROJECTIONS.items():
        await tamper(lived, statement)
        await assert_reported(lived, fault)
        await rebuild(lived)
        assert await contents(lived) == before
    assert await published(lived, PrizeAwarded) == paid


@slow_on_postgres
async def test_the_audit_catches_damaged_tournaments_and_a_prize_paid_twice(lived, start_system):
    start_system.audited.clear()
    await publish(lived, (await published(lived, PrizeAwarded))[0])
    await assert_reported(lived, "published 2 times, and is due 1")
    for fault, statement in BROKEN_TOURNAMENTS.items():
        assert fault not in "\n".join(await league_faults(lived))
        await tamper(lived, statement)
        await assert_reported(lived, fault)


async def test_the_audit_catches_a_journal_that_differs_from_what_was_published(
    system, start_system
):
    start_system.audited.clear()
    ada = await system.guest()
    invented, altered = match(system, ada, BOT), match(system, ada, BOT)
    for closed in (invented, altered):
        entry, moment = JournalEntry(table_closed=closed), Moment(0, 0, LeagueSettings())
        await system.databases["league"].write(recording.record, moment, entry)
    altered.outcome.seats[0].pistis += 1
    await publish(system, altered)
    await void(system, voided := await play(system, ada, BOT))
    await ban(system, ada)
    lifted = JournalEntry(ban_ended={"account_id": "nobody"})
    await system.databases["league"].write(recording.record, moment, lifted)

    with pytest.raises(Exception, match="append-only"):
        await tamper(system, "DELETE FROM journal")
    await tamper(system, "DROP TRIGGER journal_no_delete")
    await tamper(system, "DELETE FROM journal WHERE key LIKE 'void/%'")
    await tamper(system, f"DELETE FROM journal WHERE key LIKE 'ban/{ada.account_id}%'")

    await assert_reported(system, f"{invented.spec.table_id} was counted, but never published")
    await assert_reported(system, f"{altered.spec.table_id} was counted otherwise")
    await assert_reported(system, f"void/{voided.spec.table_id} was not counted")
    await assert_reported(system, f"ban/{ada.account_id} was not counted")
    await assert_reported(system, "ban/nobody was counted, but never published")


async def test_a_result_on_its_way_is_no_fault(system):
    ada = await system.guest()
    system.databases["league"].writes_may_pass.clear()
    await void(system, await play(system, ada, BOT))

    assert (await sp(ada), await league_faults(system)) == ([0], [])
    system.databases["league"].writes_may_pass.set()


async def test_audits_and_rebuilds_are_safe_while_results_come_in(system_on_either):
    system = system_on_either
    ada, database = await system.guest(), system.databases["table"]

    async def results():
        for _ in range(15):
            closed = match(system, ada, BOT)
            await database.write(lambda work, one: work.emit(one.spec.table_id, one), closed)
            await ada.get("/v1/standing")

    coming = asyncio.ensure_future(results())
    while not coming.done():
        await rebuild(system)
        assert await league_faults(system) == []
    await coming
    await system.settle()

    assert (await ada.get("/v1/standing"))["statistics"]["won"] == 15


@slow_on_postgres
async def test_pisti_rebuild_mends_a_running_league(lived):
    before, url = await contents(lived), lived.postgres_url
    await tamper(lived, "DELETE FROM players")
    where = {"PISTI_DATABASE_URL": url} if url else {"PISTI_DATA": str(lived.data)}

    status, output, progress = await asyncio.to_thread(pisti, "rebuild", "league", **where)

    names = ("standings", "tournament_points", "maintenance")
    assert (status, output) == (0, "".join(f"league.{name}: rebuilt\n" for name in names))
    assert "100%" in progress
    assert await contents(lived) == before
