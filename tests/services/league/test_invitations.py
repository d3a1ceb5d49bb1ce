"""Who may see and enter a tournament."""

import pytest

from pisti_contracts import table_pb2 as tb
from pisti_league.invitees import rules
from pisti_league.invitees.rules import Door, Invitation, Status
from pisti_moderation.nicknames import stems
from pisti_platform.refusals import Conflict
from tests.services.gateway.line.steps import befriend
from tests.services.integrity import office
from tests.services.league import nights
from tests.services.league.cups import END, knockout, members, running
from tests.services.league.nights import UNKNOWN, hold, invitees, listed, name_of, unread
from tests.services.league.scenes import BOT, effects, pass_deadline, play, void

FRESH = Invitation("cup", "ada", "new", at_ms=2)
EARLIER = Invitation("cup", "ada", "old", at_ms=1, notices=1)


@pytest.mark.parametrize("status", [Status.INVITED, Status.DECLINED])
def test_inviting_again_changes_nothing_and_tells_nobody(status):
    earlier = EARLIER._replace(status=status)
    assert rules.invited(earlier, FRESH) == (earlier, False)


def test_a_player_is_told_of_one_tournament_twice_at_most():
    stored, told = None, []
    for _ in range(4):
        stored, is_told = rules.invited(stored and stored._replace(status=Status.REMOVED), FRESH)
        assert stored.waits
        told.append(is_told)
    assert told == [True, True, False, False]


def test_an_invitation_across_a_block_arrives_only_if_it_is_sent_again_afterwards():
    stored, is_told = rules.invited(None, FRESH._replace(hidden=True))
    assert (stored.admits, is_told) == (False, False)
    stored, is_told = rules.invited(stored, FRESH)
    assert (stored.admits, is_told) == (True, True)


@pytest.mark.parametrize(("standing", "ever"), [(101, 101), (5, 301)])
def test_a_host_invites_a_hundred_players_and_the_operator_more(standing, ever):
    rules.require_room(Door("cup", "host", 0), standing - 1, ever - 1)
    rules.require_room(Door("cup", None, 0), standing, ever)
    with pytest.raises(Conflict, match="too_many_invitees"):
        rules.require_room(Door("cup", "host", 0), standing, ever)


async def test_to_a_stranger_it_answers_as_an_unknown_tournament_does(system_on_either):
    system = system_on_either
    host, stranger = await members(system, 2)
    night = await hold(system, host, players=4)
    code = (await host.post(f"{night.path}/entry", invite_partner=True))["entry"]["pair_code"]

    assert await listed(stranger) == await listed(stranger, "invited") == []
    for method, end, body in (
        *(
            ("GET", end, None)
            for end in ("", "/places", "/bracket", "/cross-table", "/invitations")
        ),
        *(("POST", end, {}) for end in ("/check-in", "/start", "/cancellation", "/link")),
        *(("DELETE", end, None) for end in ("/entry", "/invitation", "/link")),
        ("POST", "/absences", {"round": 1}),
        ("POST", "/entry", {"pair_code": code}),
        ("POST", "/invitations", {"usernames": ["nobody_at_all"]}),
    ):
        hidden = await stranger.call(method, night.path + end, body)
        unknown = await stranger.call(method, f"/v1/tournaments/{host.account_id}{end}", body)
        assert (hidden.refusal, hidden.body) == (UNKNOWN, unknown.body), end


async def test_a_line_shows_it_from_the_invitation_until_that_is_taken_back(system):
    host, ada = await members(system, 2)
    night, views = await hold(system, host), ("tournament", "places", "bracket", "cross_table")
    line, hosts_line = await ada.open_line(), await host.open_line()
    await hosts_line.watch("invitees", night.id)
    for view in (*views, "tournaments"):
        await line.watch(view, night.id if view in views else None)

    async def shown():
        await system.advance(2)
        await line.drain()
        await hosts_line.drain()
        last = {frame.get("view", frame["type"]): frame["type"] for frame in line.frames}
        statuses = [one["status"] for one in hosts_line.latest("invitees", night.id)["invitees"]]
        return (
            {last[view] == view for view in views},
            len(line.latest("tournaments")["tournaments"]),
            statuses,
        )

    assert await shown() == ({False}, 0, [])
    await host.post(f"{night.path}/invitations", usernames=[await name_of(ada)])
    assert await shown() == ({True}, 1, ["invited"])
    await night.enter(ada)
    assert await shown() == ({True}, 1, ["entered"])
    await nights.remove(host, night)
    assert await shown() == ({False}, 0, [])
    assert await unread(system, ada) == [("uninvited", None)]


