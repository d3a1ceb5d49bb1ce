"""StaffActed: the audit trail as the feed has it."""

import asyncio

import pytest
from sqlalchemy import func, select

from pisti_contracts.staff_pb2 import StaffActed
from pisti_integrity.schema import trail
from pisti_integrity.staff import trail_events
from tests.services.integrity.office import abandoned_practice, first_admin, hire, published
from tests.support.tampering import tamper


async def acts(system):
    return sorted(await published(system, StaffActed), key=lambda one: one.number)


def write_as_the_first_release(transaction, count):
    last = transaction.execute(select(func.max(trail.c.id))).scalar() or 0
    line = {"at_ms": 7, "staff": "root", "action": "list_disputes", "subject": "", "detail": "{}"}
    transaction.execute(trail.insert().values([line | {"id": last + n + 1} for n in range(count)]))


async def test_each_line_of_the_trail_is_one_event_under_its_members_id(system, admin, agent):
    player = await abandoned_practice(system)
    await agent.post(f"/v1/staff/matches/{player.table_id}/void", reason="deneme")
    await agent.call("GET", "/v1/staff/flags")
    await agent.call("POST", "/v1/staff/disputes/12/answer", {"answer": "tamam"})
    await system.restart()

    members = (await admin.get("/v1/staff/members"))["members"]
    root, support = (one["staff_id"] for one in members)
    lines = (await admin.get("/v1/staff/trail"))["lines"][::-1]
    events = await acts(system)

    assert [(one.number, one.at_ms) for one in events] == [
        (line["number"], line["at_ms"]) for line in lines
    ]
    assert [(one.staff_id, one.action, one.subject, one.refusal) for one in events[:8]] == [
        ("operator", "add_member", root, ""),
        (root, "sign_in", "", ""),
        (root, "add_member", support, ""),
        (support, "sign_in", "", ""),
        (support, "void_match", player.table_id, ""),
        (support, "list_flags", "", "role_needed"),
        (support, "answer_dispute", "12", ""),
        (support, "answer_dispute", "12", "dispute_not_found"),
    ]


async def test_no_name_and_nothing_typed_reaches_the_feed(system, admin):
    member, player = await hire(admin, "admin", "zeynep"), await system.sign_up()
    # The second has an id's length and letters.
    for name in ("zeynep", "zeynep" * 4 + "34"):
        for page in (f"matches/{name}", f"matches?query={name}", f"flags/{name}"):
            await member.call("GET", f"/v1/staff/{page}")
        await member.call("GET", f"/v1/staff/flags?account_id={name}")
        await member.call("PUT", f"/v1/staff/members/{name}", {"role": "admin"})
        await member.call("PUT", f"/v1/staff/players/{name}/ban", {"reason": "x"})
    await member.call("PUT", f"/v1/staff/players/{player.account_id}/ban", {"reason": "zeynep"})

    stored = tamper(system, "integrity", "SELECT key, payload FROM outbox")

    assert (await acts(system))[-1].subject == player.account_id
    assert "zeynep" not in str(stored) and "root" not in str(stored)


async def test_the_first_releases_lines_reach_the_feed_once(system_on_either, monkeypatch):
    monkeypatch.setattr(trail_events, "LINES_PER_STEP", 2)
    system, database = system_on_either, system_on_either.databases["integrity"]
    await database.write(write_as_the_first_release, 5)
    admin = await first_admin(system)
    assert await system.faults() == []

    await asyncio.gather(*(trail_events.publish_backlog(database) for _ in range(3)))
    await database.write(write_as_the_first_release, 1)
    await admin.get("/v1/staff/disputes")
    await system.advance(11)

    events = await acts(system)
    assert [one.number for one in events] == list(range(1, 10))
    assert {one.staff_id for one in events} == {"operator", events[5].subject}
    assert await system.faults() == []


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        ("UPDATE trail SET staff = 'another' WHERE id = 2", "is not as it was published"),
        ("UPDATE trail SET refusal = 'role_needed' WHERE id = 2", "is not as it was published"),
        ("DELETE FROM trail WHERE id = 2", "was published, but is not on file"),
    ],
)
async def test_the_audit_finds_a_line_that_differs_from_the_feed(system, admin, edit, fault):
    tamper(system, "integrity", edit)

    (found,) = await system.faults()
    assert found.endswith(f"line 2 of the trail {fault}")
