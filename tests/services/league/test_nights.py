"""The tournaments that members hold."""

import asyncio

import pytest

from pisti_contracts.tournaments_pb2 import TournamentTerms
from pisti_league.nights import rules
from pisti_platform.refusals import Conflict, Forbidden, Invalid, Limited
from tests.services.integrity import office
from tests.services.league import nights
from tests.services.league.cups import SELF_PLAYING, members, winners_of_round
from tests.services.league.nights import hold, invitees, listed, name_of, unread
from tests.services.league.scenes import ban, delete, prizes, sp, winnings

NOW = 1_000_000_000


def test_a_night_is_a_round_robin_for_invited_players_whose_check_in_is_open():
    terms = rules.terms_of(TournamentTerms(players=2, name=" "), NOW)
    assert (terms.format, terms.invited_only, terms.check_in_at_ms) == ("round_robin", True, NOW)
    assert not terms.HasField("name")


@pytest.mark.parametrize(
    "mistake", [{"prizes": [1]}, {"format": "points"}, {"max_entrants": 33}, {"name": "a\u202eb"}]
)
def test_a_night_has_no_prizes_and_is_small(mistake):
    with pytest.raises(Invalid) as refused:
        rules.terms_of(TournamentTerms(players=2, **mistake), NOW)
    assert [refused.value.facts["field"]] == list(mistake)


def test_a_member_holds_few_nights_at_a_time_and_in_a_day():
    rules.require_allowance(4, 5, [NOW] * 19, NOW)
    with pytest.raises(Forbidden, match="nights_off"):
        rules.require_allowance(0, 0, [], NOW)
    with pytest.raises(Limited):
        rules.require_allowance(0, 5, [NOW] * 20, NOW)


def test_in_esli_an_odd_player_does_not_count_towards_the_minimum():
    rules.require_enough(TournamentTerms(players=4, min_entrants=4), 5)
    with pytest.raises(Conflict, match="too_few_entrants"):
        rules.require_enough(TournamentTerms(players=4, min_entrants=5), 5)


@pytest.mark.parametrize("kind", ["knockout", "round_robin"])
async def test_a_night_is_called_started_and_played_for_no_chips_and_no_sp(start_system, kind):
    system = await start_system(**SELF_PLAYING)
    host, ada, absent = people = await members(system, 3)
    night = await hold(system, host, ada, absent, format=kind, name="Cuma Ligi")
    await night.enter(ada, absent)
    start = f"{night.path}/start"
    assert await ada.refused(start) == (403, "not_host")

    for _ in range(2):
        called = await host.post(start, call_only=True)
    assert (called["status"], called["entry"]["status"]) == ("check_in", "checked_in")
    assert called["terms"]["starts_at_ms"] == system.clock.now_ms() + rules.CALL_MS
    assert await unread(system, ada) == [("check_in_open", None)]
    assert await host.refused(start) == (409, "too_few_entrants")
    await ada.post(f"{night.path}/check-in")
    for _ in range(2):
        assert (await host.post(start))["status"] == "running"
    await system.settle()

    assert await absent.seated_at() is None
    position = (await invitees(host, night, "name")).index(await name_of(ada))
    assert (await nights.remove(host, night, position)).refusal == (409, "tournament_started")
    [winner] = await winners_of_round(system, [host, ada])
    await system.advance(10)
    assert await night.entries("place", winner) == [1]
    assert (await prizes(system), await winnings(*people), await sp(*people)) == (
        [],
        [0] * 3,
        [0] * 3,
    )
    assert await nights.trophies(absent, winner) == [("Cuma Ligi", night.id)]
    assert await nights.trophies(await system.sign_up(), winner) == []
    assert await host.refused(f"{night.path}/cancellation") == (409, "tournament_over")
    assert await system.faults() == []


async def test_only_a_member_holds_one_with_a_decent_title_and_once_for_each_request(start_system):
    system = await start_system(max_league_nights=1)
    host, guest, path = await system.sign_up(), await system.guest(), "/v1/tournaments"

    assert await guest.refused(path) == (403, "guest_account")
    for title in ("orospu çocukları", "bedava çip www.bahis.com"):
        assert await host.refused(path, name=title) == (422, "title_not_allowed")
    assert await host.refused(path, usernames=["Kimse"]) == (404, "player_not_found")
    assert await host.refused(path, starts_at_ms=1) == (422, "invalid_request")

    order = {"name": "Vale & Papaz <b>Ligi</b> 2027", "request_id": "once"}
    held = await asyncio.gather(*(host.post(path, **order) for _ in range(3)))
    assert {one["tournament_id"] for one in held} == set(await listed(host))
    assert held[0]["terms"]["name"] == order["name"]
    assert await host.refused(path) == (409, "too_many_nights")
    await host.post(f"{path}/{held[0]['tournament_id']}/cancellation")
    season = await hold(system, host, format="round_robin", days_between_nights=7)
    assert await host.refused(f"{season.path}/start") == (409, "season_cannot_start_early")


async def test_the_host_and_the_staff_can_cancel_it_and_the_others_are_told(system):
    admin, (host, ada, silent) = await office.first_admin(system), await members(system, 3)
    first = await hold(system, host, ada, silent)
    await first.enter(ada)
    await host.post(f"{first.path}/cancellation")
    assert await first.status(ada) == ("cancelled", "host")
    assert [await unread(system, one) for one in (host, ada, silent)] == [
        [],
        [("cancelled", None)],
        [],
    ]

    second = await hold(system, host, host_sits_out=True)
    [shown] = (await admin.get("/v1/staff/tournaments"))["tournaments"]
    assert (shown["host"]["name"], shown["entrants"]) == (await name_of(host), 0)
    await admin.post(f"/v1/staff/tournaments/{second.id}/cancellation")
    assert await unread(system, host) == [("cancelled", None)]


@pytest.mark.parametrize(("goes", "title"), [(ban, "Cuma"), (delete, None)])
async def test_without_its_host_a_night_is_off_unless_it_has_begun(system, goes, title):
    host, ada, can = await members(system, 3)
    begun = await hold(system, host, ada, can, name="Cuma", host_sits_out=True)
    ahead = await hold(system, host, ada, starts_at_ms=system.clock.now_ms() + 10**9)
    code = await nights.link_code(host, begun)
    await begun.draw(ada, can)

    await goes(system, host)

    assert await ahead.status(ada) == ("cancelled", "host_gone")
    assert await begun.status(ada) == ("running", None)
    assert (await ada.get(begun.path))["terms"]["name"] == title
    newcomer = await system.sign_up()
    assert (await newcomer.refused(f"{begun.path}/invitation", link_code=code))[0] == 404


async def test_deletion_erases_a_players_invitations(system):
    host, ada = await members(system, 2)
    night = await hold(system, host, ada)
    await delete(system, ada)
    assert (await invitees(host, night), await listed(ada, "invited")) == ([], [])
