"""Nobody wins a knock-out's prize without coming, and nobody who came is robbed."""

import pytest

from pisti_contracts import table_pb2 as tb
from pisti_contracts.league_pb2 import PrizeAwarded
from tests.services.league.cups import knockout
from tests.services.league.scenes import BOT, league_faults, prizes, publish, tamper
from tests.services.league.usher import drawn

LEFT_EARLY = tb.VOID_REASON_LEFT_EARLY


@pytest.mark.parametrize(("left", "place", "prize"), [([], 1, 500), ([0], None, 0)])
async def test_a_winner_on_byes_must_stay_through_a_match_with_a_bot_whoever_wins_it(
    system, left, place, prize
):
    (top, *others), cup, usher = await drawn(system, 3)
    await usher.play(others[0], left=[0, 1])
    assert usher.seats(await usher.request_for(top)) == [top, BOT]
    assert (await top.get(f"{cup.path}/bracket"))["rounds"] == 2

    await usher.play(top, winner=1, left=left)

    entry = (await top.get(cup.path))["entry"]
    assert (entry["place"], entry["prize"], entry["roll_call"]) == (place, prize, False)
    assert await cup.status(top) == ("finished", None)


async def test_a_walkover_before_the_deal_does_not_show_that_its_winner_came(system):
    (ada, can), cup, usher = await drawn(system, 2)

    await usher.play(ada, left=[0], void=LEFT_EARLY)
    assert await cup.entries("roll_call", ada, can) == [False, True]
    await usher.play(can, left=[0], void=LEFT_EARLY)

    assert (await cup.status(can), await prizes(system)) == (("finished", None), [])


async def test_the_only_entrant_who_came_wins_and_the_other_prizes_are_not_paid(system):
    people, cup, usher = await drawn(system, 4)

    await usher.play(people[1], left=[0, 1])
    await usher.play(people[3], left=[0])

    assert await cup.entries("place", *people) == [None, None, None, 1]
    assert await prizes(system) == [(cup.id, 500)]


async def test_a_finalist_on_a_bye_who_stays_away_is_not_second(system):
    people, cup, usher = await drawn(system, 3)

    await usher.play(people[1])
    await usher.play(people[1], left=[0])

    assert await cup.entries("prize", *people) == [0, 500, 200]


async def test_a_partner_who_never_came_has_no_share_in_the_sides_prize(system):
    people, cup, usher = await drawn(system, 4, players=4)
    seats = usher.seats(await usher.request_for(people[0]))

    await usher.play(people[0], left=[2, 3])

    assert await cup.entries("prize", *seats) == [500, 200, 0, 0]


async def test_a_lone_entrant_wins_nothing(system):
    ada, cup = await system.guest(), await knockout(system)

    await cup.draw(ada)

    assert (await cup.status(ada), await prizes(system)) == (("cancelled", "too_few_entrants"), [])


async def test_a_prize_won_on_byes_is_a_fault_unless_the_first_release_paid_it(system):
    (top, *others), cup, usher = await drawn(system, 3)
    await usher.play(others[0], left=[0, 1])
    await usher.play(top, left=[0])
    key = f"tournament/{cup.id}/{top.account_id}"

    await tamper(system, "UPDATE entrants SET place = 1, prize = 500 WHERE seed = 1")
    await publish(system, PrizeAwarded(key=key, account_id=top.account_id, amount=500))
    [fault] = await league_faults(system)
    await tamper(system, "UPDATE tournaments SET decided_ms = NULL")

    assert "has the wrong place or prize" in fault
    assert await league_faults(system) == []
