"""An announcement reaches everybody, and costs the same for any number of them."""

import asyncio

import aiohttp
import pytest

from pisti_contracts.announcements_pb2 import AnnouncementChanged, AnnounceRequest
from pisti_contracts.interfaces import AnnouncementService
from pisti_gateway.http import limits
from tests.services.integrity.office import first_admin, published, stop
from tests.support.tampering import tamper

PATH = "/v1/staff/announcements"


@pytest.fixture
async def admin(system):
    return await first_admin(system)


def texts(bulletin):
    return [one["text_tr"] for one in bulletin["announcements"]]


async def shown(system):
    return texts(await system.visitor().get("/v1/bulletin"))


def path_of(record):
    return f"{PATH}/{record['announcement']['announcement_id']}"


async def test_players_and_visitors_see_it_come_and_go_and_so_do_those_who_come_later(
    system, admin
):
    player, visitor = await system.guest(), system.visitor()
    sockets = [await player.open_line(), await visitor.open_bulletin()]

    made = await admin.post(PATH, text="Çay hazır")
    sockets += [await player.open_line(), await visitor.open_bulletin()]
    for socket in sockets:
        await socket.shows("bulletin", lambda one: texts(one) == ["Çay hazır"])
    await admin.delete(path_of(made))

    for socket in sockets:
        await socket.shows("bulletin", lambda one: texts(one) == [])
    assert tamper(system, "inbox", "SELECT * FROM notices WHERE text IS NOT NULL") == []


async def test_it_ends_on_time_and_stays_in_the_staffs_list(system, admin):
    visitor = await system.visitor().open_bulletin()
    await admin.post(PATH, text="uzun")
    made = await admin.post(PATH, text="kısa", until_ms=system.clock.now_ms() + 3000)

    await system.advance(2)
    assert await shown(system) == ["kısa", "uzun"]
    await system.advance(1)

    assert await shown(system) == ["uzun"]
    await visitor.shows("bulletin", lambda one: texts(one) == ["uzun"])
    assert (await admin.delete(path_of(made)))["status"] == "ended"
    first = await admin.get(f"{PATH}?limit=1")
    second = await admin.get(f"{PATH}?limit=1&cursor={first['next']}")
    listed = first["announcements"] + second["announcements"]
    assert [(one["status"], one["staff"]) for one in listed] == [
        ("ended", "root"),
        ("shown", "root"),
    ]


async def test_each_language_gets_its_own_text_or_the_one_that_there_is(system, admin):
    for written, turkish, english in (
        ({"text_tr": "a", "text_en": "b"}, "a", "b"),
        ({"text_en": " b\r\nc "}, "b\nc", "b\nc"),
        ({"text": "x", "text_tr": "a"}, "a", "x"),
        ({"text_tr": "🂡" * 500, "text_en": " "}, "🂡" * 500, "🂡" * 500),
    ):
        made = (await admin.post(PATH, **written))["announcement"]
        assert (made["text_tr"], made["text_en"]) == (turkish, english)


async def test_a_fault_is_named_and_announces_nothing(system_on_either):
    system = system_on_either
    admin = await first_admin(system)

    for body, field, cause in (
        ({"text_tr": " \n"}, "text", "is empty"),
        ({"text_en": "x" * 501}, "text_en", "the most is 500"),
        ({"text": "a\x00"}, "text", "U+0000"),
        ({"text": "a", "until_ms": system.clock.now_ms()}, "until_ms", "in the future"),
        ({"text": "a", "key": "\x00"}, "key", "printable"),
    ):
        answer = await admin.call("POST", PATH, body)
        assert (answer.status, answer.body["field"]) == (422, field)
        assert cause in answer.body["detail"]
    assert (await admin.call("DELETE", f"{PATH}/%00")).refusal == (404, "announcement_not_found")
    assert await shown(system) == []


async def test_a_crowd_of_orders_makes_one_for_each_key_and_five_at_most(system_on_either):
    system = system_on_either
    admin = await first_admin(system)

    async def race(keys):
        orders = (admin.call("POST", PATH, {"text": key, "key": key}) for key in keys)
        return sorted(answer.status for answer in await asyncio.gather(*orders))

    assert await race("aaaa") == [201] * 4
    assert await admin.refused(PATH, text="b", key="a") == (409, "key_reused")
    assert await race("bcdefg") == [201] * 4 + [409] * 2
    assert len(await shown(system)) == 5


async def test_neither_the_feed_nor_the_trail_holds_the_text(system, admin):
    made = await admin.post(PATH, text="Zeynep", text_tr="Zeynep", text_en="Zeynep")
    for _ in range(2):
        await admin.delete(path_of(made))

    events = await published(system, AnnouncementChanged)
    assert [event.withdrawn for event in events] == [False, True]
    trail = (await admin.get("/v1/staff/trail"))["lines"]
    assert {"announce", "withdraw_announcement"} <= {line["action"] for line in trail}
    assert "Zeynep" not in f"{events} {trail}"


async def test_another_gateways_announcement_is_read_once_for_all_who_listen(system):
    lines = [await (await system.guest()).open_line() for _ in range(20)]
    await system.settle()
    before = system.metric("pisti_bulletin_reads_total", part="announcements")

    await system.client(AnnouncementService).announce(AnnounceRequest(key="k", text="Selam"))
    for line in lines:
        await line.shows("bulletin", lambda one: texts(one) == ["Selam"])
        await shown(system)

    assert system.metric("pisti_bulletin_reads_total", part="announcements") == before + 1


async def test_a_change_whose_event_is_lost_shows_within_ten_seconds(system, admin):
    await admin.post(PATH, text="Selam")
    await system.settle()
    tamper(system, "inbox", "UPDATE announcements SET withdrawn_at_ms = 1")

    await system.advance(10)

    assert await shown(system) == []


async def test_it_outlives_a_restart_and_needs_no_matchmaking(system, admin):
    await admin.post(PATH, text="Selam")

    await stop(system, "matchmaking")

    await (await system.visitor().open_bulletin()).shows("bulletin", texts)


async def test_an_address_has_so_many_visitors_sockets_and_gets_them_back(
    start_system, monkeypatch
):
    monkeypatch.setattr(limits, "_VISITORS_PER_ADDRESS", 12)
    system = await start_system(rate_limits=True)
    sockets = [await system.visitor().open_bulletin() for _ in range(12)]

    with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
        await system.visitor().open_bulletin()
    await (await system.guest()).open_line()
    await sockets.pop().close()
    await system.advance(70)

    sockets.append(await system.visitor().open_bulletin())
    assert not any(one.socket.closed for one in sockets)
