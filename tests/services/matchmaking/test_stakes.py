"""The saga that forms a staked table. Every ticket is seated or requeued, and every hold ends."""

import pytest

from pisti_contracts.matchmaking_pb2 import StakesRequested, TableCalledOff
from tests.services.matchmaking.scenes import (
    SELF_PLAYING,
    chips,
    finish,
    formed,
    members,
    published,
    queue_all,
    tables_of,
    whereabouts,
)

# Under cafe no bot comes.
KAHVEHANE = {"rules": "cafe", "lounge": "kahvehane"}


@pytest.fixture
async def system(start_system):
    """Everybody has just enough to sit, so a stake that is still held stands in the way."""
    system = await start_system(welcome_chips=5000, **SELF_PLAYING)
    yield system
    await system.settle()
    assert await system.faults() == []


@pytest.fixture
async def people(system):
    return await members(system, 2)


async def waited_ms(person):
    return (await whereabouts(person))["ticket"]["waited_ms"]


async def test_until_the_stakes_are_held_a_player_has_a_ticket_and_no_table(system, people, lag):
    lag.start("wallet", "accounts")

    assert await queue_all(system, people, **KAHVEHANE) == [None, None]
    assert (await whereabouts(people[0]))["ticket"]["lounge"] == "kahvehane"
    assert await people[0].refused("/v1/practice", players=2) == (409, "already_queued")
    assert await formed(system) == []

    lag.end("wallet", "accounts")
    await system.settle()
    assert await tables_of(people) == [(await formed(system))[0].table_id] * 2


async def test_the_refused_are_told_why_and_the_others_keep_their_place(system, people, lag):
    resting, other = people
    lag.start("matchmaking", "accounts")
    await resting.queue(**KAHVEHANE)
    await resting.post("/v1/me/break", days=1)

    await other.queue(**KAHVEHANE)
    await system.advance(3)

    where = await whereabouts(resting)
    assert (where["ticket"], where["dropped"]["code"]) == (None, "on_break")
    assert (await waited_ms(other), await chips(other)) == (3000, (5000, 0))
    (third,) = await members(system, 1)
    assert await queue_all(system, [third], **KAHVEHANE) == [await other.seated_at()] != [None]


@pytest.mark.parametrize("slow", [("wallet", "accounts"), ("matchmaking", "wallet")])
async def test_cancelling_during_the_saga_gives_every_stake_back_at_once(system, people, lag, slow):
    lag.start(*slow)
    await queue_all(system, people, **KAHVEHANE)

    await people[0].delete("/v1/queue")
    lag.end(*slow)
    await system.settle()

    assert [await chips(person) for person in people] == [(5000, 0)] * 2
    assert await tables_of(people) == [None, None]
    assert await waited_ms(people[1]) == 1
    assert (await formed(system), len(await published(system, TableCalledOff))) == ([], 1)


async def test_a_break_taken_after_the_stake_was_held_still_stops_the_table(system, people, lag):
    lag.start("matchmaking", "wallet")
    await queue_all(system, people, **KAHVEHANE)

    await people[0].post("/v1/me/break", days=1)
    await system.settle()
    lag.end("matchmaking", "wallet")
    await system.settle()

    assert (await whereabouts(people[0]))["dropped"]["code"] == "on_break"
    assert [await chips(person) for person in people] == [(5000, 0)] * 2


async def test_nobody_is_dropped_for_a_hold_that_was_called_off(system, people, lag):
    quitter, patient = people
    (third,) = await members(system, 1)
    lag.start("wallet", "accounts")
    await queue_all(system, people, **KAHVEHANE)
    await quitter.delete("/v1/queue")
    await third.queue(**KAHVEHANE)
    await system.advance(3)

    lag.start("wallet", "table")
    lag.end("wallet", "accounts")
    await system.advance(4)
    assert (await whereabouts(patient))["ticket"]
    lag.end("wallet", "table")
    await system.advance(2)

    assert await patient.seated_at() == await third.seated_at() is not None
    assert await chips(patient) == (4500, 500)


@pytest.mark.parametrize("silent", [("wallet", "accounts"), ("matchmaking", "wallet")])
async def test_an_answer_that_comes_after_we_gave_up_strands_nothing(system, people, lag, silent):
    lag.start(*silent)
    await queue_all(system, people, **KAHVEHANE)
    (first,) = await published(system, StakesRequested)
    await system.jump(61)
    assert await waited_ms(people[1]) == 61_001

    lag.end(*silent)
    await system.advance(2)

    table_id, same = await tables_of(people)
    assert table_id == same not in (None, first.spec.table_id)
    assert [await chips(person) for person in people] == [(4500, 500)] * 2


