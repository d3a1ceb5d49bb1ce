"""A gateway reads a view again only on an event, so no change may come without one."""

from collections import Counter
from random import Random

import pytest

from pisti_contracts import matchmaking_pb2 as pb
from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerUnblocked
from pisti_contracts.interfaces import MatchmakingService
from pisti_platform.refusals import Refusal
from tests.services.matchmaking.scenes import (
    SELF_PLAYING,
    ban,
    befriend,
    finish,
    guests,
    members,
    note_presence,
    publish,
    published,
    queue_all,
    sign_out,
    tables_of,
)
from tests.services.matchmaking.test_tournament_matches import seat

EVENTS = (
    pb.WhereaboutsChanged,
    pb.RoomChanged,
    pb.RematchChanged,
    pb.InvitationSent,
    pb.InvitationEnded,
)


def made_stale_by(event):
    match event:
        case pb.WhereaboutsChanged():
            return {(event.account_id, "queue", "")}
        case pb.RematchChanged():
            return {(one, "rematch", event.table_id) for one in event.account_ids}
        case pb.RoomChanged():
            views = (("room", event.code), ("invitations", ""))
            return {(one, *view) for one in event.account_ids for view in views}
    return {(event.recipient_id, "invitations", "")}


class Onlooker:
    """Keeps each player's views as a gateway does, and compares them with the truth."""

    def __init__(self, system, people):
        self.system, self.service = system, system.client(MatchmakingService)
        self.heard = Counter()
        self.views = {
            (one.account_id, view, "") for one in people for view in ("queue", "invitations")
        }
        self.shown = {}
        self.changed = set()

    async def check(self, step):
        while stale := await self._stale():
            for key in stale:
                was, self.shown[key] = self.shown.get(key), await self._read(*key)
                if was not in (None, self.shown[key]):
                    self.changed.add(key[1])
        for key in self.views:
            assert self.shown[key] == await self._read(*key), f"{step} changed {key[1]} in silence"

    async def _stale(self):
        await self.system.settle()
        heard = Counter()
        for kind in EVENTS:
            heard.update(
                (kind, one.SerializeToString()) for one in await published(self.system, kind)
            )
        new = [kind.FromString(event) for kind, event in heard - self.heard]
        self.heard = heard
        stale = set().union(*map(made_stale_by, new))
        # Anybody may watch a room, by its code.
        codes = {event.code for event in new if isinstance(event, pb.RoomChanged)}
        self.views |= stale
        return stale | {key for key in self.views if key[2] in codes or key not in self.shown}

    async def _read(self, account_id, view, name):
        service, unasked = self.service, {"account_id": account_id, "unasked": True}
        try:
            if view == "room":
                return await service.get_room(pb.GetRoomRequest(code=name, **unasked))
            if view == "rematch":
                return await service.get_rematch(pb.GetRematchRequest(table_id=name, **unasked))
        except Refusal as refusal:
            return refusal.code
        if view == "invitations":
            listed = await service.list_invitations(
                pb.ListInvitationsRequest(account_id=account_id)
            )
            return list(listed.invitations)
        where = (await service.get_whereabouts(pb.GetWhereaboutsRequest(**unasked))).whereabouts
        if where.HasField("ticket"):
            where.ticket.ClearField("waited_ms")
        return where


async def watch_through(system, people, **steps):
    onlooker = Onlooker(system, people)
    await onlooker.check("the start")
    for name, step in steps.items():
        await step()
        await onlooker.check(name)
    return onlooker.changed


async def test_every_change_of_a_room_or_an_invitation_is_announced(system_on_either):
    system = system_on_either
    host, friend, other = people = await members(system, 3)
    friend_id = await befriend(host, friend)
    code = (await host.post("/v1/rooms", players=2))["code"]
    room = f"/v1/rooms/{code}"
    shunning = {"account_id": host.account_id, "blocked_account_id": other.account_id}

    def invite():
        return host.post(f"{room}/invitations", friend_id=friend_id)

    changed = await watch_through(
        system,
        people,
        inviting=invite,
        dismissing=lambda: friend.delete(f"/v1/invitations/{code}"),
        inviting_again=invite,
        filling=lambda: other.post(f"{room}/join"),
        swapping=lambda: host.post(f"{room}/swap", seats=[0, 1]),
        closing_the_app=lambda: note_presence(system, gone=[other]),
        freeing=lambda: host.post(f"{room}/free-seat", seat=0),
        blocking=lambda: publish(system, "chat", host.account_id, PlayerBlocked(**shunning)),
        unblocking=lambda: publish(system, "chat", host.account_id, PlayerUnblocked(**shunning)),
        accepting=lambda: friend.post(f"{room}/join"),
        falling_silent=lambda: system.advance(14),
        taking_over=lambda: friend.post(f"{room}/take-over"),
        coming_back=lambda: note_presence(system, [host]),
        signing_out=lambda: sign_out(friend),
        inviting_once_more=invite,
        unfriending=lambda: host.delete(f"/v1/friends/{friend_id}"),
        lapsing=lambda: system.jump(2000),
    )

    assert changed == {"queue", "room", "invitations"}


