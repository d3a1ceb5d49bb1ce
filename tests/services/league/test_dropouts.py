"""What one entrant does later never undoes what the others have played."""

import pytest

from pisti_contracts import table_pb2 as tb
from pisti_contracts.protection_pb2 import StakingRestricted
from tests.services.league.cups import BREAK_SECONDS, END, knockout, running
from tests.services.league.scenes import (
    BOT,
    at,
    ban,
    delete,
    guests,
    lift,
    pass_deadline,
    play,
    prizes,
    publish,
    void,
)
from tests.services.league.usher import drawn


async def step_back(system, player):
    """A break and an exclusion are the same event."""
    await publish(system, StakingRestricted(account_id=player.account_id, away_until_ms=at(END)))


@pytest.mark.parametrize("go", [step_back, delete, ban])
@pytest.mark.parametrize("mid_match", [False, True])
async def test_a_leader_who_goes_cancels_no_points_tournament_and_the_next_wins(
    system, go, mid_match
):
    ada, can = await guests(system, 2)
    cup = await running(system, [ada, can])

    if mid_match:
        await go(system, ada)
    await play(system, ada, can)
    if not mid_match:
        await go(system, ada)
    assert await cup.rows(can, "place", "points") == [(1, 1)]
    await pass_deadline(system, END)

    assert await cup.rows(can, "place", "points", "prize") == [(1, 1, 500)]
    assert await prizes(system) == [(cup.id, 500)]


async def test_a_void_of_a_players_only_match_cancels_no_points_tournament(system):
    ada, can = await guests(system, 2)
    cup = await running(system, [ada, can])
    await play(system, can, BOT)

    await void(system, await play(system, ada, BOT))
    await pass_deadline(system, END)

    assert await cup.entries("prize", ada, can) == [0, 500]


async def test_who_enters_again_after_a_break_starts_afresh_and_has_still_taken_part(
    system_on_either,
):
    system = system_on_either
    ada, can = await guests(system, 2)
    cup = await running(system, [ada, can])
    await play(system, ada, can)
    await step_back(system, ada)
    shown, mine = await ada.get(cup.path), await ada.get("/v1/tournaments?show=mine")
    assert (shown["entry"], shown["entrants"], mine["tournaments"]) == (None, 1, [])

    await cup.enter(ada)
    await pass_deadline(system, END)

    assert await cup.rows(can, "points", "prize") == [(1, 500), (0, 0)]


@pytest.mark.parametrize("go", [step_back, delete, ban])
async def test_the_partner_of_one_who_goes_before_the_draw_is_found_another(system, go):
    (ada, can, *others), cup = await guests(system, 5), await knockout(system, players=4)
    await cup.open_check_in()
    code = (await ada.post(f"{cup.path}/entry", invite_partner=True))["entry"]["pair_code"]
    await can.post(f"{cup.path}/entry", pair_code=code)
    await cup.enter(*others)

    await go(system, ada)
    await cup.start()

    assert (await ada.get(cup.path))["entry"] is None
    assert await cup.entries("status", can, *others) == ["playing"] * 4


@pytest.mark.parametrize("go", [delete, ban])
async def test_the_partner_of_one_who_goes_after_the_draw_plays_on_with_a_bot(system, go):
    people, cup, usher = await drawn(system, 6, players=4)
    stayer, _, gone, _ = usher.seats(await usher.request_for(people[1]))
    seeds = await cup.entries("seed", *people)

    await go(system, gone)
    await usher.play(stayer)
    assert usher.seats(await usher.request_for(stayer))[1::2] == [stayer, BOT]
    await usher.play(stayer, winner=1)

    assert await cup.entries("prize", stayer, gone) == [500, 0]
    assert await cup.entries("seed", *people) == seeds


async def test_a_partner_who_leaves_before_the_deal_is_replaced_by_a_bot(system):
    people, cup, usher = await drawn(system, 4, players=4)
    leaver, *others = usher.seats(await usher.request_for(people[0]))

    await usher.play(leaver, left=[0], void=tb.VOID_REASON_LEFT_EARLY)
    assert usher.seats(await usher.request_for(others[0])) == [BOT, *others]
    await usher.play(others[0])

    assert await cup.entries("prize", leaver, *others) == [0, 200, 500, 200]


async def test_a_partner_who_stays_elsewhere_is_replaced_but_bots_alone_win_nothing(start_system):
    system = await start_system(tournament_no_show_seconds=0)
    people, cup, usher = await drawn(system, 4, players=4)
    busy, *others = usher.seats(first := await usher.request_for(people[0]))

    await usher.answer(first, busy=[busy])
    second = await usher.request_for(others[0])
    await usher.play(others[0], left=[2])

    assert (usher.seats(second), second.key == first.key) == ([BOT, *others], False)
    assert await cup.matches(busy, "winner", "decided_by") == [(2, "forfeit")]


async def test_a_ban_between_rounds_is_a_forfeit_that_its_end_does_not_undo(system):
    people, cup, usher = await drawn(system, 4)
    await usher.play(people[0])

    await ban(system, people[0])
    await lift(system, people[0])
    await usher.play(people[1])

    assert await cup.matches(people[1], "winner", "decided_by") == [
        (1, "cards"),
        (2, "cards"),
        (2, "forfeit"),
    ]
    assert await cup.entries("prize", *people) == [0, 500, 100, 0]
    assert await cup.entries("status", people[0]) == ["out"]


@pytest.mark.parametrize("go", [delete, ban])
async def test_a_beaten_player_who_goes_loses_their_prize_and_changes_nothing_else(system, go):
    people, cup, usher = await drawn(system, 3)
    await usher.play(people[1])

    await go(system, people[2])
    await usher.play(people[1])

    assert await cup.rows(people[0], "seed", "place", "prize") == [(1, 1, 500), (2, 2, 200)]
    assert await cup.matches(people[0], "winner") == [(1,), (2,), (1,)]
    assert await prizes(system) == [(cup.id, 200), (cup.id, 500)]


async def test_a_break_leaves_a_drawn_bracket_as_it_is(system):
    people, cup, usher = await drawn(system, 3)

    await step_back(system, people[0])
    await usher.play(people[1])
    await usher.play(people[1], winner=1)

    assert await cup.entries("place", *people) == [2, 1, 3]


async def test_a_final_that_is_heard_of_late_waits_for_the_bans_in_the_same_backlog(system):
    (ada, can), cup, usher = await drawn(system, 2)
    [request] = await usher.requests()
    await usher.answer(request, closed := usher.result(request, ended="2026-03-04 13:10"))
    await system.jump(1200)

    await publish(system, closed)
    await system.jump(10)
    await ban(system, ada, when="2026-03-04 13:09:59")
    await system.jump(BREAK_SECONDS)

    assert await cup.entries("prize", ada, can) == [0, 200]
