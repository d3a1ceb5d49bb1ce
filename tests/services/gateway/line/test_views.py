"""A line shows what the routes would answer, and shows it again when it changes."""

import pytest

from pisti_contracts.accounts_pb2 import AccountChanged
from pisti_contracts.chat_pb2 import PlayerBlocked
from pisti_gateway.line.views import ALWAYS_SENT, VIEWS
from tests.services.accounts.staking import set_vip
from tests.services.chat import talk
from tests.services.gateway.line.steps import ReadCounter, befriend, emit, kinds_sent, sent
from tests.services.integrity import office
from tests.services.league import cups
from tests.support.players import PASSWORD

ROUTES = {
    "queue": "/v1/queue",
    "account": "/v1/me",
    "wallet": "/v1/wallet",
    "daily_bonus": "/v1/wallet/daily-bonus",
    "invitations": "/v1/invitations",
    "challenges": "/v1/challenges",
    "friends": "/v1/friends",
    "my_tournaments": "/v1/tournaments?show=mine",
    "chat_standing": "/v1/me/chat",
    "inbox": "/v1/me/notices?unread=true",
    "bulletin": "/v1/bulletin",
    "featured_table": "/v1/featured-table",
    "lobby": "/v1/lobby",
    "open_rooms": "/v1/lobby/rooms",
    "room": "/v1/rooms/{}",
    "rematch": "/v1/tables/{}/rematch",
    "match": "/v1/matches/{}",
    "standing": "/v1/standing",
    "league": "/v1/league",
    "profile": "/v1/players/{}",
    "payout": "/v1/wallet/tables/{}",
    "disputes": "/v1/disputes?table_id={}",
    "share": "/v1/tables/{}/share",
    "shares": "/v1/me/shares",
    "protection": "/v1/me/protection",
    "store": "/v1/wallet/store",
    "recovery": "/v1/me/recovery",
    "lounges": "/v1/lounges",
    "tournaments": "/v1/tournaments",
    "tournament": "/v1/tournaments/{}",
    "places": "/v1/tournaments/{}/places?around=me",
    "invitees": "/v1/tournaments/{}/invitations",
    "bracket": "/v1/tournaments/{}/bracket",
    "cross_table": "/v1/tournaments/{}/cross-table",
}


async def block(system, one, other):
    blocked = PlayerBlocked(account_id=one.account_id, blocked_account_id=other.account_id)
    await emit(system, blocked)


async def assert_all_fresh(system, player, line, ids):
    await system.advance(1)
    await line.drain()
    for view, route in ROUTES.items():
        answer = await player.call("GET", route.format(ids.get(view)))
        if answer.status == 200:
            assert line.latest(view, ids.get(view)) == answer.body, view
        else:
            named = [one for one in line.frames if one.get("view", one["type"]) == view]
            assert named[-1].get("code") == answer.body["code"], view


async def test_a_line_begins_with_one_value_of_each_view_that_is_always_sent(system):
    player = await system.sign_up()
    await system.settle()

    line = await player.open_line()

    assert await sent(system, line) == []
    assert line.frames[0] == {"type": "heartbeat", "now_ms": system.clock.now_ms()}
    assert sorted(line.frames[1:-1], key=lambda frame: frame["type"]) == [
        {"type": name, "id": None, "ask": 0, "value": await player.get(ROUTES[name])}
        for name in sorted(view.name for view in ALWAYS_SENT)
    ]


