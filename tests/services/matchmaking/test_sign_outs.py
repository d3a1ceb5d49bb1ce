"""The end of a session withdraws what that session asked for, however late it is heard."""

import pytest

from pisti_contracts import matchmaking_pb2 as pb
from pisti_contracts.accounts_pb2 import SessionEnded
from pisti_contracts.interfaces import MatchmakingService
from tests.services.matchmaking.scenes import (
    SELF_PLAYING,
    another_session,
    befriend,
    chips,
    finish,
    formed,
    members,
    publish,
    queue_all,
    sign_out,
    whereabouts,
)

KAHVEHANE = {"rules": "cafe", "lounge": "kahvehane"}


@pytest.mark.parametrize("is_heard", [True, False])
async def test_whoever_accepts_a_rematch_and_signs_out_is_not_staked(start_system, lag, is_heard):
    system = await start_system(**SELF_PLAYING)
    ada, can = people = await members(system, 2)
    await queue_all(system, people, **KAHVEHANE)
    await finish(system, people)
    elsewhere, before = await another_session(ada), await chips(ada)
    await ada.post("rematch")
    if not is_heard:
        lag.start("matchmaking", "accounts")

    await sign_out(ada)
    await system.advance(3)
    await can.post("rematch")
    await system.settle()

    # Had there been a table, this look would have counted as coming to it.
    where = await whereabouts(elsewhere)
    assert (where["table_id"], await chips(elsewhere)) == (None, before)
    assert (await can.get("rematch"))["available"] is is_heard
    assert is_heard or where["dropped"]["code"] == "signed_out"


@pytest.mark.parametrize("choices", [{}, KAHVEHANE])
async def test_a_ticket_goes_with_its_own_session_and_says_why(system_on_either, choices):
    (ada,) = await members(system_on_either, 1)
    second, third = await another_session(ada), await another_session(ada)
    await ada.queue(**choices)

    await sign_out(second)
    assert (await whereabouts(third))["ticket"]
    await sign_out(ada)

    where = await whereabouts(third)
    told = where["dropped"]["code"], where["dropped"]["lounge"]
    assert (where["ticket"], told) == (None, ("signed_out", choices.get("lounge")))


async def test_a_sign_out_while_the_stakes_are_held_gives_them_back(system, lag):
    ada, can = people = await members(system, 2)
    elsewhere = await another_session(ada)
    lag.start("matchmaking", "wallet")
    await queue_all(system, people, **KAHVEHANE)

    await sign_out(ada)
    lag.end("matchmaking", "wallet")
    await system.settle()

    assert [await chips(one) for one in (elsewhere, can)] == [(10_000, 0)] * 2
    assert (await whereabouts(elsewhere))["dropped"]["code"] == "signed_out"
    assert (await whereabouts(can))["ticket"]


async def test_a_seat_outlasts_its_session_but_does_not_become_a_ticket_again(system):
    ada, absent = await members(system, 2)
    elsewhere = await another_session(ada)
    for person in (absent, ada):
        await person.queue(rules="cafe")

    await sign_out(ada)
    assert await elsewhere.seated_at() == (await formed(system))[0].table_id
    await system.advance(11)

    where = await whereabouts(elsewhere)
    assert (where["ticket"], where["dropped"]["code"]) == (None, "signed_out")


async def test_a_place_in_a_room_takes_its_invitations_with_it_for_good(system):
    ada, friend = await members(system, 2)
    friend_id, elsewhere = await befriend(ada, friend), await another_session(ada)
    code, _ = await system.room(4, people=1)
    await ada.post(f"/v1/rooms/{code}/join")
    await ada.post(f"/v1/rooms/{code}/invitations", friend_id=friend_id)

    await sign_out(ada)

    assert (await whereabouts(elsewhere))["room_code"] is None
    await elsewhere.post(f"/v1/rooms/{code}/join")
    assert (await friend.get("/v1/invitations"))["invitations"] == []


@pytest.mark.parametrize(("ended_after_ms", "stays"), [(-1, True), (1, False), (None, True)])
async def test_a_ticket_of_no_known_session_goes_with_any_later_end(system, ended_after_ms, stays):
    """None is an event of the first release, which has no time."""
    ada = await system.guest()
    request = pb.JoinQueueRequest(account_id=ada.account_id, players=2, rules="cafe")
    await system.client(MatchmakingService).join_queue(request)

    at_ms = system.clock.now_ms() + ended_after_ms if ended_after_ms else 0
    ended = SessionEnded(session_id="0" * 26, account_id=ada.account_id, at_ms=at_ms)
    await publish(system, "accounts", ada.account_id, ended)

    assert bool((await whereabouts(ada))["ticket"]) is stays
