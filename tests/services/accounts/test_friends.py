import asyncio
from random import Random

import orjson
from sqlalchemy import select

from pisti_accounts import schema
from pisti_accounts.identity.rules.usernames import as_nickname, looks_like_nickname
from pisti_contracts.friends_pb2 import FriendshipChanged
from pisti_gateway import app as gateway
from pisti_moderation.nicknames import nickname
from tests.services.accounts.staking import DAY, accounts_faults, published
from tests.services.matchmaking.scenes import befriend, block
from tests.support.players import PASSWORD, registration

REQUESTS = "/v1/friends/requests"
NOBODY = {"friends": [], "incoming": [], "outgoing": []}


async def named(system, *names):
    return [await system.sign_up(username=name) for name in names]


async def names(person, part):
    return [one["name"] for one in (await person.get("/v1/friends"))[part]]


async def ask(person, name):
    return (await person.post(REQUESTS, username=name))["request_id"]


async def presence(person):
    (friend,) = (await person.get("/v1/friends"))["friends"]
    return friend["presence"]


async def test_a_request_is_accepted_and_either_friend_can_end_it(system_on_either):
    irem, cem = await named(system_on_either, "İrem", "Cem")
    request_id = await ask(cem, " irem ")
    assert await ask(cem, "İREM") == request_id
    assert (await names(cem, "outgoing"), await names(irem, "incoming")) == (["İrem"], ["Cem"])

    accepted = await irem.post(f"{REQUESTS}/{request_id}/accept")
    assert await irem.post(f"{REQUESTS}/{request_id}/accept") == accepted
    now_ms = system_on_either.clock.now_ms()
    friend = {"name": "İrem", "level": 1, "frame": "plain", "presence": "online"}
    assert await cem.get("/v1/friends") == NOBODY | {
        "friends": [accepted | friend | {"since_ms": now_ms, "avatar": None, "table_id": None}]
    }

    await cem.delete(f"/v1/friends/{accepted['friend_id']}")
    assert [await one.get("/v1/friends") for one in (irem, cem)] == [NOBODY, NOBODY]


async def test_only_the_one_asked_can_accept_and_no_stranger_can_meddle(system_on_either):
    irem, cem, stranger = await named(system_on_either, "İrem", "Cem", "Naz")
    request_id = await ask(cem, "İrem")
    for person, one in ((cem, request_id), (stranger, request_id), (irem, "%00")):
        assert await person.refused(f"{REQUESTS}/{one}/accept") == (404, "friend_request_not_found")
    assert (await stranger.call("DELETE", f"{REQUESTS}/{request_id}")).status == 404

    friend_id = await befriend(cem, irem)
    assert (await stranger.call("DELETE", f"/v1/friends/{friend_id}")).status == 404
    assert await names(irem, "friends") == ["Cem"]


async def test_two_who_ask_each_other_at_once_are_friends_once(system_on_either):
    irem, cem = await named(system_on_either, "İrem", "Cem")
    await asyncio.gather(*(ask(*both) for both in [(irem, "Cem"), (cem, "İrem")] * 3))

    listed = await irem.get("/v1/friends")
    assert [len(part) for part in listed.values()] == [1, 0, 0]
    assert len(await published(system_on_either, FriendshipChanged)) == 1


async def test_a_decline_is_not_told_and_asking_again_does_not_pester(system):
    irem, cem = await named(system, "İrem", "Cem")
    request_id = await ask(cem, "İrem")
    before = await cem.get("/v1/friends")
    await irem.delete(f"{REQUESTS}/{request_id}")
    assert await cem.get("/v1/friends") == before

    await cem.delete(f"{REQUESTS}/{request_id}")
    assert await cem.get("/v1/friends") == NOBODY
    await ask(cem, "İrem")
    assert (await names(cem, "outgoing"), await names(irem, "incoming")) == (["İrem"], [])

    assert (await irem.post(REQUESTS, username="Cem"))["friend_id"]


