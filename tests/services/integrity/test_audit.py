import pytest

from pisti_integrity.rebuild import PROJECTIONS
from pisti_platform.inspection import Inspection
from pisti_wiring.audit import faults_of
from tests.services.integrity.office import abandoned_practice
from tests.support.tampering import tamper


@pytest.fixture
async def voided(system, admin):
    player = await abandoned_practice(system)
    await admin.post(f"/v1/staff/matches/{player.table_id}/void", reason="deneme")
    await admin.get("/v1/staff/disputes")
    await system.settle()
    assert await faults(system) == ""
    return system


async def faults(system):
    return "\n".join([fault async for fault in faults_of("integrity", system.databases)])


async def test_the_audit_finds_a_lost_void_and_a_lost_line_of_the_trail(voided):
    tamper(voided, "integrity", "DELETE FROM trail WHERE action = 'void_match'")
    assert "but is numbered up to" in await faults(voided)
    assert "the trail lacks the void_match" in await faults(voided)

    tamper(voided, "integrity", "DELETE FROM voids")
    assert "0 voidings on file and 1 published" in await faults(voided)


async def test_a_damaged_list_of_matches_is_found_and_rebuilt(voided):
    inspection = Inspection(voided.databases["integrity"], voided.databases)

    for damage in (
        "UPDATE matches SET outcome = NULL",
        "DELETE FROM matches",
        "INSERT INTO matches SELECT 'extra', spec, outcome FROM matches",
        "UPDATE seats SET account_id = 'another'",
        "INSERT INTO seats VALUES ('another', 'no table')",
    ):
        tamper(voided, "integrity", damage)
        assert "listed" in await faults(voided), damage
        await PROJECTIONS["matches"](inspection, lambda done, total: None)
        assert await faults(voided) == "", damage
