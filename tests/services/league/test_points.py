import pytest

from pisti_contracts import table_pb2 as tb
from tests.services.league.cups import END, SELF_PLAYING, members, points, running, winners_of_round
from tests.services.league.scenes import (
    BOT,
    GRACE_SECONDS,
    at,
    delete,
    effects,
    guests,
    jump_to,
    match,
    pass_deadline,
    play,
    prizes,
    publish,
    void,
    winnings,
)

SCORE = ("points", "played", "won", "difference")


@pytest.mark.parametrize("players", [2, 4])
async def test_quick_play_in_the_window_scores_and_the_end_pays_once(start_system, players):
    system = await start_system(**SELF_PLAYING)
    people = await members(system, players)
    cup = await running(system, people, players=players, prizes=[500, 200][: players // 2])
    for one in people:
        await one.queue(players)
    await system.advance(2)
    winners = await winners_of_round(system, people)
    assert await cup.rows(people[0], "points") == [(3,)] * len(winners) + [(1,)] * len(winners)

    await pass_deadline(system, END)
    await system.restart()
    await system.advance(GRACE_SECONDS)

    assert await cup.status(people[0]) == ("finished", None)
    assert await winnings(*winners) == [500, 200][: players // 2]
    assert await system.faults() == []


async def test_ties_go_to_more_wins_then_to_the_difference_then_to_who_registered_first(
    system_on_either,
):
    system = system_on_either
    people = idle, leaver, loser, early, late, wide = await guests(system, 6)
    cup = await running(system, people, prizes=[6, 5, 4, 3, 2, 1])
    for _ in range(3):
        await play(system, loser, BOT, winner=1, margin=1)
    for one, margin in ((late, 10), (early, 10), (wide, 11)):
        await play(system, one, BOT, margin=margin)
    await play(system, leaver, BOT, left=[0])

    around = await late.get(f"{cup.path}/places?around=me&limit=3")
    await pass_deadline(system, END)

    assert [(row["place"], row["player"]["me"]) for row in around["rows"]] == [
        (2, False),
        (3, True),
        (4, False),
    ]
    in_order = wide, early, late, loser, idle, leaver
    assert await cup.entries("place", *in_order) == [1, 2, 3, 4, 5, 6]
    assert await cup.entries("prize", *in_order) == [6, 5, 4, 3, 0, 0]


async def test_only_rated_matches_of_its_size_begun_after_entering_and_within_the_window_count(
    system,
):
    ada, cup = await system.guest(), await points(system)
    await jump_to(system, "2026-03-04 14:00")
    await play(system, ada, BOT)
    await cup.enter(ada)

    await play(system, ada, BOT, formed_at_ms=at("2026-03-04 13:59"))
    await play(system, ada, BOT, BOT, BOT)
    await play(system, ada, BOT, mode=tb.MODE_PRACTICE)
    await play(system, ada, BOT, mode=tb.MODE_PRIVATE)
    await play(system, ada, BOT, mode=tb.MODE_LOUNGE, repeat_opponent=True)
    await play(system, ada, BOT, void=tb.VOID_REASON_NOT_OPENED)
    await play(system, ada, BOT, ended=END, formed_at_ms=system.clock.now_ms())
    assert await cup.rows(ada, *SCORE) == [(0, 0, 0, 0)]

    await play(system, ada, BOT, mode=tb.MODE_LOUNGE)
    assert await cup.rows(ada, *SCORE) == [(3, 1, 1, 40)]


async def test_a_match_begun_before_the_start_does_not_count(system):
    ada = await system.guest()
    cup = await running(system, [ada])

    await play(system, ada, BOT, formed_at_ms=at("2026-03-04 12:59"))

    assert await cup.rows(ada, "played") == [(0,)]


async def test_a_late_result_counts_until_the_prizes_are_paid(system):
    ada = await system.guest()
    cup = await running(system, [ada], min_entrants=1)
    await jump_to(system, END)

    await system.advance(20)
    await play(system, ada, BOT, ended="2026-03-04 14:59")
    await system.advance(GRACE_SECONDS)
    too_late = await play(system, ada, BOT, ended="2026-03-04 14:58")

    assert await cup.rows(ada, "points", "prize") == [(3, 500)]
    assert (await effects(system, too_late)).seats[0].tournaments == []


async def test_a_void_takes_points_back_until_the_tournament_is_over(system_on_either):
    system = system_on_either
    ada = await system.guest()
    cup = await running(system, [ada], min_entrants=1)
    kept, undone = await play(system, ada, BOT, margin=7), await play(system, ada, BOT, winner=1)
    overtaken = match(system, ada, BOT)

    await void(system, undone)
    await void(system, undone)
    await void(system, overtaken)
    await publish(system, overtaken)
    await pass_deadline(system, END)
    await void(system, kept)

    assert await cup.rows(ada, *SCORE, "prize") == [(3, 1, 1, 7, 500)]
    told = [(await effects(system, one)).seats[0].tournaments for one in (kept, undone)]
    assert [(one.tournament_id, one.points, one.undone) for [one] in told] == [
        (cup.id, 3, False),
        (cup.id, 1, True),
    ]


async def test_too_few_who_played_cancel_it(system):
    people = await guests(system, 2)
    cup = await running(system, people)
    await play(system, people[0], BOT)

    await pass_deadline(system, END)

    assert await cup.status(people[0]) == ("cancelled", "too_few_entrants")
    assert await prizes(system) == []


async def test_a_deleted_leader_leaves_the_table_and_cannot_come_back(system):
    ada, can = await guests(system, 2)
    cup = await running(system, [ada, can], min_entrants=1)
    await play(system, ada, can)

    await delete(system, ada)
    assert await ada.refused(f"{cup.path}/entry") == (404, "account_not_found")
    await pass_deadline(system, END)

    assert await cup.rows(can, "place", "points", "prize") == [(1, 1, 500)]
