import pytest
from sqlalchemy import text

from pisti_accounts.rebuild import PROJECTIONS
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_contracts.wallet_pb2 import POSTING_KIND_SETTLED, LedgerPosted, StakesHeld
from tests.services.accounts.staking import (
    accounts_faults,
    inspection,
    publish,
    report_xp,
    reserve,
    set_vip,
    table_closed,
)
from tests.services.integrity.office import sit_in_kahvehane
from tests.services.wallet.lounge import request_for
from tests.support.players import PASSWORD
from tests.support.tampering import tamper


async def with_history(site):
    """A player with 5 XP reported and 50 won, beside one who lost and was then deleted."""
    player, gone = await site.sign_up(), await site.sign_up()
    await report_xp(player, 5)
    await reserve(player, "t1")
    await publish(site, "t1", StakesHeld(table_id="t1"))
    seats = [(player.account_id, {"won": True}), (gone.account_id, {})]
    await publish(site, "t2", table_closed("t2", seats))
    await gone.post("/v1/me/deletion", password=PASSWORD)
    assert await accounts_faults(site) == []
    return player, gone


async def damage(site, statement):
    await site.databases["accounts"].write(lambda transaction: transaction.execute(text(statement)))


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ("UPDATE accounts SET xp = xp + 1", "has 56 XP, but earned 55"),
        ("DELETE FROM reports", "has 55 XP, but earned 50"),
        ("UPDATE stake_outcomes SET released = true", "count as released, but are held"),
        ("DELETE FROM stake_outcomes", "count as unanswered, but are held"),
        ("DELETE FROM accounts", "was registered and never deleted, but is missing"),
        ("INSERT INTO ended_stakes VALUES ('t1')", "count as ended, but have not"),
        ("UPDATE accounts SET account_id = 'other'", "was never registered"),
        ("UPDATE accounts SET account_id = '{gone}'", "was deleted, but is still stored"),
        ("UPDATE sessions SET account_id = '{gone}'", "does not exist, but has rows in sessions"),
    ],
)
async def test_the_audit_finds_planted_damage(site, statement, fault):
    _, gone = await with_history(site)
    tamper(site, "accounts", statement.format(gone=gone.account_id))
    assert fault in "\n".join(await accounts_faults(site))


@pytest.mark.parametrize(
    "statement", ["DELETE FROM reservations", "UPDATE reservations SET amount = 0"]
)
async def test_the_audit_finds_a_stake_that_the_limit_does_not_count(system, statement):
    await sit_in_kahvehane(system)
    await system.settle()
    assert await accounts_faults(system) == []
    await damage(system, statement)
    assert "but its limit counts 0" in "\n".join(await accounts_faults(system))


async def test_an_event_on_its_way_is_no_fault(site):
    player, _ = await with_history(site)
    site.databases["accounts"].writes_may_pass.clear()
    await publish(site, "t3", table_closed("t3", [(player.account_id, {}), ("", {})]))
    await publish(site, "t4", StakesHeld(table_id="t4"))
    assert await accounts_faults(site) == []
    assert (await player.get("/v1/me"))["xp"] == 55
    site.databases["accounts"].writes_may_pass.set()
    assert await accounts_faults(site) == []
    assert (await player.get("/v1/me"))["xp"] == 75


async def test_a_rebuild_restores_xp_and_reports_its_progress(site_on_either):
    player, _ = await with_history(site_on_either)
    await damage(site_on_either, "UPDATE accounts SET xp = 0")
    progress = []
    await PROJECTIONS["xp"](inspection(site_on_either), lambda *step: progress.append(step))
    assert (await player.get("/v1/me"))["xp"] == 55
    assert progress == [(0, 1), (1, 1)]
    assert await accounts_faults(site_on_either) == []


async def test_a_rebuild_restores_the_stakes_that_have_ended(site):
    await publish(site, "t1", LedgerPosted(kind=POSTING_KIND_SETTLED, reference="t1"))
    await damage(site, "UPDATE ended_stakes SET table_id = 't2'")
    assert len(await accounts_faults(site)) == 2
    await PROJECTIONS["ended_stakes"](inspection(site), lambda *_: None)
    assert await accounts_faults(site) == []


@pytest.mark.parametrize("order", [(0, 1, 1), (1, 0, 1)])
async def test_a_void_takes_the_matchs_xp_back_once_in_either_order(site_on_either, order):
    site = site_on_either
    player = await site.sign_up()
    await report_xp(player, 5)
    closed = table_closed("t1", [(player.account_id, {"won": True}), ("", {})])
    events = (closed, MatchVoided(spec=closed.spec, outcome=closed.outcome))
    for number in order:
        await publish(site, "t1", events[number])
        assert (await player.get("/v1/me"))["level"] == 1
        assert await accounts_faults(site) == []
    assert (await player.get("/v1/me"))["xp"] == 5


async def test_the_audit_finds_an_edited_vip_flag_by_the_sagas_event(site):
    ada, can = await site.sign_up(), await site.sign_up()
    await set_vip(ada, site.clock.now_ms() + 1)
    request = request_for(site, ada, can)
    await publish(site, request.spec.table_id, request)
    await damage(site, "UPDATE reservations SET vip = NOT vip")
    assert sorted(await accounts_faults(site)) == sorted(
        [
            f"account {ada.account_id} staked at {request.spec.table_id} as no VIP, but was one",
            f"account {can.account_id} staked at {request.spec.table_id} as a VIP, but was none",
        ]
    )


async def test_the_audit_judges_a_vip_flag_that_has_no_event_by_when_vip_was_set(site):
    player = await site.sign_up()
    await reserve(player, "before")
    for number, lasts_ms in enumerate((60_000, 0, 60_000, 1000)):
        await site.jump(2)
        await set_vip(player, site.clock.now_ms() + lasts_ms, key=f"k{number}")
        await site.jump(2)
        await reserve(player, f"t{number}")
    await site.jump(2)
    await reserve(player, "in the same instant")
    await set_vip(player, site.clock.now_ms() + 60_000, key="last")
    assert await accounts_faults(site) == []

    await damage(site, "UPDATE reservations SET vip = NOT vip")
    assert len(await accounts_faults(site)) == 5
