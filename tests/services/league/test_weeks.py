import asyncio

import pytest

from pisti_contracts.league_journal_pb2 import WeekBegan
from pisti_league.journal import recording
from pisti_league.moment import Moment
from pisti_league.settings import LeagueSettings
from pisti_league.weekly import rules as weekly_rules
from pisti_platform import settings
from pisti_platform.settings import CannotStart
from tests.services.league.scenes import (
    BOT,
    GRACE_SECONDS,
    at,
    delete,
    guests,
    jump_to,
    match,
    pass_deadline,
    play,
    prizes,
    publish,
    standing,
    week,
    winnings,
)

TERMS = WeekBegan(group_size=30, movers=5, prizes=[1000, 500, 250])
MONDAY = "2026-03-09 00:00"


def moves(tier, members, points=10):
    rewards = (
        weekly_rules.reward(TERMS, tier, members, rank, points) for rank in range(1, members + 1)
    )
    return "".join(reward.move[0] for reward in rewards)


async def past(player):
    return [(one["week"], one["points"], one["move"]) for one in (await week(player))["past"]]


def test_five_of_a_full_group_go_up_and_five_down_and_a_small_group_moves_its_share():
    assert moves(3, 30) == "u" * 5 + "s" * 20 + "d" * 5
    assert (moves(3, 7), moves(3, 2), moves(3, 1)) == ("uussssd", "us", "u")


def test_nobody_falls_from_the_lowest_tier_or_rises_from_the_highest():
    assert (moves(0, 6), moves(len(weekly_rules.TIERS) - 1, 6)) == ("usssss", "sssssd")


def test_a_week_with_no_gain_earns_neither_promotion_nor_a_prize():
    assert weekly_rules.reward(TERMS, 3, 30, rank=1, points=0) == ("stay", 0)


async def test_the_close_moves_players_between_tiers_and_pays_through_the_wallet(
    either_url, start_system
):
    system = await start_system(postgres_url=either_url, league_group_size=2, league_prizes="70,30")
    ada, can, ece = [await system.sign_up() for _ in range(3)]
    for one in (can, ada, ada, ece):
        await play(system, one, BOT)
    assert [(await one.get("/v1/league/board"))["total"] for one in (ada, can, ece)] == [2, 2, 1]
    foreseen = (await week(ada))["place"]

    await pass_deadline(system, MONDAY)

    after = await week(ada)
    assert (after["week"], after["place"], after["past"]) == ("2026-03-09", None, [foreseen])
    assert (after["starts_at_ms"], after["ends_at_ms"]) == (at(MONDAY), at("2026-03-16 00:00"))
    assert [(await standing(one))["tier"] for one in (ada, can, ece)] == ["kalfa", "cirak", "kalfa"]
    assert await winnings(ada, can, ece) == [70, 30, 70]

    await play(system, ada, ece)
    await play(system, can, BOT, winner=1)
    await pass_deadline(system, "2026-03-16 00:00")

    assert [(await standing(one))["tier"] for one in (ada, can, ece)] == ["usta", "cirak", "cirak"]
    assert await winnings(ada, can, ece) == [140, 30, 70]


async def test_of_two_who_are_level_the_first_to_get_there_is_ahead(system):
    ada, can = await guests(system, 2)
    await play(system, can, BOT)
    await play(system, ada, BOT)

    assert [(await week(one))["place"]["rank"] for one in (can, ada)] == [1, 2]


@pytest.mark.parametrize(("weeks_down", "open_week"), [(1, "2026-03-09"), (5, "2026-04-06")])
async def test_a_week_closes_once_after_the_service_was_down(system, weeks_down, open_week):
    ada = await system.sign_up()
    await play(system, ada, BOT)

    for down_seconds in (weeks_down * 7 * 86_400, 0):
        await system.restart(down_seconds=down_seconds)
        await system.advance(GRACE_SECONDS)

    assert ((await week(ada))["week"], await past(ada)) == (open_week, [("2026-03-02", 20, "up")])
    assert (await winnings(ada), await prizes(system)) == ([1000], [("2026-03-02", 1000)])


