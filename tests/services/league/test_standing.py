import pytest

from pisti_contracts import table_pb2 as tb
from pisti_contracts.league_pb2 import RatingChanged
from pisti_league.standings.rules import sultan_points
from pisti_league.standings.rules.ratings import Rating
from tests.services.league.scenes import (
    BOT,
    delete,
    guests,
    match,
    play,
    publish,
    published,
    sp,
    standing,
    week,
)
from tests.support.players import play_out

NOTHING = {"played": 0, "won": 0, "hands_won": 0, "pistis": 0}


async def test_a_newcomer_has_zeros_and_no_rank(system):
    assert await standing(await system.guest()) == {
        "sp": 0,
        "rank": None,
        "tier": "cirak",
        "statistics": NOTHING,
        "by_mode": {},
        "ratings": {},
    }


async def test_a_lounge_win_by_the_cards_raises_sp_and_gives_a_place_in_the_week(system):
    people = [await system.sign_up() for _ in range(2)]
    for one in people:
        await one.queue(lounge="kahvehane")
    await system.advance(2)
    for one in people:
        await one.seated_at()
        await one.send_seed()

    states = await play_out(people)
    await system.settle()

    for one, state in zip(people, states, strict=True):
        won = state["result"]["winner"] == state["seat"]
        shown = await one.get(f"/v1/matches/{one.table_id}")
        assert (shown["lounge"], shown["stake"], shown["totals"]) == (
            "kahvehane",
            500,
            state["totals"],
        )
        assert (shown["result"], await sp(one)) == (("won", [20]) if won else ("lost", [0]))
        assert (await week(one))["place"]["rank"] == (1 if won else 2)
    assert await system.faults() == []


async def test_statistics_add_up_by_mode(system_on_either):
    system = system_on_either
    ada, can = await guests(system, 2)
    await play(system, ada, can)
    await play(system, can, ada)
    await play(system, ada, BOT, mode=tb.MODE_PRACTICE)

    own = await standing(ada)

    assert own["statistics"] == {"played": 3, "won": 2, "hands_won": 7, "pistis": 5}
    assert own["by_mode"] == {
        "quick": {"played": 2, "won": 1, "hands_won": 4, "pistis": 3},
        "practice": {"played": 1, "won": 1, "hands_won": 3, "pistis": 2},
    }


async def test_only_public_matches_between_fresh_opponents_move_sp_or_the_rating(system):
    ada, can = await guests(system, 2)
    for mode in (tb.MODE_PRACTICE, tb.MODE_PRIVATE, tb.MODE_TOURNAMENT):
        await play(system, ada, can, mode=mode)
    await play(system, ada, can, mode=tb.MODE_LOUNGE, repeat_opponent=True)

    own = await standing(ada)

    assert (own["sp"], own["rank"], own["ratings"], own["statistics"]["won"]) == (0, None, {}, 4)
    assert ((await week(ada))["place"], await published(system, RatingChanged)) == (None, [])


async def test_a_table_that_never_dealt_counts_for_nothing_but_is_listed(system):
    ada, can = await guests(system, 2)

    await play(system, ada, can, left=[0], void=tb.VOID_REASON_LEFT_EARLY)

    assert (await standing(ada))["statistics"] == NOTHING
    assert [one["result"] for one in (await can.get("/v1/matches"))["matches"]] == ["void"]


async def test_a_leaver_loses_whatever_the_bot_achieves_and_so_may_the_opponent(system):
    ada, can = await guests(system, 2)
    await play(system, ada, BOT)
    await play(system, can, BOT)

    await play(system, ada, can, winner=0, left=[0])

    assert await sp(ada, can) == [10, 10]
    assert (await standing(ada))["statistics"] == {
        "played": 2,
        "won": 1,
        "hands_won": 3,
        "pistis": 2,
    }
    assert (await ada.get("/v1/matches"))["matches"][0]["result"] == "left"


async def test_a_leavers_partner_wins_by_the_cards(system):
    people = await guests(system, 4)

    await play(system, *people, winner=0, left=[0])

    assert await sp(*people) == [0, 0, 20, 0]


async def test_a_bot_weighs_what_a_newcomer_does(system):
    ada, can, ece = await guests(system, 3)

    await play(system, ada, BOT)
    await play(system, can, ece)

    assert await standing(ada) == await standing(can)


async def test_beating_a_stronger_player_brings_more(system):
    strong, ada = await guests(system, 2)
    for _ in range(3):
        await play(system, strong, BOT)

    await play(system, ada, strong)

    gains = [one["sp_change"] for one in (await strong.get("/v1/matches"))["matches"]]
    assert gains[0] < -10
    assert gains[1] < gains[2] < gains[3] == 20 < (await sp(ada))[0]


@pytest.mark.parametrize(
    ("lead", "gain", "loss"),
    [
        (-30, 35, -1),
        (-12, 31, -3),
        (-6, 27, -6),
        (0, 20, -10),
        (6, 13, -14),
        (12, 9, -17),
        (30, 5, -19),
    ],
)
def test_sp_follow_the_documented_table(lead, gain, loss):
    tekli = [Rating(25 + lead, 3), Rating(25, 8)]
    esli = [Rating(30 + lead, 3), Rating(24, 8), Rating(20 + lead, 3), Rating(26, 8)]
    for ratings in (tekli, esli):
        chance = sultan_points.chance_of(ratings, 0)
        assert [sultan_points.change(100, chance, won=won) for won in (True, False)] == [gain, loss]


def test_sp_never_go_below_zero():
    assert sultan_points.change(4, 0.5, won=False) == -4


async def test_tekli_and_esli_are_rated_apart_and_matchmaking_is_told(system):
    ada = await system.guest()

    await play(system, ada, BOT)
    await play(system, BOT, BOT, BOT, ada)

    ratings = (await standing(ada))["ratings"]
    assert ratings["4"] < 25 < ratings["2"]
    assert {
        str(one.players): one.rating for one in await published(system, RatingChanged)
    } == ratings


async def test_a_result_that_is_published_twice_counts_once(system):
    ada = await system.guest()
    closed = match(system, ada, BOT)

    await publish(system, closed, closed)

    assert (await sp(ada), (await standing(ada))["statistics"]["played"]) == ([20], 1)


async def test_a_commit_whose_answer_was_lost_is_not_counted_again(system):
    ada = await system.guest()
    system.databases["league"].loses_answers = True
    await play(system, ada, BOT)
    await system.advance(1)

    system.databases["league"].loses_answers = False
    await system.advance(5)

    assert (await sp(ada), len(await published(system, RatingChanged))) == ([20], 1)


async def test_a_deleted_account_is_forgotten_also_when_a_result_follows(system_on_either):
    system = system_on_either
    ada, can, newcomer = await guests(system, 3)
    await play(system, ada, can)

    await delete(system, ada)
    await play(system, ada, can)

    assert await standing(ada) == await standing(newcomer)
    assert (await ada.get("/v1/matches"))["matches"] == []
    assert (await standing(can))["statistics"]["played"] == 2
    for board in ("/v1/leaderboard", "/v1/league/board"):
        assert [row["me"] for row in (await can.get(board))["rows"]] == [True]
