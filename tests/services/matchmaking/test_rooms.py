from urllib.parse import quote

import pytest

from pisti_matchmaking.rooms.rules import read_code
from tests.services.matchmaking.scenes import formed, tables_of, whereabouts


@pytest.mark.parametrize("typed", ["k7m2qx", " K7M 2QX\n", "k7m-2qx", "K7M–2QX.", "Ｋ７Ｍ２ＱＸ"])
def test_a_code_is_read_as_people_type_it(typed):
    assert read_code(typed) == "K7M2QX"


async def test_a_friend_joins_by_a_typed_code_and_the_host_starts(system):
    code, (host,) = await system.room(people=1, rules="cafe", target=151)
    friend = await system.guest()

    room = await friend.post(f"/v1/rooms/{quote(f'{code[:3]} {code[3:]}'.lower())}/join")
    table_id = (await host.post(f"/v1/rooms/{code}/start"))["table_id"]

    assert (room["code"], room["path"], room["seat"]) == (code, f"/r/{code}", 1)
    assert (await friend.get(f"/v1/rooms/{code}"))["table_id"] == table_id
    assert await tables_of([host, friend]) == [table_id] * 2
    state = await friend.state()
    assert (state["mode"], state["rules"], state["target"]) == ("private", "cafe", 151)
    stranger = await system.guest()
    assert (await stranger.get(f"/v1/rooms/{code}"))["table_id"] is None
    assert await stranger.refused(f"/v1/rooms/{code}/join") == (409, "room_started")


async def test_a_code_of_no_room_is_not_found(system):
    player = await system.guest()
    for code in ("ZZZZZZ", "0", "%00", "x" * 500):
        assert await player.refused(f"/v1/rooms/{code}/join") == (404, "room_not_found")


async def test_members_pick_free_seats_and_only_the_host_swaps_and_starts(system):
    code, (host, friend) = await system.room(4, people=2)
    room = f"/v1/rooms/{code}"

    assert await friend.refused(f"{room}/join", seat=0) == (409, "seat_taken")
    assert await friend.refused(f"{room}/join", seat=4) == (422, "invalid_request")
    assert (await friend.post(f"{room}/join", seat=2))["seat"] == 2
    assert await friend.refused(f"{room}/swap", seats=[0, 2]) == (403, "not_host")
    assert await friend.refused(f"{room}/start", bots="easy") == (403, "not_host")
    assert (await host.post(f"{room}/swap", seats=[0, 2]))["host_seat"] == 2
    assert await host.refused(f"{room}/start") == (409, "room_not_full")
    await host.post(f"{room}/start", bots="hard")

    (spec,) = await formed(system)
    assert [seat.account_id for seat in spec.seats] == [friend.account_id, "", host.account_id, ""]
    assert spec.bot_level == "hard"


async def test_under_cafe_the_host_cannot_ask_for_bots(system):
    code, (host,) = await system.room(people=1, rules="cafe")

    assert await host.refused(f"/v1/rooms/{code}/start", bots="easy") == (422, "bots_not_allowed")


async def test_a_full_room_takes_nobody_else_and_joining_twice_changes_nothing(system):
    code, (_, friend) = await system.room()

    assert await (await system.guest()).refused(f"/v1/rooms/{code}/join") == (409, "room_full")
    assert (await friend.post(f"/v1/rooms/{code}/join"))["seat"] == 1


async def test_the_room_passes_to_the_next_member_and_closes_when_empty(system):
    code, (host, friend) = await system.room()
    room = f"/v1/rooms/{code}"

    await host.post(f"{room}/leave")
    assert (await friend.get(room))["host_seat"] == 1
    assert await host.refused(f"{room}/leave") == (409, "not_in_room")
    await friend.post(f"{room}/leave")

    assert (await friend.call("GET", room)).refusal == (404, "room_not_found")


async def test_a_place_in_a_room_lapses_unless_it_is_polled(system):
    code, (host, friend) = await system.room()

    await system.jump(1000)
    await friend.get(f"/v1/rooms/{code}")
    await system.jump(1000)

    assert (await whereabouts(host))["room_code"] is None
    assert (await friend.get(f"/v1/rooms/{code}"))["host_seat"] == 1


async def test_a_room_whose_table_does_not_open_stays_as_it_was(start_system):
    system = await start_system(max_tables=0)
    code, (host, friend) = await system.room()
    before = await friend.get(f"/v1/rooms/{code}")

    assert await host.refused(f"/v1/rooms/{code}/start") == (503, "unavailable")

    assert await friend.get(f"/v1/rooms/{code}") == before
    await system.restart(max_tables=1)
    assert (await host.post(f"/v1/rooms/{code}/start"))["table_id"] == await friend.seated_at()
