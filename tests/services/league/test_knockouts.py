import pytest

from pisti_contracts import table_pb2 as tb
from pisti_platform.refusals import Conflict
from tests.servers import slow_on_postgres
from tests.services.integrity import office
from tests.services.league.cups import (
    BREAK_SECONDS,
    SELF_PLAYING,
    knockout,
    leave,
    members,
    sit_down,
    winners_of_round,
)
from tests.services.league.scenes import (
    BOT,
    delete,
    guests,
    jump_to,
    play,
    prizes,
    published,
    sp,
    standing,
    void,
    winnings,
)
from tests.support.players import play_out

RESULT = ("first", "second", "winner", "decided_by")


@pytest.fixture
async def self_playing(start_system):
    return await start_system(**SELF_PLAYING)


@pytest.mark.lengthy
async def test_a_tekli_final_is_played_card_by_card_and_pays_its_prizes(system):
    people, cup = await members(system, 2), await knockout(system, rules="cafe")
    await cup.draw(*people)
    assert await cup.matches(people[0], "status") == [("playing",)]

    first, _ = await play_out(await sit_down(system, people))
    await system.settle()

    winner = first["result"]["winner"]
    assert (first["rules"], first["mode"]) == ("cafe", "tournament")
    assert await cup.matches(people[0], "winner", "totals") == [(winner + 1, first["totals"])]
    assert await winnings(people[winner], people[1 - winner]) == [500, 200]
    assert (await cup.status(people[0]), await sp(*people)) == (("finished", None), [0, 0])
    with pytest.raises(Conflict, match="tournament_over"):
        await cup.cancel()
    assert await system.faults() == []


@slow_on_postgres
@pytest.mark.lengthy
async def test_five_players_get_three_byes_and_a_champion_across_restarts(either_url, start_system):
    system = await start_system(postgres_url=either_url, **SELF_PLAYING)
    people, cup = await members(system, 5), await knockout(system)
    await play(system, people[4], BOT)
    await cup.draw(*people)
    assert await cup.entries("seed", *people) == [2, 3, 4, 5, 1]
    assert await cup.matches(people[0], "first", "second", "status") == [
        (1, None, "decided"),
        (4, 5, "playing"),
        (2, None, "decided"),
        (3, None, "decided"),
        (1, None, "pending"),
        (2, 3, "seating"),
        (None, None, "pending"),
    ]

    rounds = []
    for _ in range(3):
        rounds.append(await winners_of_round(system, people))
        await system.restart()
        await system.advance(BREAK_SECONDS - 3)

    [champion] = rounds[-1]
    assert list(map(len, rounds)) == [1, 2, 1]
    by_place = sorted(zip(await cup.entries("place", *people), people, strict=True))
    assert [place for place, _ in by_place] == [1, 2, 3, 4, 5]
    assert by_place[0][1] == champion
    assert await winnings(*(one for _, one in by_place)) == [500, 200, 100, 0, 0]


async def test_esli_partners_sit_opposite_and_each_is_paid(self_playing):
    system = self_playing
    people, cup = await members(system, 7), await knockout(system, players=4)
    await cup.open_check_in()
    code = (await people[0].post(f"{cup.path}/entry", invite_partner=True))["entry"]["pair_code"]
    await people[1].post(f"{cup.path}/entry", pair_code=f" {code[:4].upper()}-{code[4:]} ")
    await cup.enter(*people[2:])
    await cup.start()
    assert await cup.entries("seed", *people) == [1, 1, 2, 3, 3, 2, None]
    assert await cup.entries("status", people[6]) == ["unpaired"]

    finalists = await winners_of_round(system, people)
    await system.advance(BREAK_SECONDS - 3)
    champions = await winners_of_round(system, people)

    assert [(await one.state())["seat"] for one in (*people[:2], *finalists)] == [0, 2, 1, 3]
    assert champions in (people[:2], finalists)
    assert await winnings(*champions) == [500, 500]
    assert sorted(await winnings(*people)) == [0, 100, 100, 200, 200, 500, 500]


async def test_staff_ban_a_seated_partner_and_the_other_is_seated_again_with_a_bot(self_playing):
    system = self_playing
    admin, (cheat, *others) = await office.first_admin(system), await guests(system, 4)
    cup = await knockout(system, players=4)
    await cup.draw(cheat, *others)

    await admin.call("PUT", f"/v1/staff/players/{cheat.account_id}/ban", {"reason": "şike"})
    await system.advance(BREAK_SECONDS - 3)

    assert await sit_down(system, others) == others
    assert await cup.matches(others[0], "decided_by") == [("cards",)]
    assert set(await cup.entries("place", *others)) == {1, 2}
    assert len(await prizes(system)) == 3


async def test_who_does_not_check_in_is_not_drawn(system):
    people, cup = await guests(system, 3), await knockout(system)
    await cup.enter(*people)
    await cup.open_check_in()
    for one in people[1:]:
        await one.post(f"{cup.path}/check-in")

    await cup.start()

    assert await cup.entries("status", *people) == ["no_show", "playing", "playing"]
    assert await people[0].seated_at() is None


async def test_who_checks_in_and_never_comes_to_the_table_forfeits_and_wins_nothing(start_system):
    system = await start_system(turn_seconds=5)
    (gone, here), cup = await members(system, 2), await knockout(system)
    await cup.draw(gone, here)
    await sit_down(system, [here])

    while not (state := await here.state())["result"]:
        if state["turn"] == state["seat"]:
            await here.play(state["hand"][0])
        else:
            await system.advance(5 if not state["seats"][0]["left"] else 0)
    await system.settle()

    assert await cup.matches(here, *RESULT) == [(1, 2, 2, "forfeit")]
    assert await cup.entries("place", gone, here) == [None, 1]
    assert await winnings(gone, here) == [0, 500]


