import asyncio

import pytest

from pisti_contracts.challenges_pb2 import ChallengeChanged
from pisti_contracts.interfaces import MaintenanceService
from pisti_contracts.maintenance_pb2 import BeginMaintenanceRequest
from tests.services.gateway.line.steps import kinds_sent
from tests.services.matchmaking.scenes import (
    ban,
    befriend,
    formed,
    members,
    our_faults,
    published,
    queue_all,
    walk_out,
    whereabouts,
)
from tests.support.players import PASSWORD

PATH = "/v1/challenges"


async def friends(system):
    ada, can = await system.sign_up(username="Ada"), await system.sign_up(username="Çağan")
    return ada, can, await befriend(ada, can)


def accepting(challenge):
    return f"{PATH}/{challenge['challenge_id']}/accept"


async def waiting(player, way):
    return [one["name"] for one in (await player.get(PATH))[way]]


async def told(player):
    await player.site.settle()
    notices = (await player.get("/v1/me/notices?unread=true"))["notices"]
    return [(n["kind"], n["reason"], n["name"]) for n in notices if "challenge" in n["kind"]]


async def opponent_of(player):
    state = await player.state()
    return {"table_id": player.table_id, "seat": 1 - state["seat"]}


async def test_an_accepted_challenge_seats_both_at_an_unstaked_private_table(system_on_either):
    system = system_on_either
    ada, can, friend_id = await friends(system)
    line = await can.open_line()

    sent = await ada.post(PATH, friend_id=friend_id, rules="cafe", target=151)
    assert await ada.post(PATH, friend_id=friend_id, rules="cafe", target=151) == sent
    assert await told(can) == [("challenge", None, "Ada")]
    await line.drain()
    assert line.latest("challenges")["received"] == [sent | {"name": "Ada"}]

    first, second = await asyncio.gather(can.post(accepting(sent)), can.post(accepting(sent)))

    assert first == second
    assert await ada.seated_at() == await can.seated_at() == first["table_id"]
    (spec,) = await formed(system)
    assert (spec.rules, spec.target, spec.stake) == ("cafe", 151, 0)
    assert (await ada.state())["mode"] == "private"
    assert (await told(can), await waiting(ada, "sent"), await our_faults(system)) == ([], [], [])
    late = await ada.call("DELETE", f"{PATH}/{sent['challenge_id']}")
    assert late.refusal == (409, "challenge_accepted")


async def test_a_decline_is_told_and_a_withdrawal_leaves_nothing_to_read(system):
    ada, can, friend_id = await friends(system)

    withdrawn = await ada.post(PATH, friend_id=friend_id)
    await ada.delete(f"{PATH}/{withdrawn['challenge_id']}")
    assert (await told(ada), await told(can)) == ([], [])

    declined = await ada.post(PATH, friend_id=friend_id)
    for _ in range(2):
        await can.delete(f"{PATH}/{declined['challenge_id']}")
    assert (await told(ada), await told(can)) == ([("challenge_ended", "declined", "Çağan")], [])
    for over in (withdrawn, declined):
        assert await can.refused(accepting(over)) == (409, "challenge_over")


async def test_a_challenge_outlives_a_restart_and_then_expires_for_both(system):
    ada, can, friend_id = await friends(system)
    sent = await ada.post(PATH, friend_id=friend_id)

    await system.restart(down_seconds=118)
    assert await waiting(can, "received") == ["Ada"]
    await system.advance(3)

    assert await can.refused(accepting(sent)) == (409, "challenge_over")
    assert await told(ada) == [("challenge_ended", "expired", None)]
    assert await told(can) == [("challenge", "missed", "Ada")]


async def test_two_who_challenge_each_other_sit_down_and_give_up_their_tickets(system):
    ada, can, friend_id = await friends(system)
    await ada.queue(4, people_only=True)
    await can.queue(2, "cafe", lounge="kahvehane")
    await ada.post(PATH, friend_id=friend_id)
    assert (await can.post(PATH, friend_id=friend_id, target=151))["status"] == "waiting"

    crossed = await can.post(PATH, friend_id=friend_id)

    assert await ada.seated_at() == await can.seated_at() == crossed["table_id"]
    assert (await waiting(ada, "received"), await waiting(can, "received")) == ([], [])


async def test_the_first_of_several_friends_to_accept_gets_the_match(system):
    ada, *others = await members(system, 3)
    sent = [await ada.post(PATH, friend_id=await befriend(ada, one)) for one in others]

    answers = await asyncio.gather(
        *(one.call("POST", accepting(it), {}) for one, it in zip(others, sent, strict=True))
    )

    assert sorted(answer.status for answer in answers) == [200, 409]
    assert len(await formed(system)) == 1


@pytest.mark.parametrize("place", ["room", "practice", "queue"])
async def test_a_sender_who_sits_down_elsewhere_withdraws_the_challenge(system, place):
    ada, can, friend_id = await friends(system)
    await ada.post(PATH, friend_id=friend_id)

    await ada.post({"room": "/v1/rooms"}.get(place, f"/v1/{place}"), players=2)
    if place == "queue":
        assert await waiting(can, "received") == ["Ada"]
        await queue_all(system, [await system.guest()])

    assert (await waiting(can, "received"), await told(can)) == ([], [])
    assert (await ada.refused(PATH, friend_id=friend_id))[0] == 409


