import asyncio

import pytest

from pisti_contracts.interfaces import MatchmakingService
from pisti_contracts.matchmaking_pb2 import SeatTournamentMatchRequest, TournamentMatchAnswered
from pisti_contracts.tournaments_pb2 import TournamentMatchRequested
from pisti_platform.refusals import Conflict, Invalid
from tests.services.matchmaking.scenes import publish, published
from tests.support.players import play_out


async def seat(system, people, **changes):
    fields = {"key": "final", "tournament_id": "cup", "rules": "classic"}
    fields["account_ids"] = [person.account_id for person in people]
    request = SeatTournamentMatchRequest(**fields | changes)
    return await system.client(MatchmakingService).seat_tournament_match(request)


@pytest.mark.lengthy
async def test_a_tournament_match_is_played_to_101_in_the_given_seats_with_no_rematch(system):
    people = [await system.guest() for _ in range(4)]

    table_id = (await seat(system, people)).table_id

    for number, person in enumerate(people):
        assert await person.seated_at() == table_id
        await person.send_seed()
        state = await person.state()
        assert (state["seat"], state["mode"], state["target"]) == (number, "tournament", 101)
    await play_out(people)
    assert await people[0].refused("rematch") == (409, "rematch_unavailable")


async def test_one_key_seats_one_table_however_often_it_is_sent(system_on_either):
    system = system_on_either
    people = [await system.guest() for _ in range(2)]

    answers = await asyncio.gather(*(seat(system, people) for _ in range(5)))
    table_id = await people[0].seated_at()
    await people[0].post("leave")
    await system.jump(2 * 86_400)
    answers.append(await seat(system, people))

    assert {answer.table_id for answer in answers} == {table_id}
    with pytest.raises(Conflict, match="key_reused"):
        await seat(system, people[::-1])


async def test_nobody_is_moved_while_one_player_sits_elsewhere(system):
    busy, waiting = await (await system.guest()).practice(dealt=False), await system.guest()
    await waiting.queue()

    answer = await seat(system, [busy, waiting])

    assert (answer.HasField("table_id"), answer.busy_account_ids) == (False, [busy.account_id])
    assert (await waiting.get("/v1/queue"))["ticket"]
    await busy.post("leave")
    assert (await seat(system, [busy, waiting])).table_id == await waiting.seated_at()


async def test_a_host_who_is_called_to_a_match_hands_the_room_on(system):
    code, (host, friend) = await system.room()

    await seat(system, [host, await system.guest()])

    room = await friend.get(f"/v1/rooms/{code}")
    assert (room["host_seat"], room["seats"][0]) == (1, None)


@pytest.mark.parametrize(
    "changes",
    [{"key": ""}, {"key": "a\0"}, {"tournament_id": ""}, {"rules": "x"}, {"account_ids": ["", ""]}],
)
async def test_a_malformed_request_seats_nobody(system, changes):
    people = [await system.guest() for _ in range(2)]

    with pytest.raises(Invalid):
        await seat(system, people, **changes)

    assert await people[0].seated_at() is None


async def ask(system, people, *, late=False, **changes):
    """Asks as the league does. Gives the answer."""
    await system.advance(0.001)
    now_ms = system.clock.now_ms()
    fields = {"key": "final", "tournament_id": "cup", "rules": "classic", "asked_at_ms": now_ms}
    fields["account_ids"] = [person.account_id for person in people]
    request = TournamentMatchRequested(**fields | changes, seat_by_ms=now_ms - late)
    await publish(system, "league", "cup", request)
    answers = await published(system, TournamentMatchAnswered)
    (answer,) = (one for one in answers if one.asked_at_ms == now_ms)
    assert (answer.key, answer.tournament_id) == (request.key, request.tournament_id)
    return answer


async def test_the_event_and_the_call_give_one_table_for_one_key_however_late(system):
    people = [await system.guest() for _ in range(2)]

    answers = [await ask(system, people), await seat(system, people)]
    answers.append(await ask(system, people, late=True))

    assert [answer.table_id for answer in answers] == [await people[0].seated_at()] * 3


async def test_a_late_request_is_answered_and_seats_nobody(system):
    people = [await system.guest() for _ in range(2)]
    await people[0].queue()

    answer = await ask(system, people, late=True)

    assert (answer.HasField("table_id"), answer.refusal) == (False, "")
    assert (await people[0].get("/v1/queue"))["ticket"]


async def test_the_answer_names_those_who_sit_elsewhere(system):
    busy, free = await (await system.guest()).practice(dealt=False), await system.guest()

    answer = await ask(system, [busy, free])

    assert (answer.HasField("table_id"), answer.busy_account_ids) == (False, [busy.account_id])


async def test_a_bad_request_is_answered_with_its_refusal(system_on_either):
    system = system_on_either
    people = [await system.guest() for _ in range(2)]
    await ask(system, people)

    answers = [await ask(system, people[::-1])]
    for changes in ({"key": "a\0"}, {"tournament_id": "\0"}, {"account_ids": ["\0"] * 2}):
        answers.append(await ask(system, people, **changes))

    assert [answer.refusal for answer in answers] == ["key_reused", *["invalid_request"] * 3]
    assert not any(answer.HasField("table_id") for answer in answers)