async def test_when_both_sides_leave_the_next_opponent_has_a_bye(system):
    people, cup = await guests(system, 3), await knockout(system)
    await cup.draw(*people)

    await leave(system, *await sit_down(system, people))

    assert await cup.matches(people[0], *RESULT) == [
        (1, None, 1, "bye"),
        (2, 3, None, "forfeit"),
        (1, None, 1, "bye"),
    ]
    assert await cup.entries("roll_call", *people) == [True, False, False]
    assert await prizes(system) == []


async def test_who_comes_to_a_final_that_the_other_leaves_before_the_deal_wins_at_once(system):
    (here, gone), cup = await members(system, 2), await knockout(system)
    await cup.draw(here, gone)
    for person in (here, gone):
        await person.seated_at()
    await here.send_seed()

    await leave(system, gone)

    assert await winnings(here, gone) == [500, 0]
    assert await system.faults() == []


async def test_a_finalist_who_forfeits_keeps_the_place_that_they_played_for(self_playing):
    system = self_playing
    people, cup = await guests(system, 3), await knockout(system)
    await cup.draw(*people)
    [finalist] = await winners_of_round(system, people)
    await system.advance(BREAK_SECONDS - 3)

    await finalist.seated_at()
    await leave(system, finalist)
    await system.advance(BREAK_SECONDS)
    await sit_down(system, people)

    assert await cup.entries("prize", people[0], finalist) == [500, 200]


@pytest.mark.lengthy
async def test_when_all_five_entrants_stay_away_nobody_wins_a_prize(start_system):
    system = await start_system(seat_hold_seconds=5, tournament_break_seconds=1)
    people, cup = await guests(system, 5), await knockout(system)
    await cup.draw(*people)

    await system.advance(60)

    assert await cup.status(people[0]) == ("finished", None)
    assert await cup.entries("status", *people) == ["out"] * 5
    assert await prizes(system) == []


async def busy_at_the_draw(start_system):
    system = await start_system(tournament_no_show_seconds=20)
    (busy, waiting), cup = await guests(system, 2), await knockout(system)
    await cup.open_check_in()
    await cup.enter(busy, waiting)
    await jump_to(system, "2026-03-04 12:59:59")
    code = (await busy.post("/v1/rooms", players=2))["code"]
    busy.table_id = (await busy.post(f"/v1/rooms/{code}/start", bots="easy"))["table_id"]
    await system.advance(15)
    assert await cup.matches(waiting, "status") == [("seating",)]
    return system, cup, busy, waiting


async def test_a_player_at_another_table_is_waited_for(start_system):
    system, cup, busy, waiting = await busy_at_the_draw(start_system)

    await leave(system, busy)
    await system.advance(5)

    assert await cup.matches(waiting, "status") == [("playing",)]
    assert await busy.seated_at() == await waiting.seated_at()


async def test_a_player_who_stays_at_another_table_is_a_no_show_but_not_by_our_outage(start_system):
    system, cup, _, waiting = await busy_at_the_draw(start_system)

    await system.restart(down_seconds=600)
    await system.advance(15)
    assert await cup.matches(waiting, "status") == [("seating",)]
    await system.advance(10)

    assert await cup.matches(waiting, *RESULT) == [(1, 2, 2, "no_show")]


async def test_an_account_deleted_between_rounds_is_a_no_show_and_is_paid_nothing(self_playing):
    system = self_playing
    people, cup = await guests(system, 3), await knockout(system)
    await cup.draw(*people)
    [finalist] = await winners_of_round(system, people)

    await delete(system, finalist)
    await system.advance(2 * BREAK_SECONDS - 5)
    await sit_down(system, people)

    assert await cup.rows(people[0], "place", "prize") == [(1, 500), (3, 100)]
    assert await prizes(system) == [(cup.id, 100), (cup.id, 500)]


async def test_a_void_does_not_undo_a_played_bracket(self_playing):
    system = self_playing
    people, cup = await members(system, 2), await knockout(system)
    await cup.draw(*people)
    [winner] = await winners_of_round(system, people)

    await void(system, *await published(system, tb.TableClosed))

    assert (await cup.entries("place", winner), await winnings(winner)) == ([1], [500])
    assert (await standing(winner))["statistics"]["played"] == 0


async def test_a_cancelled_knockout_calls_no_more_matches_and_pays_nothing(self_playing):
    system = self_playing
    people, cup = await guests(system, 3), await knockout(system)
    await cup.draw(*people)

    await cup.cancel()
    await cup.cancel()
    await winners_of_round(system, people)
    await system.advance(BREAK_SECONDS)

    assert await cup.status(people[0]) == ("cancelled", "operator")
    assert (await sit_down(system, people), await prizes(system)) == ([], [])
    assert await cup.entries("status", *people) == ["out"] * 3


async def test_too_few_entrants_cancel_it(system):
    people, cup = await guests(system, 3), await knockout(system, players=4)

    await cup.draw(*people)

    assert await cup.status(people[0]) == ("cancelled", "too_few_entrants")


@pytest.mark.parametrize(
    ("late_minutes", "status"), [(10, ("running", None)), (20, ("cancelled", "missed_start"))]
)
async def test_a_start_missed_by_an_outage_is_made_up_for_a_while(system, late_minutes, status):
    people, cup = await guests(system, 2), await knockout(system)
    await cup.open_check_in()
    await cup.enter(*people)

    await system.restart(down_seconds=60 * (15 + late_minutes))
    await system.advance(5)

    assert await cup.status(people[0]) == status
