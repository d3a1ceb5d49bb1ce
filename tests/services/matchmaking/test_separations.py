"""Blocked players are kept apart in every queue, and friends in the lounges."""

import pytest

from pisti_matchmaking import schema
from pisti_matchmaking.rebuild import PROJECTIONS
from tests.services.matchmaking.scenes import (
    SELF_PLAYING,
    befriend,
    block,
    chips,
    finish,
    inspection,
    members,
    our_faults,
    queue_all,
    rematch_off,
    tables_of,
)
from tests.support.players import PASSWORD

WEEK = 7 * 24 * 3600
KAHVEHANE = {"lounge": "kahvehane"}


@pytest.mark.parametrize("where", [{}, KAHVEHANE])
async def test_a_block_keeps_two_apart_and_a_third_meets_the_first(system_on_either, where):
    system = system_on_either
    blocked, blocker, third = people = await members(system, 3)
    await block(blocker, blocked)

    assert await queue_all(system, [blocked, blocker], rules="cafe", **where) == [None, None]
    await system.advance(6)
    await queue_all(system, [third], rules="cafe", **where)
    await system.advance(0.5)

    table_id, none, same = await tables_of(people)
    assert table_id
    assert (none, same) == (None, table_id)
    assert await our_faults(system) == []


async def test_two_who_have_blocked_each_other_meet_once_both_blocks_end(system):
    one, other = people = await members(system, 2)
    await block(one, other)
    await block(other, one)
    await queue_all(system, people, rules="cafe")

    for person in people:
        assert await tables_of(people) == [None, None]
        (made,) = (await person.get("/v1/blocks"))["blocks"]
        await person.delete(f"/v1/blocks/{made['block_id']}")
        await system.advance(1)

    assert all(await tables_of(people))


@pytest.mark.parametrize("players", [2, 4])
async def test_friends_in_a_lounge_each_get_a_table_with_bots(system, players):
    people = await members(system, 2)
    await befriend(*people)
    await queue_all(system, people, players, **KAHVEHANE)
    await system.advance(7)

    assert len(set(await tables_of(people)) - {None}) == 2


async def test_the_lounges_say_that_friends_are_kept_apart(system):
    lounges = await (await system.guest()).get("/v1/lounges")
    assert (lounges["friends_kept_apart"], lounges["former_friend_hours"]) == (True, 168)


async def test_a_club_can_let_friends_share_a_lounge_table_but_not_the_blocked(start_system):
    system = await start_system(keep_friends_apart="off")
    friends, foes = await members(system, 2), await members(system, 2)
    assert not (await friends[0].get("/v1/lounges"))["friends_kept_apart"]
    await befriend(*friends)
    await block(*foes)

    await queue_all(system, friends, **KAHVEHANE)
    await queue_all(system, foes, rules="cafe", **KAHVEHANE)
    await system.advance(9)

    first, second = await tables_of(friends)
    assert first == second is not None
    assert await tables_of(foes) == [None, None]


async def test_friends_meet_in_quick_play(system):
    people = await members(system, 2)
    await befriend(*people)
    first, second = await queue_all(system, people)
    assert first == second is not None


async def test_former_friends_stay_apart_for_a_week(system):
    people = await members(system, 2)
    await people[0].delete(f"/v1/friends/{await befriend(*people)}")
    await system.jump(WEEK - 10)
    await queue_all(system, people, rules="cafe", **KAHVEHANE)
    await system.advance(9)
    assert await tables_of(people) == [None, None]

    await system.advance(2)
    assert all(await tables_of(people))


async def test_a_friendship_made_while_the_stakes_are_held_calls_the_table_off(system, lag):
    people = await members(system, 2)
    lag.start("matchmaking", "wallet")
    await queue_all(system, people, rules="cafe", **KAHVEHANE)
    await befriend(*people)
    lag.end("matchmaking", "wallet")
    await system.advance(3)

    assert await tables_of(people) == [None, None]
    assert [await chips(person) for person in people] == [(10_000, 0)] * 2
    assert all([(await person.get("/v1/queue"))["ticket"] for person in people])


