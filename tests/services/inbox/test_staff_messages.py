"""What the staff write to one player is a notice, and is kept nowhere else."""

import pytest

from pisti_contracts.events import EVENTS
from pisti_wiring.feed import Feed
from tests.services.integrity.office import first_admin, hire
from tests.support.players import PASSWORD
from tests.support.tampering import tamper


@pytest.fixture
async def admin(system):
    return await first_admin(system)


def to(player):
    return f"/v1/staff/players/{player.account_id}/messages"


async def messages(person, path="/v1/me/staff-messages"):
    return [(one["text"], one["read"]) for one in (await person.get(path))["messages"]]


async def test_it_comes_at_once_to_that_player_alone_and_support_sees_when_it_is_read(
    system, admin
):
    agent, ada, can = await hire(admin, "support"), await system.guest(), await system.guest()
    line = await ada.open_line()

    await agent.post(to(ada), text=" <b>Selam</b>\r\nAda ")

    notice = await line.notice()
    assert (notice["kind"], notice["text"]) == ("staff_message", "<b>Selam</b>\nAda")
    assert await messages(can) == []
    await ada.post("/v1/me/notices/read", notice_ids=[notice["notice_id"]])
    await agent.post(to(ada), text="Yine")
    assert await messages(agent, to(ada)) == [("Yine", False), (notice["text"], True)]


async def test_a_key_sends_once(system_on_either):
    admin, ada = await first_admin(system_on_either), await system_on_either.guest()
    sent = await admin.post(to(ada), text="Selam", key="k")
    await ada.post("/v1/me/notices/read", up_to_seq=sent["seq"])

    await admin.post(to(ada), text="Selam", key="k")

    assert await admin.refused(to(ada), text="Başka", key="k") == (409, "key_reused")
    assert await messages(ada) == [("Selam", True)]


async def test_an_empty_or_long_text_and_an_unknown_account_are_refused(system, admin):
    ada = await system.guest()

    for text in (" ", "ş" * 2001, "\x1b[2J"):
        assert await admin.refused(to(ada), text=text) == (422, "invalid_request")
    nobody = f"/v1/staff/players/{'0' * 26}/messages"
    assert await admin.refused(nobody, text="Selam") == (404, "account_not_found")
    assert tamper(system, "inbox", "SELECT * FROM notices WHERE text IS NOT NULL") == []


async def test_a_banned_player_can_read_it(system, admin):
    ada = await system.guest()
    await admin.call("PUT", f"/v1/staff/players/{ada.account_id}/ban", {"reason": "şike"})

    await admin.post(to(ada), text="İtirazını inceliyoruz.")

    assert await messages(ada) == [("İtirazını inceliyoruz.", False)]


async def test_it_is_exported_and_deletion_leaves_no_trace_of_it(system, admin):
    ada = await system.sign_up()
    await admin.post(to(ada), text="gizli")
    assert "gizli" in [one["text"] for one in (await ada.get("/v1/me/export"))["notices"]]

    await ada.post("/v1/me/deletion", password=PASSWORD)
    await system.advance(5)

    assert await admin.refused(to(ada), text="gizli") == (404, "account_not_found")
    trail = (await admin.get(f"/v1/staff/trail?subject={ada.account_id}"))["lines"]
    assert [line["action"] for line in trail] == ["message_player"] * 3
    events = [one async for one in Feed(system.databases, EVENTS).news()]
    assert "gizli" not in f"{trail} {events} {tamper(system, 'inbox', 'SELECT * FROM notices')}"
    assert await system.faults() == []
