import pytest

from pisti_contracts.league_pb2 import RatingChanged
from tests.services.matchmaking.scenes import (
    formed,
    guests,
    our_faults,
    publish,
    queue_all,
    tables_of,
    walk_out,
    whereabouts,
)


async def rate(system, person, rating, players=2):
    changed = RatingChanged(account_id=person.account_id, players=players, rating=rating)
    await publish(system, "league", person.account_id, changed)


@pytest.mark.parametrize("players", [2, 4])
async def test_enough_people_are_seated_together_at_once(system, players):
    people = await guests(system, players)

    tables = await queue_all(system, people, players, " Partnership ")

    states = [await person.state() for person in people]
    assert len(set(tables)) == 1
    assert sorted(state["seat"] for state in states) == list(range(players))
    assert {(s["mode"], s["rules"], s["stake"]) for s in states} == {("quick", "partnership", 0)}


async def test_tickets_meet_only_in_the_same_size_and_rule_set(system):
    people = await guests(system, 3)
    for person, game in zip(people, [(2, "classic"), (2, "cafe"), (4, "classic")], strict=True):
        await person.queue(*game, people_only=True)

    await system.advance(10)

    assert await tables_of(people) == [None] * 3
    assert (await whereabouts(people[1]))["ticket"] == {
        "players": 2,
        "rules": "cafe",
        "people_only": True,
        "any_rules": False,
        "waited_ms": 10_000,
        "lounge": None,
    }


async def test_bots_fill_the_seats_after_six_seconds(system):
    people = await guests(system, 2)
    for person in people:
        await person.queue(4)

    await system.advance(5.9)
    assert await tables_of(people) == [None, None]
    await system.advance(0.6)

    (spec,) = await formed(system)
    assert await tables_of(people) == [spec.table_id] * 2
    assert sum(not seat.account_id for seat in spec.seats) == 2


@pytest.mark.parametrize("choice", [{"rules": "cafe"}, {"people_only": True}])
async def test_no_bot_comes_under_cafe_or_to_one_who_wants_people(start_system, choice):
    system = await start_system(bot_fill_seconds=0)
    player = await system.guest()
    await player.queue(**choice)

    await system.jump(60)

    assert await player.seated_at() is None
    assert (await whereabouts(player))["ticket"]


async def test_a_withdrawn_ticket_is_not_seated(system):
    first, second = await guests(system, 2)
    await first.queue()

    await first.delete("/v1/queue")

    assert (await second.queue())["table_id"] is None
    assert (await first.call("DELETE", "/v1/queue")).refusal == (409, "not_queued")


async def test_a_ticket_lapses_unless_it_is_polled(system):
    polling, gone = await guests(system, 2)
    await polling.queue(2, "cafe")
    await gone.queue(4, "cafe")

    await system.jump(60)
    await whereabouts(polling)
    await system.jump(40)

    assert (await whereabouts(polling))["ticket"]
    lapsed = await whereabouts(gone)
    assert (lapsed["ticket"], lapsed["dropped"]["code"]) == (None, "ticket_lapsed")
    assert (await gone.queue())["dropped"] is None


async def test_a_ticket_outlives_a_restart(system):
    first, second = await guests(system, 2)
    await first.queue(rules="cafe")

    await system.restart(down_seconds=20)

    assert (await second.queue(rules="cafe"))["table_id"] == await first.seated_at() is not None


@pytest.mark.parametrize(
    "body", [{}, {"players": 3}, {"players": "2"}, {"players": 2, "rules": "bridge"}]
)
async def test_a_game_that_does_not_exist_gets_no_ticket(system, body):
    player = await system.guest()

    assert await player.refused("/v1/queue", **body) == (422, "invalid_request")
    assert (await whereabouts(player))["ticket"] is None


async def test_leaving_before_the_deal_again_and_again_earns_a_wait_that_doubles(start_system):
    system = await start_system(bot_fill_seconds=0)
    player = await system.guest()

    async def sit_and_leave():
        await queue_all(system, [player])
        await player.post("leave")

    async def wait_seconds():
        answer = await player.call("POST", "/v1/queue", {"players": 2})
        assert answer.refusal == (429, "must_wait")
        return int(answer.headers["Retry-After"])

    for _ in range(3):
        await sit_and_leave()
    assert await wait_seconds() == 60
    await system.jump(60)
    await sit_and_leave()
    assert await wait_seconds() == 120
    await system.jump(3600)
    await sit_and_leave()
    assert (await player.queue())["table_id"]


async def test_whoever_saw_the_end_can_queue_again_while_events_lag(system, lag):
    lag.start("matchmaking", "table")
    lag.start("table", "matchmaking")
    people = await guests(system, 2)
    first, _ = await queue_all(system, people)
    await walk_out(system, people)

    second, _ = await queue_all(system, people)
    lag.end("matchmaking", "table")
    lag.end("table", "matchmaking")
    await system.settle()

    assert second not in (first, None)
    assert await tables_of(people) == [second, second]
    assert await our_faults(system) == []


async def test_a_leaver_is_free_while_the_match_goes_on(system, lag):
    lag.start("matchmaking", "table")
    leaver, stayer = await system.table()

    await leaver.post("leave")

    assert (await leaver.queue())["ticket"]
    assert await stayer.seated_at() == leaver.table_id


async def test_a_table_that_does_not_open_costs_no_place_and_is_retried_ever_more_slowly(
    start_system,
):
    system = await start_system(max_tables=0)
    people = await guests(system, 2)
    for person in people:
        assert (await person.queue(rules="cafe"))["table_id"] is None

    await system.advance(20)

    assert [(await whereabouts(one))["ticket"]["waited_ms"] for one in people] == [20_000] * 2
    assert 3 <= len(await formed(system)) <= 5
    await system.restart(max_tables=10)
    await system.advance(20)
    first, second = await tables_of(people)
    assert first == second is not None


async def test_far_ratings_wait_for_a_closer_one_but_meet_before_any_bot(system):
    weak, strong, stronger, late = await guests(system, 4)
    for person, rating in ((weak, 2), (strong, 48), (stronger, 50), (late, 70)):
        await rate(system, person, rating)

    alone, first, second, _ = await queue_all(system, [weak, strong, stronger, late])
    assert (alone, first) == (None, second)
    assert first is not None
    await system.advance(5.5)

    assert await weak.seated_at() == await late.seated_at() is not None


async def test_a_rating_counts_for_its_own_size_and_also_on_a_waiting_ticket(system):
    people = await guests(system, 2)
    await rate(system, people[0], 60)
    await rate(system, people[1], 60, players=4)
    assert await queue_all(system, people) == [None, None]

    await rate(system, people[1], 60)
    await system.advance(0.5)

    assert None not in await tables_of(people)
