import asyncio

import pytest

from pisti_contracts.interfaces import MatchmakingService
from pisti_contracts.matchmaking_pb2 import SeatTournamentMatchRequest
from pisti_platform.refusals import Conflict, Invalid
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