@pytest.mark.lengthy
async def test_every_view_equals_its_route_whatever_happens(start_system):
    assert set(ROUTES) == set(VIEWS)
    system = await start_system(seed_seconds=600)
    admin, cup = await office.first_admin(system), await cups.knockout(system)
    player, rival = await office.sit_in_kahvehane(system)
    host, staff = await system.sign_up(), f"/v1/staff/players/{player.account_id}"
    code = (await host.post("/v1/rooms", players=2, open_to_all=True))["code"]
    ids = {"room": code, "profile": (await rival.get("/v1/me"))["username"]}
    ids |= dict.fromkeys(("rematch", "match", "payout", "disputes", "share"), player.table_id)
    ids |= dict.fromkeys(("tournament", "places", "bracket", "invitees", "cross_table"), cup.id)
    line = await player.open_line()
    for view in VIEWS:
        await line.watch(view, ids.get(view))

    async def invite():
        await host.post(f"/v1/rooms/{code}/invitations", friend_id=await befriend(player, host))

    async def dispute():
        opened = await player.post("/v1/disputes", table_id=player.table_id, text="Olmadı.")
        await admin.post(f"/v1/staff/disputes/{opened['dispute_id']}/answer", answer="Şans.")

    async def forfeit():
        await rival.seated_at()
        await rival.post("leave")

    for step in (
        lambda: talk.say(player, talk.ABUSE),
        lambda: admin.post(f"{staff}/pardon"),
        lambda: office.finish(system, [player, rival]),
        lambda: rival.post("rematch"),
        lambda: rival.delete("rematch"),
        dispute,
        lambda: player.post("share"),
        lambda: player.delete("share"),
        lambda: admin.post(f"/v1/staff/matches/{player.table_id}/void", reason="our fault"),
        lambda: player.post("/v1/wallet/daily-bonus"),
        lambda: admin.post(f"{staff}/grants", key="gift", amount=50_000),
        lambda: admin.call("PUT", f"{staff}/vip", {"until_ms": system.clock.now_ms() + 10**9}),
        lambda: player.post("/v1/me/limit", amount=100),
        lambda: player.post("/v1/me/recovery-code", password=PASSWORD),
        invite,
        lambda: player.post(f"/v1/rooms/{code}/join"),
        lambda: player.post(f"/v1/rooms/{code}/leave"),
        lambda: host.post(f"/v1/rooms/{code}/leave"),
        lambda: player.post("/v1/me/notices/read", up_to_seq=2),
        lambda: admin.post("/v1/staff/announcements", text="Yarın turnuva var."),
        lambda: admin.call("PUT", "/v1/staff/maintenance", {}),
        lambda: admin.delete("/v1/staff/maintenance"),
        lambda: cups.points(system, key="another"),
        cup.open_check_in,
        lambda: cup.enter(rival, player),
        cup.start,
        forfeit,
    ):
        await step()
        await assert_all_fresh(system, player, line, ids)


async def test_an_event_sends_only_its_own_players_views_even_if_they_are_the_same(system):
    player, other = await system.guest(), await system.guest()
    lines = [await one.open_line() for one in (player, player, other)]

    await emit(system, AccountChanged(account_id=player.account_id))

    assert [await kinds_sent(system, line) for line in lines] == [["account"], ["account"], []]


async def test_a_view_that_is_no_longer_watched_is_not_sent(system):
    player = await system.guest()
    line = await player.open_line()
    await line.watch("protection")
    for view in ("protection", "account"):
        await line.send(type="unwatch", view=view)
    await line.drain()

    await player.post("/v1/me/limit", amount=5)

    assert await kinds_sent(system, line) == ["account"]


async def test_a_refused_view_stays_watched(system):
    player = await (await system.guest()).practice(level="easy")
    line = await player.open_line()

    refusal = await line.watch("match", player.table_id)
    await player.post("leave")

    assert (refusal["type"], refusal["code"], refusal["ask"]) == ("refusal", "match_not_found", 1)
    assert (await line.value("match"))["table_id"] == player.table_id


async def test_the_queue_shows_that_a_seat_was_lost_and_that_a_table_closed(system):
    first, second = await system.table()
    lines = [await one.open_line() for one in (first, second)]

    async def tables():
        for line in lines:
            await sent(system, line)
        return [line.latest("queue")["table_id"] for line in lines]

    await first.post("leave")
    assert await tables() == [None, first.table_id]
    await second.post("leave")
    assert await tables() == [None, None]


async def test_a_rooms_members_are_sent_it_unasked_and_an_onlooker_while_watching(system):
    code, (host,) = await system.room(4, people=1)
    typed = f"{code[:3]}-{code[3:]}".lower()
    hosts, onlookers, strangers = [
        await one.open_line() for one in (host, await system.guest(), await system.guest())
    ]
    await onlookers.watch("room", typed)

    await (await system.guest()).post(f"/v1/rooms/{code}/join")

    assert await hosts.shows("room", lambda room: room["seats"][1], code)
    assert await onlookers.shows("room", lambda room: room["seats"][1], typed)
    assert await sent(system, strangers) == []


