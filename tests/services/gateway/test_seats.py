"""Neither a lost answer nor an outage of another service costs a player a seat or a stake."""

import asyncio

import orjson
import pytest

from pisti_contracts.interfaces import MatchmakingService
from pisti_contracts.matchmaking_pb2 import GetWhereaboutsRequest
from pisti_contracts.table_pb2 import SeatVacated
from pisti_gateway import seats
from pisti_platform.refusals import unavailable
from pisti_table_link.interface import Tables
from tests.services.matchmaking.scenes import chips, guests, members, published, whereabouts
from tests.support.raw_http import RawClient, request


async def one_has_come(system):
    came, other = people = await members(system, 2)
    for person in people:
        await person.queue(rules="cafe", lounge="kahvehane")
    await system.advance(1)
    await came.seated_at()
    await came.send_seed()
    return came, other


async def hang_up_on(system, calls, player, line, body=b""):
    """Matchmaking has done its work by then, and its answer is on the way."""
    calls.hold()
    client = await RawClient.connect(system.url)
    headers = f"Authorization: Bearer {player.token}", f"Content-Length: {len(body)}"
    client.send(request(f"{line} HTTP/1.1", *headers, body=body))
    await calls.was_called.wait()
    await system.settle()
    client.close()
    await system.settle()
    calls.release()


async def test_a_player_who_hung_up_before_the_answer_has_not_come(system, spy):
    came, gone = await one_has_come(system)

    await hang_up_on(system, spy(MatchmakingService, "get_whereabouts"), gone, "GET /v1/queue")
    await system.advance(60)

    assert (await came.state())["result"]["void_reason"] == "no_show"
    assert await chips(gone) == (10_000, 0)


@pytest.mark.parametrize(("is_answered", "status"), [(True, "playing"), (False, "void")])
async def test_joining_quick_play_is_coming_only_if_the_answer_is_sent(
    system, spy, is_answered, status
):
    first, second = await members(system, 2)
    await first.queue(rules="cafe")

    if is_answered:
        assert (await second.queue(rules="cafe"))["table_id"]
    else:
        body = orjson.dumps({"players": 2, "rules": "cafe"})
        await hang_up_on(
            system, spy(MatchmakingService, "join_queue"), second, "POST /v1/queue", body
        )
    await first.seated_at()
    await system.advance(15)

    assert (await first.state())["status"] == status


async def test_a_player_whose_answer_matchmaking_lost_has_not_come(system, backends, spy):
    async def lose_answer(asked):
        await ask(asked)
        raise unavailable("Matchmaking")

    came, refused = await one_has_come(system)
    matchmaking = backends[-1].matchmaking
    ask, matchmaking.get_whereabouts = matchmaking.get_whereabouts, lose_answer
    spy(Tables, "find_seats").error = unavailable("The table")

    assert (await refused.call("GET", "/v1/queue")).status == 503
    await system.advance(60)

    assert (await came.state())["result"]["void_reason"] == "no_show"
    assert await chips(refused) == (10_000, 0)


@pytest.mark.parametrize("through", ["our gateway", "another gateway"])
async def test_being_told_the_table_is_enough_for_the_deal(system, through):
    came, told = await one_has_come(system)

    if through == "our gateway":
        await told.seated_at()
    else:
        asked = GetWhereaboutsRequest(account_id=told.account_id)
        await system.client(MatchmakingService).get_whereabouts(asked)
    await system.advance(15)

    assert (await came.state())["status"] == "playing"


async def test_the_table_is_found_and_the_seat_kept_while_matchmaking_is_down(system):
    came, other = await one_has_come(system)
    usual = await whereabouts(came)
    system.databases["matchmaking"].is_down = True

    for _ in range(12):
        assert [await whereabouts(one) for one in (came, other)] == [usual] * 2
        await system.advance(5)

    assert (await came.state())["status"] == "playing"
    assert await published(system, SeatVacated) == []


async def test_the_table_is_found_while_matchmaking_hangs(system, spy, monkeypatch):
    came, other = await one_has_come(system)
    calls = spy(MatchmakingService, "get_whereabouts")
    calls.hold()
    monkeypatch.setattr(seats, "PATIENCE_SECONDS", 0)

    assert await other.seated_at() == came.table_id
    calls.release()


