"""A banned player holds no rank and wins no prize, and has all their points when the ban ends."""

import pytest

from pisti_contracts.league_journal_pb2 import JournalEntry, WeekBegan
from pisti_league.journal import recording
from pisti_league.moment import Moment
from pisti_league.settings import LeagueSettings
from tests.services.integrity import office
from tests.services.league.cups import END, knockout, members, running
from tests.services.league.scenes import (
    BOT,
    GRACE_SECONDS,
    at,
    ban,
    guests,
    jump_to,
    lift,
    pass_deadline,
    play,
    prizes,
    standing,
    week,
    winnings,
)
from tests.services.league.usher import drawn

MONDAY = "2026-03-09 00:00"


async def board(person, path="/v1/leaderboard"):
    shown = await person.get(path)
    return [(row["rank"], row["points"]) for row in shown["rows"]], shown["total"], shown["my_rank"]


async def test_a_leader_whom_staff_ban_for_good_is_neither_paid_nor_drawn(system):
    admin, (cheat, can, ece) = await office.first_admin(system), await members(system, 3)
    table = await running(system, [cheat, can], prizes=[5000])
    cup = await knockout(system, key="later", starts_at_ms=at("2026-03-04 13:10"))
    await cup.enter(cheat, can, ece)
    await play(system, cheat, can)

    await admin.call("PUT", f"/v1/staff/players/{cheat.account_id}/ban", {"reason": "şike"})
    await jump_to(system, "2026-03-04 13:10")
    teams = (await can.get(f"{cup.path}/bracket"))["teams"]
    await cup.cancel()
    await pass_deadline(system, END)

    assert (len(teams), await winnings(can), await prizes(system)) == (
        2,
        [5000],
        [(table.id, 5000)],
    )


async def test_the_boards_close_up_during_a_ban_and_are_as_before_after_it(system_on_either):
    system = system_on_either
    ada, can, ece, ali = await guests(system, 4)
    for one in (ada, ada, can, ece):
        await play(system, one, BOT)
    await play(system, ali, BOT, winner=1)
    before = await board(ali), await board(ali, "/v1/league/board"), await week(ada)

    for one in (ada, can):
        await ban(system, one)

    assert await board(ali) == await board(ali, "/v1/league/board") == ([(1, 20), (2, 0)], 2, 2)
    assert await board(ada, "/v1/leaderboard?around=me&limit=1") == ([(1, 20)], 2, None)
    assert (await ece.get("/v1/leaderboard?around=me&limit=1"))["previous"] is None
    assert [(await standing(one))["rank"] for one in (ada, ece)] == [None, 1]
    assert (await week(ada))["place"] is None
    for one in (ada, can):
        await lift(system, one)
    assert (await board(ali), await board(ali, "/v1/league/board"), await week(ada)) == before


async def test_a_first_result_that_comes_after_the_ban_gives_no_rank_until_its_end(system):
    ada = await system.guest()
    for step in (ban, lift, ban, ban):
        await step(system, ada)

    await play(system, ada, BOT)
    assert await board(ada) == ([], 0, None)
    await lift(system, ada)

    assert await board(ada) == ([(1, 20)], 1, 1)


async def test_a_week_that_closes_during_a_ban_neither_moves_nor_pays_the_player(start_system):
    system = await start_system(league_group_size=2, league_prizes="70")
    first, second, last = people = await members(system, 3)
    for one in people:
        # Each leads a group, and so goes up.
        await play(system, one, await system.guest())
    await pass_deadline(system, MONDAY)
    await play(system, first, second)
    await play(system, second, BOT)
    await play(system, first, BOT)
    await play(system, last, BOT, winner=1)
    for one in (first, last):
        await ban(system, one)

    await pass_deadline(system, "2026-03-16 00:00")
    for one in (first, last):
        await lift(system, one)

    assert [(await standing(one))["tier"] for one in people] == ["kalfa", "usta", "kalfa"]
    assert [len((await week(one))["past"]) for one in people] == [1, 2, 1]
    assert await winnings(*people) == [70, 140, 70]


