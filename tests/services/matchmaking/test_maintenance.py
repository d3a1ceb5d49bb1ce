"""Maintenance seats nobody new by any way, costs nobody anything, and lets matches end."""

import asyncio

import pytest

from pisti_contracts.interfaces import MatchmakingService
from pisti_contracts.maintenance_pb2 import MaintenanceChanged
from pisti_contracts.matchmaking_pb2 import SeatTournamentMatchRequest
from pisti_platform.refusals import Conflict
from tests.services.integrity.office import first_admin, sit_in_kahvehane
from tests.services.matchmaking.scenes import (
    SELF_PLAYING,
    befriend,
    chips,
    finish,
    formed,
    guests,
    members,
    published,
    queue_all,
    rematch_off,
    whereabouts,
)
from tests.support.tampering import tamper

PATH = "/v1/staff/maintenance"
REFUSED = (409, "maintenance")


@pytest.fixture
async def admin(system):
    return await first_admin(system)


async def begin(admin, **order):
    answer = await admin.call("PUT", PATH, order)
    assert answer.status == 200, answer.body
    return answer.body


async def told(person):
    notices = (await person.get("/v1/me/notices"))["notices"]
    return [(one["kind"], one["reason"]) for one in notices]


async def test_every_way_to_a_table_is_closed_until_it_ends(system, admin):
    host, ada = await members(system, 2)
    friend_id = await befriend(ada, host)
    room = f"/v1/rooms/{(await host.post('/v1/rooms', players=2))['code']}"

    await begin(admin)

    for person, path, body in (
        (ada, "/v1/queue", {"players": 2}),
        (ada, "/v1/queue", {"players": 2, "lounge": "kahvehane"}),
        (ada, "/v1/practice", {"players": 2}),
        (ada, "/v1/rooms", {"players": 2}),
        (ada, f"{room}/join", {}),
        (host, f"{room}/invitations", {"friend_id": friend_id}),
        (host, f"{room}/start", {"bots": "easy"}),
    ):
        assert await person.refused(path, **body) == REFUSED, path
    match = {"key": "k", "tournament_id": "t", "rules": "classic"}
    request = SeatTournamentMatchRequest(account_ids=[host.account_id, ada.account_id], **match)
    with pytest.raises(Conflict, match="maintenance"):
        await system.client(MatchmakingService).seat_tournament_match(request)
    lounge = (await ada.get("/v1/lounges"))["lounges"][0]
    assert (lounge["may_sit"], lounge["refusal"]["code"]) == (False, "maintenance")
    assert await formed(system) == []

    await admin.delete(PATH)
    await ada.post(f"{room}/join")
    assert (await host.post(f"{room}/start"))["table_id"]


async def test_everybody_is_told_why_and_until_when_while_that_is_true(system, admin):
    ada, until_ms = await system.guest(), system.clock.now_ms() + 60_000
    line = await ada.open_line()

    await begin(admin, text_tr="Yeni sürüm", text_en="New release", until_ms=until_ms)

    shown = (await line.shows("bulletin", lambda one: one["maintenance"]))["maintenance"]
    assert (shown["text_tr"], shown["until_ms"]) == ("Yeni sürüm", until_ms)
    problem = (await ada.call("POST", "/v1/queue", {"players": 2})).body
    assert problem["detail"].endswith("New release")
    assert problem["until_ms"] == until_ms
    await system.advance(60)
    await line.shows("bulletin", lambda one: one["maintenance"]["until_ms"] is None)
    assert (await ada.call("POST", "/v1/queue", {"players": 2})).body["until_ms"] is None


async def test_waiting_tickets_are_taken_away_with_a_reason(system, admin):
    ada, can = await members(system, 2)
    await ada.queue()
    await can.queue(4, lounge="kahvehane")

    await begin(admin)
    await system.advance(10)

    for person in (ada, can):
        assert (await whereabouts(person))["dropped"]["code"] == "maintenance"
        assert ("ticket_dropped", "maintenance") in await told(person)
    assert await formed(system) == []


@pytest.mark.parametrize("late", [("wallet", "accounts"), ("matchmaking", "wallet")])
async def test_stakes_that_are_being_held_go_back(system, admin, lag, late):
    people = await members(system, 2)
    lag.start(*late)
    await queue_all(system, people, lounge="kahvehane")

    await begin(admin)
    lag.end(*late)
    await system.advance(3)

    for person in people:
        assert await chips(person) == (10_000, 0)
        assert (await whereabouts(person))["dropped"]["code"] == "maintenance"
    assert (await formed(system), await system.faults()) == ([], [])