@pytest.mark.parametrize("is_watching", [False, True])
async def test_a_blocked_player_hears_nothing_of_the_blockers_room(system, is_watching):
    host, member, blocked = [await system.sign_up() for _ in range(3)]
    code = (await host.post("/v1/rooms", players=4))["code"]
    await member.post(f"/v1/rooms/{code}/join")
    await member.post(f"/v1/rooms/{code}/invitations", friend_id=await befriend(blocked, member))
    await block(system, host, blocked)
    await system.settle()
    line = await blocked.open_line()
    if is_watching:
        assert (await line.watch("room", code))["code"] == "room_not_found"

    await (await system.guest()).post(f"/v1/rooms/{code}/join")

    assert await sent(system, line) == []


@pytest.mark.parametrize("is_watching", [False, True])
async def test_a_block_sends_no_frame_to_the_blocked_member_of_a_room(system, is_watching):
    code, (host, blocked) = await system.room(4, people=2)
    await system.settle()
    line = await blocked.open_line()
    if is_watching:
        await line.watch("room", code)

    await block(system, host, blocked)

    assert await sent(system, line) == []


async def test_what_runs_out_is_sent_when_it_does(system):
    admin, player = await office.first_admin(system), await system.sign_up()
    until = {"until_ms": system.clock.now_ms() + 5000}
    await admin.call("PUT", f"/v1/staff/players/{player.account_id}/vip", until)
    await player.post("/v1/wallet/daily-bonus")
    line = await player.open_line()
    assert (line.latest("account")["vip"], line.latest("daily_bonus")["available"]) == (True, False)

    await system.advance(5)
    await line.drain()
    assert (line.latest("account")["vip"], line.latest("daily_bonus")["available"]) == (
        False,
        False,
    )

    await system.jump(12 * 3600)
    await line.drain()
    assert line.latest("daily_bonus")["available"]


async def test_vip_that_runs_out_leaves_the_lounges_and_a_friend_s_list_fresh(system):
    player, friend = await system.sign_up(), await system.sign_up()
    await befriend(player, friend)
    await set_vip(player, system.clock.now_ms() + 5000)
    await player.post("/v1/me/cosmetics", frame="sultan")
    own, friends = await player.open_line(), await friend.open_line()
    as_vip = (await own.watch("lounges"))["value"]

    await system.advance(6)
    await sent(system, own)
    await sent(system, friends)

    assert as_vip != own.latest("lounges") == await player.get("/v1/lounges")
    assert [one["frame"] for one in friends.latest("friends")["friends"]] == ["plain"]


async def test_a_higher_limit_is_sent_when_it_comes_into_force(system):
    player = await system.sign_up()
    for amount in (1000, 2000):
        protection = await player.post("/v1/me/limit", amount=amount)
    line = await player.open_line()
    await line.watch("protection")

    await system.jump(
        (protection["own_limit"]["pending"]["from_ms"] - system.clock.now_ms()) / 1000
    )
    await sent(system, line)

    assert line.latest("protection")["monthly_limit"] == 2000


async def test_the_lounges_open_again_when_a_break_ends(system):
    player = await system.sign_up()
    await player.post("/v1/me/break", days=1)
    await system.jump(24 * 3600 - 5)
    line = await player.open_line()
    assert not (await line.watch("lounges"))["value"]["lounges"][0]["may_sit"]

    await system.advance(15)
    await sent(system, line)

    assert line.latest("lounges")["lounges"][0]["may_sit"]


async def test_an_idle_line_costs_no_read_and_gets_a_heartbeat_after_25_seconds(system):
    line = await (await system.guest()).open_line()
    await system.settle()
    reads, began_ms = ReadCounter(system), system.clock.now_ms()

    await system.advance(70)

    assert [await line.next(), await line.next()] == [
        {"type": "heartbeat", "now_ms": began_ms + ms} for ms in (25_000, 50_000)
    ]
    assert reads.take() == {}


async def test_a_friends_presence_is_sent_but_no_account_id_and_no_sign_of_queueing(system):
    player, friend = await system.sign_up(), await system.sign_up()
    await befriend(player, friend)
    await system.advance(5)
    line = await player.open_line()

    async def presences():
        frames = await sent(system, line)
        return [one["value"]["friends"][0]["presence"] for one in frames if "value" in one]

    await friend.queue(people_only=True)
    await friend.delete("/v1/queue")
    before = await presences()
    await friend.practice(dealt=False)
    seated = await presences()
    await friend.post("leave")

    assert (before, seated, await presences()) == ([], ["at_table"], ["online"])
    assert friend.account_id not in str(line.frames)
