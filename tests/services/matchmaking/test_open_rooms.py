"""The lobby lists a room while its host has opened it to all, and it can be joined."""

from pisti_matchmaking.schema import turned_away
from tests.services.integrity import office
from tests.services.matchmaking.scenes import befriend, block, guests, members, note_presence
from tests.support.players import PASSWORD, registration


async def open_room(host, players=2):
    await host.site.advance(0.001)
    return (await host.post("/v1/rooms", players=players, open_to_all=True))["code"]


async def set_listing(player, code, *, open_to_all):
    return await player.call("PUT", f"/v1/rooms/{code}/listing", {"open_to_all": open_to_all})


async def listed(viewer):
    await viewer.site.advance(1)
    return [room["code"] for room in (await viewer.get("/v1/lobby/rooms"))["rooms"]]


async def test_only_its_host_opens_a_room_to_all_and_closes_it_again(system_on_either):
    host, member, viewer = await guests(system := system_on_either, 3)
    code = (await host.post("/v1/rooms", players=4, rules="cafe", target=151))["code"]
    await member.post(f"/v1/rooms/{code}/join")
    assert (await set_listing(member, code, open_to_all=True)).refusal == (403, "not_host")
    assert await listed(viewer) == []

    assert (await set_listing(host, code.lower(), open_to_all=True)).body["open_to_all"]

    assert await listed(viewer) == [code]
    (room,) = (await viewer.get("/v1/lobby/rooms"))["rooms"]
    name = (await host.get("/v1/me"))["username"]
    terms = {"players": 4, "rules": "cafe", "target": 151, "seats_taken": 2, "host_name": name}
    assert room.items() >= terms.items()
    assert host.account_id not in str(room)
    assert (await member.get(f"/v1/rooms/{code}"))["open_to_all"]
    assert (await system.visitor().call("GET", "/v1/lobby/rooms")).status == 401

    await set_listing(host, code, open_to_all=False)
    assert await listed(viewer) == []


async def test_a_room_is_listed_only_while_a_tap_would_lead_to_a_match(system):
    host, other, viewer = await guests(system, 3)
    admin, code = await office.first_admin(system), await open_room(host)

    await other.post(f"/v1/rooms/{code}/join")
    assert await listed(viewer) == []
    await other.post(f"/v1/rooms/{code}/leave")
    assert await listed(viewer) == [code]

    await note_presence(system, gone=[host])
    assert await listed(viewer) == []
    await note_presence(system, [host])
    assert await listed(viewer) == [code]

    await admin.call("PUT", "/v1/staff/maintenance", {})
    assert await listed(viewer) == []
    await admin.delete("/v1/staff/maintenance")
    assert await listed(viewer) == [code]

    await host.post(f"/v1/rooms/{code}/start", bots="easy")
    assert await listed(viewer) == []
    assert (await viewer.get("/v1/lobby"))["open_rooms"] == 0
    assert (await set_listing(host, code, open_to_all=True)).refusal == (409, "room_started")


async def test_a_block_either_way_hides_a_room_from_that_player_only(system):
    host, member, blocker, blocked, viewer = await guests(system, 5)
    await block(blocker, member)
    await block(member, blocked)
    code = await open_room(host, 4)
    assert await listed(blocker) == await listed(blocked) == [code]

    await member.post(f"/v1/rooms/{code}/join")

    assert await listed(blocker) == await listed(blocked) == []
    assert await listed(viewer) == [code]
    await blocker.post(f"/v1/rooms/{code}/join")
    assert await listed(member) == [code], "a member must not learn of a block"


async def test_rooms_come_newest_first_a_page_at_a_time(system):
    *hosts, viewer = await guests(system, 4)
    codes = [await open_room(host) for host in hosts]
    await set_listing(hosts[0], codes[0], open_to_all=True)

    first = await viewer.get("/v1/lobby/rooms?limit=2")
    second = await viewer.get(f"/v1/lobby/rooms?limit=2&cursor={first['next']}")

    assert [room["code"] for room in first["rooms"] + second["rooms"]] == codes[::-1]
    assert second["next"] is None
    assert (await viewer.call("GET", "/v1/lobby/rooms?cursor=x")).status == 422


async def test_one_whom_the_host_sends_away_stays_out_until_the_host_invites_them(system):
    host, pest = await members(system, 2)
    friend_id, code = await befriend(host, pest), await open_room(host)
    room = f"/v1/rooms/{code}"
    await pest.post(f"{room}/join")
    assert await host.refused(f"{room}/free-seat", seat=0) == (409, "not_away")

    await host.post(f"{room}/free-seat", seat=1)

    assert await pest.refused(f"{room}/join") == (404, "room_not_found")
    assert await listed(pest) == []
    assert (await pest.get("/v1/me/notices"))["notices"][0]["reason"] == "removed"
    await host.post(f"{room}/invitations", friend_id=friend_id)
    await pest.post(f"{room}/join")

    await host.post(f"{room}/free-seat", seat=1)
    await pest.post("/v1/me/deletion", password=PASSWORD)
    await system.settle()
    kept = system.databases["matchmaking"].read(lambda it: it.execute(turned_away.select()).all())
    assert await kept == []


async def test_a_guest_who_is_kept_apart_is_shown_no_room_until_they_are_a_member(start_system):
    system = await start_system(full_account_needed=True)
    host, guest = await system.sign_up(), await system.guest()
    line = await guest.open_line()
    assert (await line.watch("open_rooms"))["code"] == "guest_account"

    code = await open_room(host)
    await system.advance(3)
    await line.drain()

    assert line.latest("open_rooms") is None
    assert (await guest.call("GET", "/v1/lobby/rooms")).refusal == (403, "guest_account")
    await guest.post("/v1/me/upgrade", **registration())
    assert (await line.value("open_rooms"))["rooms"][0]["code"] == code