async def test_players_are_invited_by_name_or_as_friends_and_all_or_none(system):
    host, friend = await members(system, 2)
    isil = await system.sign_up(username="Işıl")
    night, friend_id = await hold(system, host), await befriend(host, friend)
    path = f"{night.path}/invitations"

    refused = await host.call("POST", path, {"usernames": ["Işıl", "Kimse"]})
    assert (refused.refusal, refused.body["username"]) == ((404, "player_not_found"), "Kimse")
    assert await host.refused(path, usernames=[await name_of(host)]) == (422, "own_account")
    assert await invitees(host, night) == []

    for _ in range(2):
        await host.post(path, usernames=[" IS\u0327IL ", "ışıl"], friend_ids=[friend_id])
    assert set(await invitees(host, night, "name")) == {"Işıl", await name_of(friend)}
    assert await unread(system, isil) == [("invited", await name_of(host))]
    assert await isil.refused(path, usernames=["Işıl"]) == (403, "not_host")

    assert (await isil.delete(f"{night.path}/invitation"))["invitation"] == "declined"
    assert (await listed(isil), await unread(system, isil)) == ([], [])
    assert sorted(await invitees(host, night)) == ["declined", "invited"]
    await night.enter(isil)
    assert await listed(isil) == [night.id]
    assert [
        one["invitation"] for one in (await isil.get("/v1/me/export"))["tournament_invitations"]
    ] == ["invited"]


async def test_a_blocker_and_a_bot_look_like_a_player_who_has_not_answered(system):
    host, blocker, later, entrant = await members(system, 4)
    await nights.block(system, blocker, host)
    bot = f"{next(iter(stems()))}417"
    night = await hold(system, host, blocker, later, entrant)
    await host.post(f"{night.path}/invitations", usernames=[bot.upper()])
    await night.enter(entrant)
    for one in (later, entrant):
        await nights.block(system, one, host)

    assert sorted(await invitees(host, night)) == ["entered", *["invited"] * 3]
    assert bot in await invitees(host, night, "name")
    for one in (blocker, later):
        assert await unread(system, one) == []
        assert await one.refused(f"{night.path}/entry") == UNKNOWN
        code = await nights.link_code(host, night)
        assert (await one.refused(f"{night.path}/invitation", link_code=code))[0] == 404
    assert await listed(entrant) == [night.id]


async def test_a_link_invites_whoever_has_it_until_it_is_replaced_or_they_are_removed(system):
    host, ada, can = await members(system, 3)
    night, guest = await hold(system, host, no_guests=True), await system.guest()
    path, old = f"{night.path}/invitation", await nights.link_code(host, night)
    dead = (404, "tournament_link_not_found")

    assert await ada.refused(path, link_code="ğ") == dead
    assert await guest.refused(path, link_code=old) == (403, "guest_account")
    await ada.post(path, link_code=f" https://club.example/join/{old.upper()}/ ")
    new = (await host.post(f"{night.path}/link"))["link_code"]
    assert await can.refused(path, link_code=old) == dead
    await ada.post(path, link_code=old)
    assert await invitees(host, night, "by_link") == [True]

    await nights.remove(host, night)
    assert await ada.refused(path, link_code=new) == dead
    await host.delete(f"{night.path}/link")
    assert await can.refused(path, link_code="") == await can.refused(path, link_code=new) == dead


async def test_the_operator_invites_by_name_and_can_keep_guests_out(system):
    admin, ada, guest = (
        await office.first_admin(system),
        await system.sign_up(),
        await system.guest(),
    )
    members_only = await knockout(system, no_guests=True)
    club = await knockout(system, key="club", invited_only=True)
    path = f"/v1/staff/tournaments/{club.id}/invitations"

    assert await guest.refused(f"{members_only.path}/entry") == (403, "guest_account")
    assert await ada.refused(f"{club.path}/entry") == UNKNOWN
    assert await admin.refused(path.replace(club.id, members_only.id), usernames=["Ada"]) == (
        409,
        "open_to_all",
    )
    await admin.post(path, usernames=[await name_of(ada)])
    assert await unread(system, ada) == [("invited", None)]
    for cup in (members_only, club):
        await cup.enter(ada)

    assert await listed(guest) == [members_only.id]
    assert [one["status"] for one in (await admin.get(path))["invitees"]] == ["entered"]
    assert await ada.refused(f"{club.path}/cancellation") == (403, "not_host")
    assert await name_of(ada) not in str(await admin.get("/v1/staff/trail"))


@pytest.mark.parametrize(("prizes", "points"), [([], [6, 2]), ([500], [3, 1])])
async def test_a_clubs_points_come_only_from_its_entrants_and_from_rooms_only_for_no_chips(
    system, prizes, points
):
    ada, can, late = await members(system, 3)
    cup = await running(system, [ada, can], no_guests=True, prizes=prizes)
    against_a_bot = await play(system, ada, BOT)
    await play(system, ada, late)
    await play(system, ada, can)
    await play(system, ada, can, mode=tb.MODE_PRIVATE)
    await void(system, await play(system, can, ada))
    await cup.enter(late)
    await pass_deadline(system, END)

    assert await cup.rows(ada, "points") == [(one,) for one in (*points, 0)]
    assert not (await effects(system, against_a_bot)).seats[0].tournaments
