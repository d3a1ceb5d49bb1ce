"""Stories of players who were wronged by a change that a feature missed, from end to end."""

import pytest

from tests.account_changes import steps
from tests.account_changes.sites import staged
from tests.account_changes.stage import TICK_SECONDS
from tests.account_changes.steps import DAY_MS, STAKE, WELCOME
from tests.services.chat.talk import ABUSE, say
from tests.support.players import PASSWORD, registration

HOUR_MS = 3_600_000
IN_CLUSTER = pytest.param("cluster", marks=[pytest.mark.cluster, pytest.mark.slow])


@pytest.fixture(params=["one process", IN_CLUSTER])
async def stage(request, tmp_path, logged, cheap_hashes):
    settings = {"same_opponent_matches": 3, "voice": False}
    async with staged(
        request, tmp_path, in_cluster=request.param == "cluster", **settings
    ) as stage:
        yield stage
        await stage.settle()
        assert await stage.site.faults() == []


async def members(stage, count=2):
    people = [await stage.member() for _ in range(count)]
    await stage.settle()
    return people


async def match_in(stage, lounge, one, other):
    """Gives the winner and the loser."""
    await steps.sit_in_public(stage, one, other, lounge)
    return await steps.play_match(stage, one, other)


async def enter(cup, *players):
    for player in players:
        await player.post(f"/v1/tournaments/{cup}/entry")


async def friends_of(player):
    return [friend["name"] for friend in (await player.get("/v1/friends"))["friends"]]


async def may_have_name(stage, name):
    answer = await stage.site.visitor().call("POST", "/v1/accounts", registration(username=name))
    assert answer.status < 300 or answer.refusal == (409, "username_taken")
    return answer.status < 300


async def test_a_player_who_accepts_a_kahvehane_rematch_and_signs_out_is_not_staked(stage):
    a, b = await match_in(stage, "kahvehane", *await members(stage))
    before = await steps.chips(stage, a)

    await a.post("rematch")
    await a.delete("/v1/sessions/current")
    await stage.pass_time(3)
    await b.post("rematch")
    await stage.settle()

    assert await b.seated_at() is None
    assert await steps.chips(stage, a) == before == (WELCOME + 450, 0)


async def test_the_banned_leader_of_a_points_tournament_is_neither_paid_5000_nor_drawn(stage):
    one, other, third = await members(stage, 3)
    end_ms = stage.now_ms + HOUR_MS
    points = await steps.announce(stage, "points", starts_at_ms=stage.now_ms, ends_at_ms=end_ms)
    knockout = await steps.announce(
        stage, "knockout", starts_at_ms=end_ms + HOUR_MS, check_in_at_ms=stage.now_ms
    )
    await enter(points, one, other)
    await enter(knockout, one, other, third)
    leader, second = await match_in(stage, None, one, other)
    assert (await steps.places(second, points))[leader.name]["place"] == 1

    await steps.ban(stage, leader)
    await stage.wait_until(end_ms + HOUR_MS)

    assert await steps.prizes(stage, leader) == {}
    assert await steps.prizes(stage, second) == {points: 5000}
    teams = (await second.get(f"/v1/tournaments/{knockout}/bracket"))["teams"]
    assert {team["players"][0]["name"] for team in teams} == {second.name, third.name}


async def test_a_request_cannot_be_accepted_once_its_sender_has_blocked_the_other(stage):
    a, b = await members(stage)
    table_id = await steps.sit_in_private(a, b)
    asked = await a.post("/v1/friends/requests", username=b.name)

    await steps.block(a, table_id)
    await stage.settle()
    await b.call("POST", f"/v1/friends/requests/{asked['request_id']}/accept", {})

    assert await friends_of(a) == await friends_of(b) == []


async def test_a_request_by_name_to_a_player_whom_one_has_blocked_makes_no_friends(stage):
    a, b = await members(stage)
    await steps.block(a, await steps.sit_in_private(a, b))
    await a.post("leave")
    await stage.settle()

    await a.call("POST", "/v1/friends/requests", {"username": b.name})
    assert (await b.get("/v1/friends"))["incoming"] == []
    asked = await b.post("/v1/friends/requests", username=a.name)
    room = await steps.open_room(b)
    await b.call("POST", f"{room}/invitations", {"friend_id": asked["request_id"]})

    assert await friends_of(a) == await friends_of(b) == []
    assert (await a.get("/v1/invitations"))["invitations"] == []


