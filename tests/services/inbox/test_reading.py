"""Listing notices, and marking them read."""

import pytest

from pisti_contracts.chat_pb2 import ReportUpheld
from tests.services.inbox import post
from tests.services.inbox.post import about, notices, publish

NOTICES, READ = "/v1/me/notices", "/v1/me/notices/read"


async def with_notices(system, count):
    player = await system.sign_up()
    await publish(system, *[ReportUpheld(**about(player))] * count)
    return player


async def test_pages_are_newest_first_and_neither_skip_nor_repeat(system_on_either):
    ada = await with_notices(system_on_either, 5)
    first = await ada.get(f"{NOTICES}?limit=3")
    await publish(system_on_either, ReportUpheld(**about(ada)))

    second = await ada.get(f"{NOTICES}?limit=3&cursor={first['next']}")

    assert [one["seq"] for one in first["notices"] + second["notices"]] == [5, 4, 3, 2, 1]
    assert (second["next"], second["unread"], second["seq"]) == (None, 6, 6)


async def test_notices_are_read_by_id_or_up_to_a_number_and_each_change_is_announced(
    system_on_either,
):
    ada = await with_notices(system_on_either, 4)
    newest = (await notices(ada))[0]["notice_id"]

    for _ in range(2):
        answer = await ada.post(READ, notice_ids=[newest, "unknown\0"], up_to_seq=2)

    assert answer == {"unread": 1}
    assert [one["seq"] for one in await notices(ada, "&unread=true")] == [3]
    assert await post.announced(system_on_either, ada) == [4, 4]


async def test_nobody_reads_another_s_notice(system):
    ada, can = await with_notices(system, 1), await system.guest()
    (notice,) = await notices(ada)

    await can.post(READ, notice_ids=[notice["notice_id"]], up_to_seq=9)

    assert await notices(ada) == [notice]
    assert await can.get(NOTICES) == {"notices": [], "next": None, "unread": 0, "seq": 0}


@pytest.mark.parametrize("query", ["cursor=x", "limit=101", "unread=perhaps"])
async def test_a_page_that_makes_no_sense_is_refused(system, query):
    answer = await (await system.guest()).call("GET", f"{NOTICES}?{query}")

    assert (answer.status, answer.body["field"]) == (422, query.partition("=")[0])


async def test_a_notice_that_is_heard_of_late_is_listed_by_when_it_happened(system_on_either):
    ada = await system_on_either.sign_up()
    now_ms = system_on_either.clock.now_ms()
    for ago_ms in (0, 5000, 1000, 5000):
        late = ReportUpheld(account_id=ada.account_id, at_ms=now_ms - ago_ms)
        await publish(system_on_either, late)

    first = await ada.get(f"{NOTICES}?limit=3")
    second = await ada.get(f"{NOTICES}?limit=3&cursor={first['next']}")

    assert [one["seq"] for one in first["notices"] + second["notices"]] == [1, 3, 4, 2]