@pytest.mark.parametrize("close", [END, MONDAY])
async def test_a_close_waits_for_bans_from_before_it_as_long_as_they_keep_coming(system, close):
    people = await guests(system, 3)
    cup = await running(system, people) if close == END else None
    for one in people:
        await play(system, one, BOT)
    await jump_to(system, close)

    for one in people[:2]:
        await system.advance(20)
        await ban(system, one, when="2026-03-04 14:59:59")
    await system.advance(GRACE_SECONDS)

    assert await prizes(system) == [(cup.id, 500) if cup else ("2026-03-02", 1000)]


async def test_a_ban_that_has_run_out_costs_no_prize_even_if_its_end_is_not_yet_told(system):
    ada = await system.guest()
    cup = await running(system, [ada], min_entrants=1)
    await play(system, ada, BOT)
    await ban(system, ada, until="2026-03-04 14:00")

    await pass_deadline(system, MONDAY)

    assert await prizes(system) == [(cup.id, 500), ("2026-03-02", 1000)]


async def test_a_bans_end_restores_a_running_points_tournament_and_no_withdrawn_entry(system):
    ada, can = await guests(system, 2)
    table = await running(system, [ada, can])
    cup = await knockout(system, key="later", starts_at_ms=at("2026-03-04 13:10"))
    await cup.enter(ada)
    await play(system, ada, can)

    await ban(system, ada)
    for step in ("entry", "check-in"):
        assert await ada.refused(f"{cup.path}/{step}") == (403, "account_banned")
    await lift(system, ada)
    assert (await ada.get(cup.path))["entry"] is None
    await pass_deadline(system, END)

    assert await table.entries("prize", ada, can) == [500, 200]


async def test_a_bans_history_changes_no_closed_week_and_no_finished_tournament(system):
    ada, can = await guests(system, 2)
    cup = await running(system, [ada, can])
    await play(system, ada, can)
    await pass_deadline(system, MONDAY)
    before = (await week(ada))["past"], await cup.rows(can, "place", "prize"), await prizes(system)

    await ban(system, ada, when="2026-03-04 14:00")

    after = (await week(ada))["past"], await cup.rows(can, "place", "prize"), await prizes(system)
    assert after == before
    assert (await standing(ada))["tier"] == "kalfa"


async def test_the_history_of_a_ban_that_is_over_costs_no_entry(system):
    (ada, can), cup, usher = await drawn(system, 2)
    later = await knockout(system, key="later", starts_at_ms=at(END))
    await later.enter(ada)
    await jump_to(system, "2026-03-04 13:30")

    await ban(system, ada, when="2026-03-04 13:05")
    await lift(system, ada, when="2026-03-04 13:06")
    await usher.play(can)

    assert (await cup.entries("place", ada), await later.entries("status", ada)) == (
        [1],
        ["registered"],
    )


async def test_an_old_ban_that_still_stands_keeps_its_player_out_of_the_draw(system):
    people, cup = await guests(system, 3), await knockout(system)
    await cup.open_check_in()
    await cup.enter(*people)

    await ban(system, people[0], when="2026-03-04 12:00")
    await cup.start()

    assert await cup.entries("seed", *people[1:]) == [1, 2]
    assert (await people[0].get(cup.path))["entry"] is None


async def test_a_week_that_a_replica_of_the_first_release_closes_is_replayed_as_it_closed(system):
    ada = await system.guest()
    await play(system, ada, BOT)
    await ban(system, ada)

    entry = JournalEntry(week_began=WeekBegan(week="2026-03-09", group_size=30))
    await system.databases["league"].write(recording.record, Moment(0, 0, LeagueSettings()), entry)

    assert await prizes(system) == [("2026-03-02", 1000)]