async def test_a_backlog_over_several_midnights_goes_to_the_weeks_in_which_it_was_played(system):
    ada = await system.guest()
    backlog = [match(system, ada, BOT, ended=f"2026-03-{day} 12:00") for day in ("17", "10", "08")]
    await system.restart(down_seconds=14 * 86_400)

    # It takes longer than the grace, but keeps coming.
    for closed in backlog:
        await system.advance(20)
        await publish(system, closed)
    await system.advance(GRACE_SECONDS)

    shown = await week(ada)
    assert [(one["week"], one["tier"]) for one in (shown["place"], *shown["past"])] == [
        ("2026-03-16", "usta"),
        ("2026-03-09", "kalfa"),
        ("2026-03-02", "cirak"),
    ]


async def test_results_held_up_by_a_database_outage_over_midnight_count_in_their_week(system):
    ada = await system.guest()
    await jump_to(system, "2026-03-08 23:59")
    await system.advance(10)
    system.databases["league"].is_down = True
    await system.advance(120)

    system.databases["league"].is_down = False
    await system.advance(10)
    await play(system, ada, BOT, ended="2026-03-08 23:59:50")
    await system.advance(GRACE_SECONDS)

    assert await past(ada) == [("2026-03-02", 20, "up")]


async def test_a_result_that_comes_after_the_close_counts_in_the_open_week(system):
    ada, can = await guests(system, 2)
    await play(system, ada, BOT)
    await pass_deadline(system, MONDAY)

    await play(system, can, BOT, ended="2026-03-08 23:59")

    assert (await past(can), (await week(can))["place"]["points"]) == ([], 20)
    assert await prizes(system) == [("2026-03-02", 1000)]


async def test_the_week_turns_at_midnight_in_istanbul_under_any_time_zone(any_zone, system):
    ada, can = await guests(system, 2)
    await jump_to(system, "2026-03-08 23:59")
    await system.advance(59.999)

    await play(system, ada, BOT)
    await play(system, can, BOT)
    await system.advance(GRACE_SECONDS)

    assert (await past(ada), (await week(ada))["place"]) == ([("2026-03-02", 20, "up")], None)
    assert (await past(can), (await week(can))["place"]["week"]) == ([], "2026-03-09")


async def test_closes_that_race_make_one(system_on_either):
    system = system_on_either
    await play(system, await system.guest(), BOT)
    moment = Moment(at("2026-03-09 00:05"), 0, LeagueSettings())

    closes = (system.databases["league"].write(recording.turn_week, moment) for _ in range(5))
    await asyncio.gather(*closes)

    assert await prizes(system) == [("2026-03-02", 1000)]


async def test_new_settings_apply_from_the_next_week(system):
    ada = await system.guest()
    await play(system, ada, BOT)

    await system.restart(league_prizes="none")
    await pass_deadline(system, MONDAY)

    assert (await prizes(system), (await week(ada))["prizes"]) == ([("2026-03-02", 1000)], [])


async def test_a_deleted_leader_gets_no_prize_and_the_next_moves_up(system):
    ada, can = await guests(system, 2)
    for one in (ada, ada, can):
        await play(system, one, BOT)

    await delete(system, ada)
    await pass_deadline(system, MONDAY)

    assert (await prizes(system), await past(can)) == (
        [("2026-03-02", 1000)],
        [("2026-03-02", 20, "up")],
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("LEAGUE_PRIZES", "5,000"),
        ("LEAGUE_PRIZES", "-1"),
        ("LEAGUE_PRIZES", "100000001"),
        ("LEAGUE_GROUP_SIZE", "1"),
        ("TOURNAMENT_SCHEDULE", "points tekli sat 12:00"),
        ("TOURNAMENT_SCHEDULE", "knockout tekli someday 25:00"),
    ],
)
def test_a_bad_setting_is_named_at_the_start(monkeypatch, name, value):
    monkeypatch.setenv(f"PISTI_{name}", value)
    with pytest.raises(CannotStart, match=f"PISTI_{name}"):
        settings.load(LeagueSettings)
