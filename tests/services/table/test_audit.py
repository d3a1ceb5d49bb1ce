"""The audit passes on sound data, and names each kind of planted damage."""

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts.table_pb2 import SeatVacated
from pisti_platform.inspection import Inspection
from pisti_platform.settings import CannotStart
from pisti_table.rebuild import PROJECTIONS
from tests.services.table.feed import published, table_faults
from tests.support.tampering import tamper

LAST_PLAY = "(SELECT max(position) FROM match_log WHERE name = 'card_played')"


@pytest.fixture
async def finished(system):
    await (await (await system.guest()).practice()).post("leave")
    await system.settle()
    assert await system.faults() == []
    return system


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("DELETE FROM match_log WHERE position = 20", "entries are missing"),
        ("DELETE FROM match_log WHERE name = 'ended'", "projected score differs"),
        ("DELETE FROM match_log", "entries are missing"),
        (f"UPDATE match_log SET body = x'ff' WHERE position = {LAST_PLAY}", "cannot be read"),
        (f"UPDATE match_log SET version = 9 WHERE position = {LAST_PLAY}", "cannot be read"),
        ("UPDATE match_log SET at_ms = at_ms + 1 WHERE position = 30", "log was changed"),
        ("UPDATE matches SET total_0 = total_0 + 1", "projected score differs"),
        ("DELETE FROM matches", "projected score differs"),
        ("DELETE FROM outbox WHERE position = 2", "should hold exactly"),
        ("UPDATE outbox SET payload = x'' WHERE type LIKE '%TableClosed'", "published differs"),
        ("UPDATE cursors SET position = position + 5", "no longer has"),
    ],
)
async def test_the_audit_finds_damage(finished, damage, fault):
    tamper(finished, "table", damage)

    assert any(fault in found for found in await finished.faults())


async def test_the_audit_finds_a_steered_deal_in_a_running_match_and_names_no_card(system):
    await (await system.guest()).practice()
    [(body,)] = tamper(system, "table", "SELECT body FROM match_log WHERE name = 'hand_dealt'")
    dealt = ev.HandDealt.FromString(body)
    dealt.deck[40], dealt.deck[41] = dealt.deck[41], dealt.deck[40]
    tamper(
        system,
        "table",
        "UPDATE match_log SET body = ? WHERE name = 'hand_dealt'",
        dealt.SerializeToString(),
    )

    [fault] = await system.faults()

    assert fault.endswith("entry 7: the deal does not follow from the seeds")


async def test_a_seat_vacated_as_an_earlier_release_published_it_is_no_fault(finished):
    [event] = await published(finished, SeatVacated)
    bare = SeatVacated(table_id=event.table_id, account_id=event.account_id)
    change = "UPDATE outbox SET payload = ? WHERE type LIKE '%SeatVacated'"
    tamper(finished, "table", change, bare.SerializeToString())

    assert await table_faults(finished) == []


async def test_projected_scores_can_be_dropped_and_rebuilt(finished):
    tamper(finished, "table", "UPDATE matches SET table_id = 'of no match'")
    progress = []

    inspection = Inspection(finished.databases["table"], finished.databases)
    await PROJECTIONS["matches"](inspection, lambda *step: progress.append(step))

    assert await finished.faults() == []
    assert progress[-1] == (2, 2)


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM match_log WHERE name = 'ended' AND table_id = ?",
        "UPDATE match_log SET body = x'ff' WHERE position = 20 AND table_id = ?",
    ],
)
async def test_a_rebuild_names_a_damaged_log_and_remakes_the_rest(finished, damage):
    [(damaged,)] = tamper(finished, "table", "SELECT table_id FROM matches")
    await finished.advance(1)
    sound = (await (await finished.guest()).practice()).table_id
    tamper(finished, "table", damage, damaged)
    tamper(finished, "table", "DELETE FROM matches")

    inspection = Inspection(finished.databases["table"], finished.databases)
    with pytest.raises(CannotStart, match=f"damaged log: {damaged}$"):
        await PROJECTIONS["matches"](inspection, lambda *_: None)

    assert tamper(finished, "table", "SELECT table_id FROM matches") == [(sound,)]


@pytest.mark.parametrize("change", ["UPDATE match_log SET at_ms = 0", "DELETE FROM outbox"])
async def test_the_database_itself_refuses_to_edit_an_event(system_on_either, change):
    await (await system_on_either.guest()).practice()

    with pytest.raises(DBAPIError, match="append-only"):
        await system_on_either.databases["table"].write(lambda t: t.execute(text(change)))