async def test_a_withdrawn_or_lapsed_request_cannot_be_accepted(system):
    irem, cem, naz = await named(system, "İrem", "Cem", "Naz")
    withdrawn, lapsed = await ask(cem, "İrem"), await ask(naz, "İrem")
    await cem.delete(f"{REQUESTS}/{withdrawn}")
    await system.jump(30 * DAY - 1)
    assert await names(irem, "incoming") == ["Naz"]
    await system.jump(1)
    for request_id in (withdrawn, lapsed):
        assert (await irem.refused(f"{REQUESTS}/{request_id}/accept"))[0] == 404


async def test_a_request_that_names_nobody_is_refused_with_the_cause(system):
    player, _ = await system.table()
    practising = await (await system.guest()).practice()
    for body, refusal in [
        ({"username": "kimse34"}, (404, "player_not_found")),
        ({"username": "a b"}, (422, "invalid_username")),
        ({}, (422, "invalid_request")),
        ({"username": "kimse", "seat": 1}, (422, "invalid_request")),
        ({"table_id": player.table_id, "seat": 0}, (422, "own_account")),
        ({"table_id": player.table_id, "seat": 2}, (422, "invalid_request")),
        ({"table_id": practising.table_id, "seat": 0}, (404, "table_not_found")),
    ]:
        assert await player.refused(REQUESTS, **body) == refusal
    marked = await practising.refused(REQUESTS, table_id=practising.table_id, seat=1)
    assert marked == (422, "invalid_request")


async def test_no_answer_tells_a_bots_seat_from_a_persons(system):
    player, other = await system.guest(), await system.guest()
    for person in (player, other):
        await person.queue(4)
    await system.advance(7)
    table_id, state = await player.seated_at(), await player.state()
    seats = {n: seat["name"] for n, seat in enumerate(state["seats"]) if n != state["seat"]}

    for seat, name in seats.items():
        by_seat = await player.post(REQUESTS, table_id=table_id, seat=seat)
        assert (by_seat["name"], by_seat["friend_id"]) == (name, None)
        assert await player.post(REQUESTS, username=name.upper()) == by_seat
        twin = registration(username=name.replace("i", "1"))
        assert await system.visitor().refused("/v1/accounts", **twin) == (409, "username_taken")

    assert sorted(await names(player, "outgoing")) == sorted(seats.values())
    assert len(await names(other, "incoming")) == 1


async def test_a_block_withdraws_the_request_to_a_bots_seat_as_to_a_persons(system):
    player, other = await system.guest(), await system.guest()
    for person in (player, other):
        await person.queue(4)
    await system.advance(7)
    table_id, state = await player.seated_at(), await player.state()
    seats = {n: seat["name"] for n, seat in enumerate(state["seats"]) if n != state["seat"]}
    for seat in seats:
        await player.post(REQUESTS, table_id=table_id, seat=seat)

    for seat in list(seats):
        assert (await player.call("PUT", f"blocks/{seat}")).status < 300
        await system.settle()
        del seats[seat]
        assert sorted(await names(player, "outgoing")) == sorted(seats.values())


def test_every_nickname_is_known_for_one():
    for name in (nickname(Random(seed)) for seed in range(500)):
        assert as_nickname(name.upper()) == name
        assert looks_like_nickname(name)
    for name in ("Ahmet34", "DemliÇay", "DemliÇay7", "DemliÇay01", "DemliÇay12345"):
        assert (as_nickname(name), looks_like_nickname(name)) == (None, False)


async def test_a_guest_may_keep_their_nickname_and_their_friends(system):
    guest, friend = await system.guest(), await system.guest()
    await befriend(guest, friend)
    name = (await guest.get("/v1/me"))["username"]
    await guest.post("/v1/me/upgrade", **registration(username=name))
    assert await names(friend, "friends") == [name]