async def test_a_staked_table_that_does_not_open_returns_stakes_and_tickets(system, people):
    await system.restart(max_tables=0)

    await queue_all(system, people, **KAHVEHANE)
    await system.advance(5)

    assert [await chips(person) for person in people] == [(5000, 0)] * 2
    assert await waited_ms(people[1]) == 5001
    assert 2 <= len(await formed(system)) <= 3


async def test_the_saga_goes_on_after_a_restart(system, people, lag):
    lag.start("matchmaking", "wallet")
    await queue_all(system, people, **KAHVEHANE)

    await system.stop()
    lag.end("matchmaking", "wallet")
    await system.start()

    assert None not in await tables_of(people)
    assert await chips(people[0]) == (4500, 500)


async def test_without_the_wallet_lounges_say_so_and_quick_play_goes_on(system, people):
    system.databases["wallet"].is_down = True

    assert await people[0].refused("/v1/queue", players=2, **KAHVEHANE) == (503, "unavailable")
    assert None not in await queue_all(system, people)
    system.databases["wallet"].is_down = False


async def test_a_ticket_waits_for_the_last_match_to_be_paid_out(system, people, lag):
    await queue_all(system, people, **KAHVEHANE)
    lag.start("wallet", "table")
    winner, loser = await finish(system, people)
    (third,) = await members(system, 1)

    await queue_all(system, [loser, winner, third], **KAHVEHANE)
    await system.advance(3)
    assert len(await published(system, StakesRequested)) == 1
    lag.end("wallet", "table")
    await system.advance(1.5)

    assert await winner.seated_at() == await third.seated_at() is not None
    dropped = (await whereabouts(loser))["dropped"]
    assert (dropped["code"], dropped["balance"]) == ("insufficient_chips", 4500)


async def test_a_lounge_rematch_needs_the_chips_again(system, people, lag):
    await queue_all(system, people, **KAHVEHANE)
    lag.start("wallet", "table")
    winner, loser = await finish(system, people)

    assert await winner.refused("rematch") == (409, "stakes_unsettled")
    lag.end("wallet", "table")
    await system.settle()

    assert (await winner.post("rematch"))["available"]
    assert await loser.refused("rematch") == (409, "insufficient_chips")


@pytest.fixture
async def rich(start_system):
    system = await start_system(**SELF_PLAYING)
    people = await members(system, 2)
    await queue_all(system, people, **KAHVEHANE)
    return system, await finish(system, people)


async def test_a_lounge_rematch_is_staked_before_its_table_is_shown(rich, lag):
    system, people = rich
    lag.start("wallet", "accounts")

    answers = [await person.post("rematch") for person in people]
    assert answers[-1] == {
        "available": True,
        "accepted": [0, 1],
        "table_id": None,
        "reason": None,
        "has_accepted": True,
    }
    assert (await whereabouts(people[0]))["ticket"]["lounge"] == "kahvehane"
    lag.end("wallet", "accounts")
    await system.settle()

    assert (await people[0].get("rematch"))["table_id"] == await people[1].seated_at() is not None
    assert [await chips(person) for person in people] == [(9950, 500), (9000, 500)]


async def test_a_break_that_we_have_not_heard_of_still_calls_the_rematch_off(rich, lag):
    system, (first, second) = rich
    await first.post("rematch")
    lag.start("matchmaking", "accounts")
    await first.post("/v1/me/break", days=1)

    await second.post("rematch")
    await system.settle()

    assert (await second.get("rematch"))["available"] is False
    assert (await whereabouts(first))["dropped"]["code"] == "on_break"
    assert (await whereabouts(second))["ticket"] is None
    assert await chips(second) == (9500, 0)


async def test_a_ticket_that_wakes_meets_a_waiting_one_without_a_sweep(system, people, lag):
    await queue_all(system, people, **KAHVEHANE)
    lag.start("wallet", "table")
    winner, _ = await finish(system, people)
    (third,) = await members(system, 1)
    assert await queue_all(system, [winner, third], **KAHVEHANE) == [None, None]
    lag.end("wallet", "table")
    await system.settle()

    await whereabouts(winner)
    await system.settle()

    assert await winner.seated_at() == await third.seated_at() is not None