async def test_a_lounge_rematch_is_no_way_round(start_system):
    system = await start_system(**SELF_PLAYING)
    one, other = people = await members(system, 2)
    await queue_all(system, people, **KAHVEHANE)
    await finish(system, people)
    assert (await one.post("rematch"))["available"]

    friend_id = await befriend(one, other)
    assert await other.refused("rematch") == (409, "rematch_unavailable")
    await other.delete(f"/v1/friends/{friend_id}")
    await system.settle()
    assert await other.refused("rematch") == (409, "rematch_unavailable")


async def test_lost_and_made_up_separations_are_reported_and_a_rebuild_mends_them(system):
    one, friend, former, blocked, deleted = await members(system, 5)
    await befriend(one, friend)
    await one.delete(f"/v1/friends/{await befriend(one, former)}")
    await block(one, blocked)
    await befriend(one, deleted)
    await deleted.post("/v1/me/deletion", password=PASSWORD)
    await system.settle()
    assert await our_faults(system) == []

    def damage(transaction):
        transaction.execute(schema.separations.delete())
        made_up = (friend.account_id, former.account_id, "block", None)
        transaction.insert_rows(schema.separations, [made_up])

    await system.databases["matchmaking"].write(damage)
    assert len(await our_faults(system)) == 4

    await PROJECTIONS["separations"](inspection(system), lambda done, total: None)
    assert await our_faults(system) == []
    assert await queue_all(system, [one, former], **KAHVEHANE) == [None, None]


async def test_a_block_made_while_the_stakes_are_held_calls_the_table_off(system, lag):
    one, other = people = await members(system, 2)
    lag.start("matchmaking", "chat")
    await block(one, other)
    lag.start("matchmaking", "wallet")
    await queue_all(system, people, rules="cafe", **KAHVEHANE)

    for source in ("chat", "wallet"):
        lag.end("matchmaking", source)
        await system.advance(2)

    assert await tables_of(people) == [None, None]
    assert [await chips(person) for person in people] == [(10_000, 0)] * 2


async def test_to_a_blocked_player_the_blockers_room_is_like_one_that_does_not_exist(system):
    blocker, blocked, friend = await members(system, 3)
    await block(blocker, blocked)
    friend_id = await befriend(friend, blocked)
    code = (await friend.post("/v1/rooms", players=4))["code"]
    await friend.post(f"/v1/rooms/{code}/invitations", friend_id=friend_id)
    await blocker.post(f"/v1/rooms/{code}/join")

    async def answers(code):
        body = {"seats": [0, 1], "bots": "easy", "friend_id": friend_id}
        calls = [("GET", "", None)]
        calls += [
            ("POST", end, body) for end in ("/join", "/leave", "/swap", "/start", "/invitations")
        ]
        return [
            (await blocked.call(how, f"/v1/rooms/{code}{end}", sent))[:2]
            for how, end, sent in calls
        ]

    unknown = await answers("222222")
    assert {body["code"] for _, body in unknown} == {"room_not_found"}
    assert await answers(code) == unknown
    assert (await blocked.get("/v1/invitations"))["invitations"] == []
    await friend.post(f"/v1/rooms/{code}/start", bots="easy")
    assert await answers(code) == unknown


@pytest.mark.parametrize("first_step", ["look", "accept"])
@pytest.mark.parametrize("people", [1, 2])
async def test_a_block_ends_the_rematch_alike_for_a_bot_and_a_person(
    start_system, people, first_step
):
    system = await start_system(**SELF_PLAYING)
    blocker, *_ = players = await members(system, people)
    await queue_all(system, players)
    await system.advance(7 if people == 1 else 0)
    await tables_of(players)
    await finish(system, players)

    await blocker.call("PUT", f"blocks/{1 - (await blocker.state())['seat']}")
    await system.settle()

    if first_step == "accept":
        assert await blocker.refused("rematch") == (409, "rematch_unavailable")
    for player in players:
        assert await player.get("rematch") == rematch_off("declined")


async def test_no_invitation_passes_a_block_even_while_the_friendship_stands(system, lag):
    host, friend = await members(system, 2)
    friend_id = await befriend(host, friend)
    lag.start("accounts", "chat")
    await block(host, friend)

    code = (await host.post("/v1/rooms", players=2))["code"]
    await host.post(f"/v1/rooms/{code}/invitations", friend_id=friend_id)
    (made,) = (await host.get("/v1/blocks"))["blocks"]
    await host.delete(f"/v1/blocks/{made['block_id']}")
    await system.settle()

    assert (await friend.get("/v1/invitations"))["invitations"] == []