async def test_one_who_is_busy_can_accept_once_they_are_free(system):
    ada, can, friend_id = await friends(system)
    await can.practice()
    sent = await ada.post(PATH, friend_id=friend_id)

    assert await can.refused(accepting(sent)) == (409, "already_seated")
    await can.post("end-practice")
    assert (await can.post(accepting(sent)))["status"] == "accepted"


async def test_a_recent_opponent_is_challenged_by_their_seat_for_seven_days(system):
    ada, can = people = await members(system, 2)
    await queue_all(system, people)
    await walk_out(system, people)
    seat = await opponent_of(ada)

    await ada.post(PATH, **seat)
    (received,) = (await can.get(PATH))["received"]
    assert received["met_at_table_id"] == ada.table_id
    assert ada.account_id not in str(await can.get("/v1/me/export"))

    await system.jump(7 * 86_400)
    assert await ada.refused(PATH, **seat) == (409, "not_a_recent_opponent")


@pytest.mark.parametrize("other", ["silent", "bot", "blocker", "blocked", "banned"])
async def test_a_challenge_that_cannot_arrive_looks_like_one_that_nobody_answers(system, other):
    ada, can = await members(system, 2)
    people = [ada] if other == "bot" else [ada, can]
    await queue_all(system, people)
    await system.advance(6.5 if other == "bot" else 0)
    await ada.seated_at()
    await walk_out(system, people)
    seat, line = await opponent_of(ada), await ada.open_line()
    name = (await ada.state())["seats"][seat["seat"]]["name"]

    sent = await ada.post(PATH, **seat)
    await kinds_sent(system, line)
    if other == "blocker":
        await can.call("PUT", f"blocks/{1 - seat['seat']}")
    elif other in ("blocked", "bot"):
        await ada.call("PUT", f"blocks/{seat['seat']}")
    elif other == "banned":
        await ban(can)

    assert "challenges" not in await kinds_sent(system, line)
    assert (await ada.get(PATH))["sent"] == [sent]
    assert (sent["name"], sent["status"]) == (name, "waiting")
    for target in (151, 101):
        assert (await ada.post(PATH, **seat, target=target))["status"] == "waiting"
    assert await ada.refused(PATH, **seat, target=151) == (429, "challenged_too_often")
    arrivals = [
        event
        for event in await published(system, ChallengeChanged)
        if not event.is_sender and event.status == "waiting"
    ]
    assert len(arrivals) == {"silent": 3, "bot": 0}.get(other, 1)
    await system.jump(121)
    await system.advance(1)
    assert await told(ada) == [("challenge_ended", "expired", None)]


async def test_only_the_two_can_touch_a_challenge_and_bad_ones_are_refused(system):
    ada, can, friend_id = await friends(system)
    stranger = await system.guest()
    await stranger.practice()
    sent, table_id = await ada.post(PATH, friend_id=friend_id), stranger.table_id
    own_seat = (await stranger.state())["seat"]

    assert await stranger.refused(accepting(sent)) == (404, "challenge_not_found")
    assert await can.refused(f"{PATH}/nothing/accept") == (404, "challenge_not_found")
    assert await ada.refused(accepting(sent)) == (409, "own_challenge")
    assert await stranger.refused(PATH, friend_id=friend_id) == (404, "friend_not_found")
    for unknown in (table_id, "", "\0", friend_id):
        assert await ada.refused(PATH, table_id=unknown, seat=0) == (404, "table_not_found")
    for seat in (own_seat, 1 - own_seat, 2):
        assert await stranger.refused(PATH, table_id=table_id, seat=seat) == (
            422,
            "invalid_request",
        )
    for wrong in ({"rules": "poker"}, {"target": 5}, {"lounge": "kahvehane"}, {"seat": 0}):
        assert await ada.refused(PATH, friend_id=friend_id, **wrong) == (422, "invalid_request")
    assert await ada.refused(PATH, friend_id=friend_id, players=4) == (422, "invalid_request")
    assert (await whereabouts(ada))["table_id"] is None


async def test_maintenance_calls_challenges_off_and_refuses_new_ones(system):
    ada, can, friend_id = await friends(system)
    sent = await ada.post(PATH, friend_id=friend_id)

    await system.client(MaintenanceService).begin_maintenance(BeginMaintenanceRequest())

    assert await told(ada) == [("challenge_ended", "maintenance", None)]
    assert await can.refused(accepting(sent)) == (409, "maintenance")
    assert await ada.refused(PATH, friend_id=friend_id) == (409, "maintenance")


async def test_challenges_are_exported_until_either_player_is_deleted(system_on_either):
    ada, can, friend_id = await friends(system_on_either)
    declined = await ada.post(PATH, friend_id=friend_id)
    await can.delete(f"{PATH}/{declined['challenge_id']}")
    await can.post(PATH, friend_id=friend_id)

    kept = (await can.get("/v1/me/export"))["challenges"]
    assert [one["status"] for one in kept["received"] + kept["sent"]] == ["declined", "waiting"]

    await ada.post("/v1/me/deletion", password=PASSWORD)
    await system_on_either.advance(5)

    kept = (await can.get("/v1/me/export"))["challenges"]
    assert (kept["received"], kept["sent"]) == ([], [])