async def test_a_player_with_no_seat_waits_for_a_slow_answer(system, spy, monkeypatch):
    player = await system.guest()
    await player.queue(people_only=True)
    calls = spy(MatchmakingService, "get_whereabouts")
    calls.hold()
    monkeypatch.setattr(seats, "PATIENCE_SECONDS", 0)
    searches = spy(Tables, "find_seats")

    asking = asyncio.create_task(whereabouts(player))
    await searches.was_called.wait()
    await system.settle()
    calls.release()

    assert (await asking)["ticket"]


async def test_no_table_is_named_that_is_over_or_that_the_player_has_left(system):
    (left, stays), finished = await system.table(), await system.table()
    for person in (left, *finished):
        await person.post("leave")
    await system.settle()
    system.databases["matchmaking"].is_down = True

    answers = [await one.call("GET", "/v1/queue") for one in (stays, left, *finished)]

    assert [answer.status for answer in answers] == [200, 503, 503, 503]


async def test_the_new_table_is_named_to_one_whose_old_table_plays_on(system):
    left, _ = await system.table()
    await left.post("leave")
    await left.queue()
    await system.advance(7)
    table_id = await left.seated_at()
    await system.restart()
    system.databases["matchmaking"].is_down = True

    assert table_id and await left.seated_at() == table_id


async def test_a_gateway_that_never_saw_a_session_finds_its_table_while_accounts_is_down(system):
    seated, _ = await system.table()
    queued = await system.guest()
    await queued.queue(people_only=True)
    await system.restart()
    system.databases["accounts"].is_down = True

    assert (await whereabouts(seated))["table_id"] == seated.table_id
    assert (await queued.call("GET", "/v1/queue")).status == 503

    system.databases["accounts"].is_down = False
    assert (await whereabouts(queued))["ticket"]


async def test_a_line_shows_the_table_and_keeps_the_seat_while_matchmaking_is_down(start_system):
    system = await start_system(turn_seconds=1000)
    here, gone = await system.table()
    system.databases["matchmaking"].is_down = True

    line = await here.open_line()
    await line.shows("queue", lambda queue: queue["table_id"] == here.table_id)
    await system.advance(100)

    assert [one.account_id for one in await published(system, SeatVacated)] == [gone.account_id]


async def test_a_line_keeps_the_seat_while_matchmaking_hangs(start_system, backends):
    system, is_back = await start_system(turn_seconds=1000), asyncio.Event()
    here, gone = await system.table()
    await here.open_line()
    await system.advance(10)
    backends[-1].matchmaking.note_presence = lambda _: is_back.wait()

    await system.advance(100)

    assert [one.account_id for one in await published(system, SeatVacated)] == [gone.account_id]
    is_back.set()


async def test_a_line_keeps_the_seat_though_a_crowd_holds_up_its_first_read(
    start_system, spy, monkeypatch
):
    system = await start_system(turn_seconds=1000)
    here, gone = await system.table()
    reads = spy(MatchmakingService, "get_whereabouts")
    reads.hold()
    monkeypatch.setattr(seats, "PATIENCE_SECONDS", None)
    for player in [*await guests(system, 8), here]:
        await player.open_line(wait=False)

    await system.advance(100)

    assert here.account_id not in [one.account_id for one in reads.requests]
    assert [one.account_id for one in await published(system, SeatVacated)] == [gone.account_id]
    reads.release()


async def test_no_table_is_searched_while_matchmaking_answers(system, spy):
    searches = spy(Tables, "find_seats")
    elsewhere, _ = await system.table()
    for player in (elsewhere, await system.guest()):
        await player.open_line()

    await system.advance(30)
    await elsewhere.seated_at()

    assert searches.requests == []


async def test_a_table_that_one_search_misses_is_found_by_the_next(system, spy, monkeypatch):
    seated, _ = await system.table()
    calls, searches = spy(MatchmakingService, "get_whereabouts"), spy(Tables, "find_seats")
    calls.hold()
    searches.error = unavailable("The table")
    monkeypatch.setattr(seats, "PATIENCE_SECONDS", 0)

    asking = asyncio.create_task(whereabouts(seated))
    await searches.was_called.wait()
    searches.error = None

    assert (await asking)["table_id"] == seated.table_id
    calls.release()


async def test_a_practice_that_is_in_the_way_can_be_ended_while_accounts_is_down(system):
    player = await (await system.guest()).practice()
    await system.restart()
    system.databases["accounts"].is_down = True

    await player.post("end-practice")

    assert (await player.state())["status"] == "void"