async def test_a_guest_who_is_banned_for_an_hour_gets_the_account_back(stage):
    guest = await stage.site.guest()
    name = (await guest.get("/v1/me"))["username"]

    await steps.ban(stage, guest, hours=1)
    await stage.pass_time(3599)
    assert await guest.refused("/v1/practice", players=2) == (403, "account_banned")
    await stage.pass_time(1)

    assert (await guest.get("/v1/me"))["username"] == name
    await stage.pass_time(60)
    assert (await (await guest.practice(dealt=False)).state())["status"] == "starting"


@pytest.mark.parametrize("is_guest", [False, True])
async def test_a_banned_player_can_export_and_delete(stage, is_guest):
    player = await (stage.site.guest() if is_guest else stage.member())
    name = (await player.get("/v1/me"))["username"]
    await steps.ban(stage, player)
    await stage.settle()

    assert (await player.get("/v1/me/export"))["account"]["username"] == name
    await player.post("/v1/me/deletion", password=None if is_guest else PASSWORD)
    await stage.settle()

    assert (await player.call("GET", "/v1/me/export")).status == 401


async def test_the_name_of_a_muted_blocked_and_reported_player_is_held_back_for_90_days(stage):
    rude, polite = await members(stage)
    table_id = await steps.sit_in_private(rude, polite)
    await stage.settle()
    for _ in range(4):
        await say(rude, ABUSE)
    assert await rude.refused("chat", text="pardon") == (422, "chat_muted")
    await steps.block(polite, table_id)
    await polite.post("reports", seat=0, reason="abuse")
    await stage.settle()

    for player in (rude, polite):
        await player.post("/v1/me/deletion", password=PASSWORD)
    await stage.pass_time(2)

    assert await may_have_name(stage, polite.name)
    assert not await may_have_name(stage, rude.name)
    await stage.wait_until(stage.now_ms + 89 * DAY_MS)
    assert not await may_have_name(stage, rude.name)
    await stage.wait_until(stage.now_ms + DAY_MS)
    assert await may_have_name(stage, rude.name)


async def test_a_guest_who_gives_a_birth_date_in_2012_does_not_play_on(stage):
    guest = await stage.site.guest()
    await guest.queue(people_only=True)

    refusal = await guest.refused("/v1/me/upgrade", **registration(birth_date="2012-05-19"))
    await stage.settle()

    assert refusal == (422, "underage")
    assert await guest.refused("/v1/practice", players=2) == (401, "unauthenticated")
    other = await stage.site.guest()
    assert (await other.queue(people_only=True))["table_id"] is None


async def test_a_voided_match_loses_its_rematch_its_xp_its_win_and_its_place_in_the_count(stage):
    pair = await members(stage)
    for _ in range(2):
        await match_in(stage, "kahvehane", *pair)
    xp = {player: (await player.get("/v1/me"))["xp"] for player in pair}
    winner, loser = await match_in(stage, "kahvehane", *pair)
    assert (await winner.get("rematch"))["available"]
    assert (await winner.get("/v1/me"))["xp"] > xp[winner]

    await steps.void(stage, winner.table_id)
    await stage.settle()

    for player in pair:
        result = (await player.state())["result"]
        assert (result["voided"], result["won"]) == (True, False)
        assert not (await player.get("rematch"))["available"]
        assert (await player.get("/v1/me"))["xp"] == xp[player]
    await steps.sit_in_public(stage, winner, loser, "kahvehane")
    fourth = await winner.state()
    assert (fourth["repeat_opponent"], fourth["stake"]) == (False, STAKE)


async def test_nobody_takes_the_prize_when_all_five_entrants_of_a_knockout_stay_away(stage):
    entrants = await members(stage, 5)
    cup = await steps.announce(stage, "knockout", starts_at_ms=stage.now_ms + 60_000)
    await enter(cup, *entrants)
    await stage.pass_time(60)

    # A longer step would count as an outage, which costs an absent player no time.
    for _ in range(100):
        await stage.pass_time(3)

    assert (await entrants[0].get(f"/v1/tournaments/{cup}"))["status"] == "finished"
    assert len(await steps.places(entrants[0], cup)) == 5
    assert [await steps.prizes(stage, entrant) for entrant in entrants] == [{}] * 5


