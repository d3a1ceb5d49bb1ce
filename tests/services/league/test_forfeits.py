"""Whoever stays when the other side leaves a knock-out has won, whatever the bot then scores."""

import pytest

from pisti_contracts import table_pb2 as tb
from pisti_matchlog.seat_state import result_json
from tests.services.league.cups import knockout, leave
from tests.services.league.scenes import BOT, guests, match, play, publish, standing, void
from tests.services.league.usher import drawn


async def latest(*people):
    found = [(await person.get("/v1/matches"))["matches"][0] for person in people]
    return [(one["result"], one["by_forfeit"], one["knockout"]) for one in found]


async def wins(*people):
    found = [await standing(person) for person in people]
    assert all(one["statistics"] == one["by_mode"]["tournament"] for one in found)
    return [one["statistics"]["won"] for one in found]


@pytest.mark.parametrize("winner", [0, 1])
async def test_a_final_that_the_opponent_left_is_one_win_however_the_cards_fell(
    system_on_either, winner
):
    people, _, usher = await drawn(system_on_either, 2)

    await usher.play(people[0], left=[1], winner=winner)

    assert await latest(*people) == [("won", True, "champion"), ("left", False, "out")]
    assert await wins(*people) == [1, 0]


async def test_history_says_who_went_through_and_who_is_out(system):
    people, _, usher = await drawn(system, 4)

    await usher.play(people[0], left=[1], winner=1)
    await usher.play(people[1], left=[0], void=tb.VOID_REASON_LEFT_EARLY)

    assert await latest(*people) == [
        ("won", True, "through"),
        ("void", False, "out"),
        ("void", False, "through"),
        ("left", False, "out"),
    ]


@pytest.mark.parametrize(
    ("left", "results"),
    [
        ([1], ["lost", "left", "lost", "won"]),
        ([1, 3], ["won", "left", "won", "left"]),
        ([1, 2, 3], ["won", "left", "left", "left"]),
    ],
)
async def test_in_esli_it_is_a_forfeit_only_when_both_opponents_have_left(system, left, results):
    people, _, usher = await drawn(system, 4, players=4)
    seats = usher.seats(await usher.request_for(people[0]))

    await usher.play(people[0], left=left, winner=1)

    assert [result for result, _, _ in await latest(*seats)] == results
    assert await wins(*seats) == [result == "won" for result in results]


async def test_a_roll_call_is_won_by_staying(system):
    (top, *others), _, usher = await drawn(system, 3)
    await usher.play(others[0], left=[0, 1])

    await usher.play(top, winner=1)

    assert (await latest(top), await wins(top)) == ([("won", True, "champion")], [1])


async def test_a_void_takes_back_a_win_by_forfeit(system):
    people, _, usher = await drawn(system, 4)
    request = await usher.request_for(people[0])
    closed = usher.result(request, left=[1], winner=1)
    await usher.answer(request, closed)
    await publish(system, closed)
    await play(system, people[0], BOT, winner=1, mode=tb.MODE_TOURNAMENT, left=[0])

    await void(system, closed)

    assert await wins(people[0]) == [0]


async def test_outside_a_knockout_those_who_stay_win_or_lose_by_the_cards(system):
    ada, can = await guests(system, 2)

    await play(system, ada, can, left=[1], winner=1)

    assert await latest(ada) == [("lost", False, None)]


@pytest.mark.parametrize("voided", [False, True])
async def test_the_tables_result_is_a_win_by_forfeit_unless_support_voided_it(system, voided):
    closed = match(system, *await guests(system, 2), left=[1], winner=1, mode=tb.MODE_TOURNAMENT)

    shown = result_json(closed.spec, closed.outcome, 0, voided=voided)

    assert (shown["winner"], shown["won"], "by_forfeit" in shown) == (1, not voided, not voided)


async def test_the_table_and_the_history_agree_on_a_forfeit(start_system):
    system = await start_system(pace=0)
    (ada, can), cup = await guests(system, 2), await knockout(system)
    await cup.draw(ada, can)
    for person in (ada, can):
        await person.seated_at()
        await person.send_seed()
    await leave(system, can)

    await ada.play_on()
    await system.settle()

    result = (await ada.state())["result"]
    assert (result["won"], result["by_forfeit"]) == (True, True)
    assert await latest(ada) == [("won", True, "champion")]
