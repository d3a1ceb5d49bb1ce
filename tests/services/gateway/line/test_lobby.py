"""The lobby is read once for all its viewers, and sent only when it differs."""

import asyncio

from pisti_contracts.interfaces import LobbyService
from pisti_contracts.lobby_pb2 import Attendee, NoteAttendanceRequest
from pisti_platform.ids import new_id
from tests.services.gateway.line.steps import sent


def reads(system):
    return system.metric("pisti_lobby_reads_total", part="counts")


async def watching_visitor(system):
    socket = await system.visitor().open_bulletin()
    await socket.send(type="watch", view="lobby")
    await socket.value("lobby")
    return socket


async def test_a_change_is_read_once_and_reaches_every_viewer(system):
    ada, can, not_watching = [await system.guest() for _ in range(3)]
    viewers = [await ada.open_line(), await can.open_line()]
    for line in viewers:
        await line.watch("lobby")
    viewers.append(await watching_visitor(system))
    other_line, before = await not_watching.open_line(), reads(system)

    await ada.queue(people_only=True)

    for viewer in viewers:
        assert (await viewer.shows("lobby", lambda shown: shown["waiting"]))["online"] == 3
    assert reads(system) - before == 1
    await sent(system, viewers[1])
    await system.advance(5)
    assert await sent(system, viewers[1]) == await sent(system, other_line) == []


async def test_a_crowd_that_asks_costs_one_read_a_second_and_nobody_costs_none(system):
    before = reads(system)

    await asyncio.gather(*(system.visitor().get("/v1/lobby") for _ in range(20)))
    await system.advance(5)

    assert reads(system) - before == 1


async def test_a_crowd_is_counted_less_often_but_well_within_ten_seconds(system):
    crowd = [Attendee(account_id=new_id(0, system.random)) for _ in range(5000)]
    for start in range(0, 5000, 1000):
        report = NoteAttendanceRequest(gateway="another", present=crowd[start : start + 1000])
        await system.client(LobbyService).note_attendance(report)
    visitor = system.visitor()
    assert (await visitor.get("/v1/lobby"))["online"] == 5000

    await system.guest()
    await system.advance(3)
    assert (await visitor.get("/v1/lobby"))["online"] == 5000
    await system.advance(1)
    assert (await visitor.get("/v1/lobby"))["online"] == 5001


async def test_somebody_who_comes_online_is_shown_though_no_event_says_so(system):
    visitor = await watching_visitor(system)

    await system.guest()
    await system.advance(2)

    await visitor.shows("lobby", lambda shown: shown["online"] == 1)


async def test_an_outage_ends_in_a_refusal_and_not_in_old_counts(system):
    line = await (await system.guest()).open_line()
    await line.watch("lobby")
    visitor = await watching_visitor(system)

    system.databases["matchmaking"].is_down = True
    await system.advance(3)
    assert (await system.visitor().get("/v1/lobby"))["online"] == 1
    await system.advance(5)

    assert (await system.visitor().call("GET", "/v1/lobby")).refusal == (503, "unavailable")
    for viewer in (line, visitor):
        assert (await viewer.next("refusal"))["view"] == "lobby"
    system.databases["matchmaking"].is_down = False
    await system.advance(3)
    for viewer in (line, visitor):
        assert (await viewer.value("lobby"))["online"] == 1


async def test_an_open_room_comes_and_goes_on_the_line(system):
    host, viewer = await system.guest(), await system.guest()
    line = await viewer.open_line()
    assert (await line.watch("open_rooms"))["value"] == {"rooms": [], "next": None}

    code = (await host.post("/v1/rooms", players=2, open_to_all=True))["code"]
    assert (await line.value("open_rooms"))["rooms"][0]["code"] == code

    await host.post(f"/v1/rooms/{code}/leave")
    await system.advance(1)
    assert (await line.value("open_rooms"))["rooms"] == []