async def test_nothing_that_an_entrant_does_later_undoes_what_the_other_has_played(stage):
    """Each tournament needs two who played, and has no more."""
    end_ms = stage.now_ms + HOUR_MS

    async def story(act):
        pair = await members(stage)
        cup = await steps.announce(stage, "points", starts_at_ms=stage.now_ms, ends_at_ms=end_ms)
        await enter(cup, *pair)
        winner, loser = await match_in(stage, None, *pair)
        await act(loser, cup)
        await stage.wait_until(end_ms + TICK_SECONDS * 1000)
        return (await steps.prizes(stage, winner)).get(cup)

    acts = {
        "withdraws": lambda one, cup: one.call("DELETE", f"/v1/tournaments/{cup}/entry"),
        "takes a break": lambda one, _: one.post("/v1/me/break", days=1),
        "excludes": lambda one, _: one.post("/v1/me/exclusion", months=6),
        "deletes": lambda one, _: one.post("/v1/me/deletion", password=PASSWORD),
        "is banned": lambda one, _: steps.ban(stage, one),
    }
    paid = await stage.run([story(act) for act in acts.values()])

    assert dict(zip(acts, paid, strict=True)) == dict.fromkeys(acts, 5000)


async def test_signing_out_elsewhere_leaves_what_this_session_asked_for(stage):
    queued, in_room, host, other = await members(stage, 4)
    winner, loser = await match_in(stage, "kahvehane", host, other)
    await winner.post("rematch")
    await queued.queue(people_only=True)
    room = await steps.open_room(in_room)

    for player in (queued, in_room, winner):
        await (await player.signed_in_again()).delete("/v1/sessions/current")
    await stage.settle()
    await loser.post("rematch")
    await stage.settle()

    assert (await queued.get("/v1/queue"))["ticket"]
    assert (await in_room.get(room))["seat"] == 0
    assert (await winner.get("/v1/wallet"))["held"] == STAKE


async def test_a_running_match_is_settled_as_it_began_whatever_its_players_change(stage):
    pair = await members(stage)
    for player in pair:
        await steps.make_vip(stage, player)
    table_id = await steps.sit_in_public(stage, *pair, "kahvehane")
    await steps.deal(*pair)

    for player in pair:
        await steps.make_vip(stage, player, for_ms=0)
    await pair[0].post("/v1/me/break", days=1)
    await pair[1].post("/v1/me/exclusion", months=6)
    await stage.play_out(pair[0])

    payouts = [await player.get(f"/v1/wallet/tables/{table_id}") for player in pair]
    assert sorted((one["paid"], one["commission"]) for one in payouts) == [(0, 0), (970, 30)]


async def test_a_has_oda_ticket_is_never_staked_once_its_vip_has_run_out(stage):
    vip, woman = await stage.member(), await stage.member(gender="female")
    await steps.make_vip(stage, vip, for_ms=10_000)
    await stage.settle()
    await vip.queue(lounge="has_oda", people_only=True)

    await stage.pass_time(10)
    await woman.queue(lounge="has_oda", people_only=True)
    await stage.settle()

    assert (await vip.get("/v1/queue"))["dropped"]["code"] == "lounge_restricted"
    assert [line["kind"] for line in await steps.statement(stage, vip)] == ["welcome"]
    assert (await woman.get("/v1/queue"))["ticket"]


async def test_a_ban_that_runs_out_gives_the_boards_back_as_a_lifted_one_does(stage):
    winner, loser = await match_in(stage, None, *await members(stage))

    async def boards():
        return [(await loser.get(f"/v1/{one}"))["rows"] for one in ("leaderboard", "league/board")]

    before = await boards()
    await steps.ban(stage, winner, hours=1)
    await stage.settle()
    assert [steps.row_of(winner, rows) for rows in await boards()] == [None, None]
    await stage.pass_time(3600)

    assert await boards() == before
