from urllib.parse import quote

import pytest

from pisti_contracts.matchmaking_pb2 import WhereaboutsChanged
from pisti_matchmaking.rooms.rules import read_code
from tests.services.matchmaking.scenes import (
    SELF_PLAYING,
    finish,
    formed,
    note_presence,
    published,
    tables_of,
    whereabouts,
)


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
    assert (await whereabouts(friend))["mode"] == "private"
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


async def test_the_host_frees_only_the_seat_of_a_member_who_is_away(system):
    code, (host, friend) = await system.room()
    free = f"/v1/rooms/{code}/free-seat"
    assert await host.refused(free, seat=1) == (409, "not_away")
    await note_presence(system, gone=[host, friend])
    assert await host.refused(free, seat=0) == (409, "not_away")
    assert await host.refused(free, seat=2) == (422, "invalid_request")
    assert await (await system.guest()).refused(free, seat=1) == (403, "not_host")

    for _ in range(2):
        assert (await host.post(free, seat=1))["seats"][1] is None

    (told,) = [one for one in await published(system, WhereaboutsChanged) if one.lost]
    assert (told.account_id, told.lost, told.reason) == (friend.account_id, "room", "removed")


async def test_a_member_takes_over_only_from_a_host_who_is_away(system):
    code, (host, friend) = await system.room()
    take_over = f"/v1/rooms/{code}/take-over"
    assert await friend.refused(take_over) == (409, "not_away")
    await note_presence(system, gone=[host])
    assert await (await system.guest()).refused(take_over) == (409, "not_in_room")

    room = await friend.post(take_over)

    assert (room["host_seat"], room["seats"][0]["away"]) == (1, True)
    assert await friend.post(take_over) == room


async def test_a_room_passes_to_a_member_who_is_there_before_one_who_is_away(system):
    code, (host, gone, here) = await system.room(4, people=3)
    await system.jump(1)
    await here.post(f"/v1/rooms/{code}/leave")
    await here.post(f"/v1/rooms/{code}/join")
    await note_presence(system, gone=[gone])

    await host.post(f"/v1/rooms/{code}/leave")

    assert (await here.get(f"/v1/rooms/{code}"))["host_seat"] == 2


async def test_a_repeated_leave_takes_nothing_from_a_player_who_has_gone_on(system):
    code, (_, friend) = await system.room()
    await friend.post(f"/v1/rooms/{code}/leave")
    other_code = (await friend.post("/v1/rooms", players=2))["code"]

    assert await friend.refused(f"/v1/rooms/{code}/leave") == (409, "not_in_room")
    assert (await whereabouts(friend))["room_code"] == other_code


async def test_a_rooms_link_leads_to_its_latest_rematch(start_system):
    system = await start_system(**SELF_PLAYING)
    code, people = await system.room()
    await people[0].post(f"/v1/rooms/{code}/start")

    for _ in range(2):
        await tables_of(people)
        await finish(system, people)
        table_id = [await person.post("rematch") for person in people][-1]["table_id"]

        assert (await people[0].get(f"/v1/rooms/{code}"))["table_id"] == table_id


async def test_a_visitor_with_no_account_learns_only_whether_a_room_can_be_joined(system):
    code, (host,) = await system.room(people=1, target=151)
    visitor, preview = system.visitor(), f"/v1/rooms/{code}/preview"
    terms = {"players": 2, "rules": "classic", "target": 151}

    assert await visitor.get(preview) == terms | {"status": "open"}
    await (await system.guest()).post(f"/v1/rooms/{code}/join")
    assert await visitor.get(preview) == terms | {"status": "full"}
    await host.post(f"/v1/rooms/{code}/start")
    assert await visitor.get(preview) == terms | {"status": "started"}


async def test_a_visitor_cannot_go_on_guessing_codes(start_system):
    visitor = (await start_system(rate_limits=True)).visitor()

    answers = [await visitor.call("GET", "/v1/rooms/ZZZZZZ/preview") for _ in range(31)]

    assert {one.refusal for one in answers[:30]} == {(404, "room_not_found")}
    assert answers[30].refusal == (429, "rate_limited")