async def test_a_staked_rematch_whose_stakes_are_heard_of_after_its_end_is_off(start_system, lag):
    system = await start_system(**SELF_PLAYING)
    admin, people = await first_admin(system), await members(system, 2)
    await queue_all(system, people, lounge="kahvehane")
    await finish(system, people)
    before = [await chips(person) for person in people]
    lag.start("matchmaking", "wallet")
    for person in people:
        await person.post("rematch")
    await system.advance(1)
    assert (await chips(people[0]))[1] == 500

    await begin(admin)
    await admin.delete(PATH)
    lag.end("matchmaking", "wallet")
    await system.advance(3)

    assert [await chips(person) for person in people] == before
    assert await people[0].get("rematch") == rematch_off("called_off")
    assert (len(await formed(system)), await system.faults()) == (1, [])


async def test_one_whose_table_comes_to_nothing_does_not_go_back_to_the_queue(system, admin):
    came, stayed_away = await members(system, 2)
    for person in (came, stayed_away):
        await person.queue(lounge="kahvehane")
    await system.advance(1)
    await came.seated_at()
    await came.send_seed()

    await begin(admin)
    for _ in range(6):
        await came.seated_at()
        await system.advance(10)

    assert (await whereabouts(came))["dropped"]["code"] == "maintenance"
    assert await chips(came) == (10_000, 0)


async def test_running_matches_are_counted_until_they_end(system, admin):
    people = await sit_in_kahvehane(system)
    practising = await (await system.guest()).practice()

    def counts(status):
        return status["running_matches"], status["seated_players"], status["open_practices"]

    assert counts(await begin(admin)) == (1, 2, 1)
    await practising.play_on(plays=1)
    for person in people:
        await person.post("leave")
    await system.settle()

    assert counts(await admin.get(PATH)) == (0, 0, 1)


async def test_watching_the_count_adds_nothing_to_the_trail(admin):
    await begin(admin)

    await admin.get(PATH)

    assert (await admin.get("/v1/staff/trail"))["lines"][1]["action"] == "begin_maintenance"


async def test_a_refusal_does_not_end_a_practice_that_was_left(system, admin):
    ada = await (await system.guest()).practice()
    await system.advance(120)
    await begin(admin)

    assert await ada.refused("/v1/queue", players=2) == REFUSED
    assert (await ada.state())["status"] == "playing"


async def test_a_rematch_waits_and_must_be_asked_for_again(start_system):
    system = await start_system(**SELF_PLAYING)
    admin, people = await first_admin(system), await guests(system, 2)
    await queue_all(system, people)
    ada, can = await finish(system, people)
    await ada.post("rematch")
    line = await ada.open_line()

    await begin(admin)
    await line.shows("rematch", lambda one: one == rematch_off("maintenance"), ada.table_id)
    assert await can.refused("rematch") == REFUSED
    await admin.delete(PATH)

    again = await line.shows("rematch", lambda one: one["available"], ada.table_id)
    assert again["accepted"] == []


async def test_no_table_forms_after_it_has_begun_in_a_crowd(system_on_either):
    system = system_on_either
    admin, people = await first_admin(system), await guests(system, 16)

    async def begin_and_count():
        return (await begin(admin))["running_matches"]

    joins = [person.call("POST", "/v1/queue", {"players": 2}) for person in people]
    running, *answers = await asyncio.gather(begin_and_count(), *joins)
    await system.advance(7)

    assert {answer.body.get("code") for answer in answers} <= {None, "maintenance"}
    assert len(await formed(system)) == running
    assert [(await whereabouts(person))["ticket"] for person in people] == [None] * 16


async def test_it_outlives_a_restart_and_a_repeat_changes_nothing(system, admin):
    ada, began_ms = await system.guest(), system.clock.now_ms()
    for text in ("Bakım", "Bakım", "Uzadı"):
        await begin(admin, text=text)
        await system.advance(1)

    await system.restart()

    assert await ada.refused("/v1/queue", players=2) == REFUSED
    shown = (await system.visitor().get("/v1/bulletin"))["maintenance"]
    assert (shown["text_en"], shown["since_ms"]) == ("Uzadı", began_ms)
    for _ in range(2):
        await admin.delete(PATH)
    assert [one.on for one in await published(system, MaintenanceChanged)] == [True, True, False]


async def test_the_audit_finds_a_switch_that_was_not_published(system):
    tamper(system, "matchmaking", "INSERT INTO maintenance VALUES (1, '', '', NULL)")

    assert await system.faults() == ["maintenance is on, but that was not published"]