async def test_every_change_of_a_rematch_is_announced(start_system):
    system = await start_system(**SELF_PLAYING)
    code, people = await system.room()
    first, second = people

    async def play():
        await tables_of(people)
        await finish(system, people)

    changed = await watch_through(
        system,
        people,
        starting=lambda: first.post(f"/v1/rooms/{code}/start"),
        playing=play,
        offering=lambda: first.post("rematch"),
        moving_on=second.queue,
        coming_back=lambda: second.delete("/v1/queue"),
        offering_again=lambda: first.post("rematch"),
        accepting=lambda: second.post("rematch"),
        playing_again=play,
        offering_once_more=lambda: second.post("rematch"),
        being_banned=lambda: ban(first),
        running_out=lambda: system.jump(121),
    )

    assert changed == {"queue", "room", "rematch"}


@pytest.mark.lengthy
@pytest.mark.parametrize("seed", range(2))
async def test_no_run_of_steps_changes_a_view_in_silence(start_system, seed):
    system, random = await start_system(**SELF_PLAYING, bot_fill_seconds=1000), Random(seed)
    people = await members(system, 3)

    async def room_of(person):
        return f"/v1/rooms/{(await person.get('/v1/queue'))['room_code']}"

    async def sit_and_play(_):
        for person in people:
            if table_id := (await person.get("/v1/queue"))["table_id"]:
                person.table_id = table_id
                await person.call("POST", "ready", {"client_seed": "ab"})

    async def join(person):
        await person.call("POST", f"{await room_of(random.choice(people))}/join", {})

    async def start(person):
        await person.call("POST", f"{await room_of(person)}/start", {})

    async def leave_room(person):
        await person.call("POST", f"{await room_of(person)}/leave", {})

    steps = {
        "queueing": lambda one: one.call("POST", "/v1/queue", {"players": 2}),
        "staking": lambda one: one.call("POST", "/v1/queue", {"players": 2, "lounge": "kahvehane"}),
        "cancelling": lambda one: one.call("DELETE", "/v1/queue"),
        "opening a room": lambda one: one.call("POST", "/v1/rooms", {"players": 2}),
        "joining": join,
        "starting": start,
        "leaving a room": leave_room,
        "playing": sit_and_play,
        "leaving a table": lambda one: one.call("POST", "leave", {}),
        "accepting": lambda one: one.call("POST", "rematch", {}),
        "declining": lambda one: one.call("DELETE", "rematch"),
        "waiting": lambda _: system.jump(random.choice([1, 11, 100])),
    }
    onlooker = Onlooker(system, people)
    for name in random.choices(list(steps), k=50):
        await steps[name](random.choice(people))
        await onlooker.check(name)

    assert "queue" in onlooker.changed


async def losses(system, person):
    events = await published(system, pb.WhereaboutsChanged)
    return [
        (one.lost, one.reason) for one in events if one.account_id == person.account_id and one.lost
    ]


async def test_a_place_that_is_taken_away_is_announced_with_why_and_one_given_up_is_not(system):
    leaver, sleeper, called = await guests(system, 3)
    await leaver.queue()
    await leaver.delete("/v1/queue")
    await sleeper.queue(people_only=True)
    await system.jump(100)
    await sleeper.post("/v1/rooms", players=2)
    await system.jump(2000)
    await called.queue()
    await seat(system, [called, leaver])

    assert await losses(system, leaver) == []
    assert await losses(system, sleeper) == [("queue", "ticket_lapsed"), ("room", "lapsed")]
    assert await losses(system, called) == [("queue", "tournament")]


async def test_a_staked_pairing_tells_each_player_only_of_the_queue_and_the_table(system):
    people = await members(system, 2)
    await queue_all(system, people, lounge="kahvehane")
    table_id = await people[0].seated_at()

    events = await published(system, pb.WhereaboutsChanged)

    told = [(e.place, e.table_id, e.mode) for e in events if e.account_id == people[0].account_id]
    assert told == [("queue", "", ""), ("table", table_id, "lounge")]
