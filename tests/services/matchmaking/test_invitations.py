import pytest

from pisti_contracts.matchmaking_pb2 import InvitationSent
from tests.services.matchmaking.scenes import ban, befriend, published


async def invited_to(person):
    return [one["code"] for one in (await person.get("/v1/invitations"))["invitations"]]


async def invitation(system):
    host, friend = await system.sign_up(username="İrem"), await system.guest()
    friend_id = await befriend(host, friend)
    code = (await host.post("/v1/rooms", players=2, rules="cafe", target=151))["code"]
    for _ in range(2):
        await host.post(f"/v1/rooms/{code.lower()}/invitations", friend_id=friend_id)
    return code, host, friend, friend_id


async def test_a_friend_sees_an_invitation_until_they_take_it_up(system_on_either):
    code, host, friend, _ = await invitation(system_on_either)

    (shown,) = (await friend.get("/v1/invitations"))["invitations"]
    assert shown == {
        "code": code,
        "path": f"/r/{code}",
        "name": "İrem",
        "players": 2,
        "rules": "cafe",
        "target": 151,
        "at_ms": system_on_either.clock.now_ms(),
    }
    assert (await friend.get("/v1/me/export"))["invitations"] == [shown]
    assert await invited_to(host) == []

    await friend.post(f"/v1/rooms/{code}/join")
    await friend.post(f"/v1/rooms/{code}/leave")
    assert await invited_to(friend) == []


@pytest.mark.parametrize("event", ["dismissed", "sender left", "room filled", "unfriended"])
async def test_an_invitation_goes_when_it_is_of_no_use(system, event):
    code, host, friend, friend_id = await invitation(system)
    if event == "dismissed":
        await friend.delete(f"/v1/invitations/{code}")
    elif event == "unfriended":
        await friend.delete(f"/v1/friends/{friend_id}")
    else:
        await (await system.guest()).post(f"/v1/rooms/{code}/join")
    if event == "sender left":
        await host.post(f"/v1/rooms/{code}/leave")
    await system.settle()

    assert await invited_to(friend) == []


async def test_only_a_member_invites_and_only_their_own_friend(system_on_either):
    code, host, friend, friend_id = await invitation(system_on_either)
    path, stranger = f"/v1/rooms/{code}/invitations", await system_on_either.guest()

    assert await friend.refused(path, friend_id=friend_id) == (409, "not_in_room")
    assert await stranger.refused(path, friend_id=friend_id) == (404, "friend_not_found")
    for wrong in (stranger.account_id, "\0"):
        assert await host.refused(path, friend_id=wrong) == (404, "friend_not_found")
    await stranger.post(f"/v1/rooms/{code}/join")
    assert await host.refused(path, friend_id=friend_id) == (409, "room_full")


async def sent(host, code):
    return [one["status"] for one in (await host.get(f"/v1/rooms/{code}"))["invitations"]]


async def test_a_dismissal_shows_to_the_sender_who_can_invite_again(system_on_either):
    code, host, friend, friend_id = await invitation(system_on_either)
    assert await sent(host, code) == ["waiting"]

    await friend.delete(f"/v1/invitations/{code}")
    assert (await sent(host, code), await sent(friend, code)) == (["dismissed"], [])
    (exported,) = (await host.get("/v1/me/export"))["sent_invitations"]
    assert (exported["friend_id"], exported["status"]) == (friend_id, "dismissed")

    await host.post(f"/v1/rooms/{code}/invitations", friend_id=friend_id)
    assert (await sent(host, code), await invited_to(friend)) == (["waiting"], [code])


async def test_a_friend_is_asked_three_times_and_then_left_alone_even_from_a_new_room(system):
    code, host, friend, friend_id = await invitation(system)
    for _ in range(3):
        await host.post(f"/v1/rooms/{code}/invitations", friend_id=friend_id)
    assert len(await published(system, InvitationSent)) == 3
    await friend.delete(f"/v1/invitations/{code}")
    await host.post(f"/v1/rooms/{code}/leave")
    path = f"/v1/rooms/{(await host.post('/v1/rooms', players=2))['code']}/invitations"

    assert await host.refused(path, friend_id=friend_id) == (429, "too_many_invitations")
    await system.jump(600)
    await host.post(path, friend_id=friend_id)
    assert len(await invited_to(friend)) == 1


async def test_a_friend_who_comes_can_be_invited_any_number_of_times(system):
    code, host, friend, friend_id = await invitation(system)

    for _ in range(4):
        await friend.post(f"/v1/rooms/{code}/join")
        await friend.post(f"/v1/rooms/{code}/leave")
        await host.post(f"/v1/rooms/{code}/invitations", friend_id=friend_id)

    assert await invited_to(friend) == [code]


async def test_an_invitation_that_does_not_arrive_looks_like_any_other(system):
    code, host, friend, friend_id = await invitation(system)

    await ban(friend)
    assert await sent(host, code) == ["waiting"]
    await host.post(f"/v1/rooms/{code}/invitations", friend_id=friend_id)

    assert await sent(host, code) == ["waiting"]
    assert len(await published(system, InvitationSent)) == 2