async def test_the_limits_hold_also_in_a_race(either_url, start_system):
    system = await start_system(postgres_url=either_url, max_friends=1, max_friend_requests=3)
    irem, *others = await named(system, "İrem", "Cem", "Naz", "Ece", "Ata")
    asked = [await ask(irem, name) for name in ("Cem", "Naz", "Ece")]
    assert await irem.refused(REQUESTS, username="Ata") == (409, "too_many_friend_requests")

    answers = await asyncio.gather(
        *(
            other.refused(f"{REQUESTS}/{one}/accept")
            for other, one in zip(others, asked, strict=False)
        )
    )

    assert sorted(answers) == [(200, None), *[(409, "friend_list_full")] * 2]
    assert await irem.refused(REQUESTS, username="Ata") == (409, "too_many_friends")


async def test_presence_follows_a_friend_to_a_table_away_and_back(system):
    watcher, friend = await named(system, "İrem", "Cem")
    await befriend(watcher, friend)
    await friend.practice()
    assert await presence(watcher) == "at_table"
    await friend.post("leave")
    await system.jump(149)
    assert await presence(watcher) == "online"
    await system.jump(1)
    assert await presence(watcher) == "offline"

    await friend.get("/v1/invitations")
    await system.jump(5)
    await system.restart()
    assert await presence(watcher) == "online"
    await friend.delete("/v1/sessions/current")
    assert await presence(watcher) == "offline"


async def test_a_socket_at_one_gateway_keeps_a_friend_present_at_another(start_system):
    system = await start_system(turn_seconds=3600)
    watcher, friend = await named(system, "İrem", "Cem")
    await befriend(watcher, friend)
    stream = await (await friend.practice()).connect()
    await gateway.start(system.runtime)
    system.url = system.runtime.url

    for _ in range(5):
        await system.jump(60)
    assert await presence(watcher) == "at_table"
    await stream.close()


async def test_the_list_answers_while_chat_and_matchmaking_are_down(system):
    irem, cem, naz = await named(system, "İrem", "Cem", "Naz")
    await befriend(irem, cem)
    await ask(naz, "İrem")
    for service in ("chat", "matchmaking"):
        system.databases[service].is_down = True
    assert await presence(irem) == "online"


async def test_a_block_ends_the_friendship_and_hides_requests(system):
    irem, cem = await named(system, "İrem", "Cem")
    await befriend(irem, cem)
    await block(irem, cem)
    await ask(cem, "İrem")
    assert await irem.get("/v1/friends") == NOBODY
    assert (await names(cem, "friends"), await names(cem, "outgoing")) == ([], ["İrem"])


async def test_friends_are_exported_by_name_and_deletion_leaves_no_trace(system_on_either):
    system = system_on_either
    irem, cem, naz, ece = await named(system, "İrem", "Cem", "Naz", "Ece")
    await befriend(irem, cem)
    await ask(irem, "Naz")
    await ask(ece, "İrem")
    document = await irem.get("/v1/me/export")
    assert [part[0]["name"] for part in document["friends"].values()] == ["Cem", "Ece", "Naz"]
    assert cem.account_id.encode() not in orjson.dumps(document)

    await irem.post("/v1/me/deletion", password=PASSWORD)

    assert [await one.get("/v1/friends") for one in (cem, naz, ece)] == [NOBODY] * 3
    rows = select(schema.friendships.c.other_id).union(select(schema.friend_requests.c.other_id))
    assert await system.databases["accounts"].read(lambda t: t.execute(rows).all()) == []
    assert await accounts_faults(system) == []


async def test_a_one_sided_friendship_is_reported(system):
    irem, cem = await named(system, "İrem", "Cem")
    await befriend(irem, cem)
    damage = schema.friendships.delete().filter_by(account_id=cem.account_id)
    await system.databases["accounts"].write(lambda transaction: transaction.execute(damage))
    (fault,) = await accounts_faults(system)
    assert "not the other way round" in fault
