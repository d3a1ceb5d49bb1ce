"""The lobby counts people, each once, and never a bot."""

from types import SimpleNamespace

import pytest

from pisti_contracts.interfaces import LobbyService
from pisti_contracts.lobby_pb2 import Attendee, GetLobbyRequest, NoteAttendanceRequest
from pisti_matchmaking.lobby.rules import Tickets, shown_queues
from pisti_matchmaking.queue.rules.pairing import Pool
from pisti_matchmaking.schema import attendance
from pisti_platform.ids import new_id
from pisti_platform.refusals import Invalid
from tests.services.gateway.line.steps import hang_up
from tests.services.matchmaking.scenes import ban, guests, members, queue_all, sign_out
from tests.support.players import PASSWORD


async def lobby(system):
    await system.advance(1)
    return await system.visitor().get("/v1/lobby")


async def counts(system):
    shown = await lobby(system)
    return shown["online"], shown["playing"], shown["waiting"]


async def say(system, gateway, present=(), gone=()):
    """As another gateway does."""
    await system.client(LobbyService).note_attendance(
        NoteAttendanceRequest(
            gateway=gateway,
            present=[Attendee(account_id=one.account_id) for one in present],
            gone_account_ids=[one.account_id for one in gone],
        )
    )


def test_queues_that_lack_the_fewest_people_come_first_and_lounges_never():
    shown = shown_queues(
        [
            Tickets(Pool(4, "classic"), people_only=True, number=1),
            Tickets(Pool(4, "cafe"), people_only=False, number=1),
            Tickets(Pool(2, "classic", "kahvehane"), people_only=True, number=1),
            Tickets(Pool(4, "classic"), people_only=False, number=1),
            Tickets(Pool(2, "partnership"), people_only=False, number=1),
        ]
    )

    assert [(one.players, one.rules, one.waiting, one.people_only) for one in shown] == [
        (2, "partnership", 1, 0),
        (4, "classic", 2, 1),
        (4, "cafe", 1, 1),
    ]


async def test_a_lobby_says_who_waits_for_what_but_names_no_person_or_lounge(system_on_either):
    system = system_on_either
    assert await counts(system) == (0, 0, 0)
    ada, can, staker, learner, host = await members(system, 5)

    await queue_all(system, [ada, can], 4, people_only=True)
    await staker.queue(lounge="kahvehane", people_only=True)
    await learner.practice(4)
    await host.post("/v1/rooms", players=2, open_to_all=True)

    assert await lobby(system) == {
        "online": 5,
        "playing": 1,
        "waiting": 3,
        "queues": [{"players": 4, "rules": "classic", "waiting": 2, "people_only": 2}],
        "open_rooms": 1,
    }


async def test_neither_a_bot_nor_a_leavers_seat_is_playing(start_system):
    system = await start_system(bot_fill_seconds=0.5)
    ada, can = await guests(system, 2)
    await queue_all(system, [ada, can], 4)
    await system.advance(1)
    for person in (ada, can):
        assert await person.seated_at()
        await person.send_seed()
    assert await counts(system) == (2, 2, 0)

    await ada.post("leave")

    assert await counts(system) == (2, 1, 0)


async def test_an_unfinished_practice_counts_only_while_its_player_is_at_it(system):
    at_table, elsewhere, _gone = [await one.practice() for one in await guests(system, 3)]
    await system.jump(61)

    await at_table.state()
    await elsewhere.get("/v1/wallet")

    assert await counts(system) == (2, 1, 0)


async def test_a_running_match_counts_while_its_player_looks_at_another_page(start_system):
    system = await start_system(seat_hold_seconds=600, turn_seconds=600)
    ada, can = await system.table()
    await ada.connect()
    await system.jump(61)

    await can.get("/v1/wallet")

    assert await counts(system) == (2, 2, 0)


async def test_a_player_is_online_until_their_last_line_has_closed(system):
    ada = await system.guest()
    first, second = await ada.open_line(), await ada.open_line()
    await ada.queue(people_only=True)
    await system.visitor().open_bulletin()
    await hang_up(system, first)
    await system.jump(61)
    assert await counts(system) == (1, 0, 1)

    await hang_up(system, second)
    assert await counts(system) == (1, 0, 1), "a reload does not show"
    await system.advance(2)
    assert await counts(system) == (0, 0, 0)

    await ada.get("/v1/queue")
    assert await counts(system) == (1, 0, 1)


async def test_a_player_on_two_gateways_counts_once_until_both_have_lost_them(system):
    ada, can = await guests(system, 2)
    await system.jump(61)
    await say(system, "east", [ada, can])
    await say(system, "west", [ada])
    assert await counts(system) == (2, 0, 0)

    await say(system, "east", gone=[ada, can])
    assert await counts(system) == (1, 0, 0)

    await system.jump(60)
    assert await counts(system) == (0, 0, 0), "a gateway that has died is not believed for long"
    assert await _stored(system) == []
    with pytest.raises(Invalid):
        await say(system, "east\0")


async def test_those_who_sign_out_are_banned_or_are_deleted_leave_the_count(system):
    leaver, banned, deleted, _stayer = await members(system, 4)
    await say(system, "east", [banned, deleted])
    assert await counts(system) == (4, 0, 0)

    await sign_out(leaver)
    await ban(banned)
    await deleted.post("/v1/me/deletion", password=PASSWORD)

    assert await counts(system) == (1, 0, 0)
    assert deleted.account_id not in await _stored(system)


async def test_a_restart_counts_only_those_who_have_come_back(system):
    ada, _can = await guests(system, 2)
    assert await counts(system) == (2, 0, 0)

    await system.restart()
    await ada.get("/v1/me")

    assert await counts(system) == (1, 0, 0)


async def test_a_gateway_that_vouches_for_its_list_need_not_send_it_again(system):
    ada = await system.guest()
    await ada.open_line()
    await system.advance(20)
    before = await _rows(system)

    await system.advance(100)

    assert await counts(system) == (1, 0, 0)
    assert await _rows(system) == before


@pytest.mark.parametrize("fault", ["a row is missing", "a row is too many"])
async def test_a_list_that_differs_from_the_gateways_is_put_right(system, fault):
    ada = await system.guest()
    await ada.open_line()
    await system.advance(20)
    if fault == "a row is missing":
        await system.databases["matchmaking"].write(lambda t: t.execute(attendance.delete()))
    else:
        await say(system, "", [SimpleNamespace(account_id=new_id(0, system.random))])

    await system.advance(120)

    assert await counts(system) == (1, 0, 0)
    assert await _stored(system) == [ada.account_id]


async def test_a_crowd_is_counted_once_for_all_who_ask_and_again_when_that_is_old(system):
    crowd = [SimpleNamespace(account_id=new_id(0, system.random)) for _ in range(10_001)]
    for start in range(0, 10_000, 1000):
        await say(system, "east", crowd[start : start + 1000])

    async def online_after(seconds):
        await system.advance(seconds)
        return (await system.client(LobbyService).get_lobby(GetLobbyRequest())).lobby.online

    assert await online_after(0) == 10_000
    await say(system, "west", crowd[-1:])
    assert await online_after(4) == 10_000
    assert await online_after(1) == 10_000  # Nobody waits for the count that this begins.
    assert await online_after(1) == 10_001
    assert await online_after(60) == 0  # An overdue count is not shown.


async def _rows(system):
    return await system.databases["matchmaking"].read(
        lambda transaction: transaction.execute(attendance.select()).all()
    )


async def _stored(system):
    return [row.account_id for row in await _rows(system)]
