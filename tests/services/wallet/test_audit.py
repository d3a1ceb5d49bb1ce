import asyncio
from functools import partial
from types import SimpleNamespace

import pytest
from sqlalchemy import text

from pisti_contracts.league_pb2 import PrizeAwarded
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.table_pb2 import VOID_REASON_LEFT_EARLY
from pisti_contracts.wallet_pb2 import StakesHeld, StakesReturned
from pisti_platform.inspection import Inspection
from pisti_wallet.grants import rules as grants
from pisti_wallet.ledger import rules as ledger
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.ledger.rules import Entry, Kind, Posting
from pisti_wallet.rebuild import PROJECTIONS
from pisti_wallet.stakes import store as holds
from tests.services.wallet.lounge import (
    BOT,
    chips,
    closed,
    emit,
    finish,
    grant,
    publish,
    request_for,
    sit,
    void,
    voided,
    wallet_faults,
)
from tests.support.players import until

NOBODY = "0" * 26


async def history(system):
    """Some of everything that the wallet does, with one table still running."""
    ada, can, gone = [await system.sign_up() for _ in range(3)]
    await ada.post("/v1/wallet/daily-bonus")
    await grant(system, can, 40)
    await publish(system, PrizeAwarded(key="cup", account_id=ada.account_id, amount=700))
    await publish(system, AccountDeleted(account_id=gone.account_id))
    await sit(system, ada, BOT, stake=5_000)
    await finish(system, await sit(system, ada, BOT), winner=1)
    await finish(system, await sit(system, can, BOT), void=VOID_REASON_LEFT_EARLY)
    settled = await sit(system, ada, can)
    await finish(system, settled, winner=0)
    refunded = await sit(system, can, BOT, stake=10)
    await finish(system, refunded, winner=1)
    await void(system, refunded, winner=1)
    running = await sit(system, ada, can)
    assert await wallet_faults(system) == []
    return SimpleNamespace(
        ada=ada.account_id,
        can=can.account_id,
        gone=gone.account_id,
        settled=settled,
        refunded=refunded,
        running=running,
        unrequested=request_for(system, can, BOT),
    )


async def tamper(system, script, past):
    def run(transaction):
        if not transaction.is_postgres:
            for table in ("entries", "holds"):
                for change in ("update", "delete"):
                    transaction.execute(text(f"DROP TRIGGER IF EXISTS {table}_no_{change}"))
        for statement in script.format(**vars(past)).split(";"):
            transaction.execute(text(statement))

    await system.databases["wallet"].write(run)


async def assert_reported(system, fault):
    faults = await wallet_faults(system)
    assert any(fault in reported for reported in faults), faults


EDITS = {
    "the ledger sums to 1,": "UPDATE entries SET amount = 51 WHERE account = 'house:commission'",
    "sums to -950": "UPDATE entries SET amount = 0 WHERE kind = 'won'",
    "gap in its statement": "DELETE FROM entries WHERE kind = 'daily_bonus'",
    "a balance that its entries do not give": "UPDATE entries SET balance = 3 WHERE kind = 'won'",
    "is overdrawn": "UPDATE entries SET held = -9000 WHERE kind = 'won'",
    "is closed, but has 10000": "DELETE FROM entries WHERE kind = 'forfeited'",
    "none that the wallet makes": (
        "UPDATE entries SET account = 'house:bots' WHERE account = 'house:grants'"
    ),
    "are not its stakes": (
        "UPDATE entries SET amount = -1, held = 1 WHERE key = 'hold/{running.table_id}'"
    ),
    "no chips were held": "DELETE FROM entries WHERE key = 'hold/{running.table_id}'",
    "which has no hold": "DELETE FROM holds WHERE table_id = '{running.table_id}'",
    "was never answered": "DELETE FROM holds WHERE rates IS NULL",
    "its stakes are still held": "DELETE FROM entries WHERE key = 'end/{settled.table_id}'",
    "was settled wrongly": (
        "UPDATE entries SET amount = 0 WHERE account = 'house:commission';"
        "UPDATE entries SET amount = 1000 WHERE kind = 'won'"
    ),
    "its stakes did not go back": "DELETE FROM entries WHERE kind = 'voided'",
    "was refunded wrongly": "UPDATE entries SET amount = amount * 2 WHERE kind = 'voided'",
    "refunded, but never settled": "DELETE FROM entries WHERE key = 'end/{refunded.table_id}'",
    "has no welcome grant": "DELETE FROM entries WHERE key = 'welcome/{can}'",
    "has no closing entry": "DELETE FROM entries WHERE key = 'closed/{gone}'",
    "not paid as awarded": "UPDATE entries SET amount = amount * 2 WHERE kind = 'prize'",
}

BROKEN_PROJECTIONS = {
    "differs from its entries": "UPDATE purses SET balance = balance + 1, is_closed = false",
    "rebuild `balances`": "DELETE FROM purses",
    "no entries behind it": f"INSERT INTO purses VALUES ('{NOBODY}', 5, 0, 0, false, 0)",
    "nothing watches it": "DELETE FROM open_holds",
    "is listed as held": "INSERT INTO open_holds VALUES ('{settled.table_id}', 0, false, 1)",
    "the bots gained 500 chips, not 0": "DELETE FROM bot_gains",
}


def post(posting):
    return lambda work, past: ledger_store.post(work, [posting(past)], 0)


def between_players(past):
    return Entry(past.ada, Kind.GRANT, 5), Entry(past.can, Kind.GRANT, -5)


# Each is balanced and properly booked, as a bug in the service would leave it.
MISDEEDS = {
    "was settled, but is not over": lambda work, past: holds.end(
        work, [closed(past.running, winner=0)], 0
    ),
    "refunded, but never voided": lambda work, past: holds.void(
        work, [voided(past.settled, winner=0)], 0
    ),
    "no such stakes were requested": lambda work, past: holds.answer(
        work, past.unrequested, holds.Admission({past.can: 500}, {}), 0, 0
    ),
    "was never registered": post(lambda past: grants.welcome(NOBODY, 10_000)),
    "was never deleted": post(lambda past: ledger.closing(past.can)),
    "never awarded": post(lambda past: grants.gift(Kind.PRIZE, "again", past.ada, 700)),
    "grant/gift is none": post(lambda past: Posting("grant/gift", between_players(past))),
    "posting twice is none": post(
        lambda past: grants.daily_bonus(past.ada, 1000, 0)._replace(key="twice")
    ),
    "StakesHeld was published 2 times": lambda work, past: work.emit(
        past.running.table_id, StakesHeld(table_id=past.running.table_id)
    ),
    "StakesReturned was published 1 times": lambda work, past: work.emit(
        past.settled.table_id, StakesReturned(table_id=past.settled.table_id)
    ),
}


@pytest.mark.parametrize("fault", EDITS)
async def test_the_audit_catches_an_edited_ledger(system, fault):
    await tamper(system, EDITS[fault], await history(system))
    await assert_reported(system, fault)


@pytest.mark.parametrize("fault", MISDEEDS)
async def test_the_audit_catches_what_no_event_called_for(system, fault):
    await system.databases["wallet"].write(MISDEEDS[fault], await history(system))
    await assert_reported(system, fault)


async def test_the_audit_catches_a_match_played_for_other_stakes_than_were_held(system):
    past = await history(system)
    past.running.stake += 1
    await finish(system, past.running, winner=0)
    await finish(system, past.unrequested.spec, winner=0)
    await assert_reported(system, "other seats or stakes than were held")
    await assert_reported(system, "stakes that were never held")


async def test_events_that_are_still_on_their_way_are_no_fault(system):
    past = await history(system)
    system.databases["wallet"].writes_may_pass.clear()
    await finish(system, past.running, winner=0)
    await publish(system, PrizeAwarded(key="late", account_id=past.ada, amount=1))
    await sit(system, await system.sign_up(), BOT)
    assert await wallet_faults(system) == []


async def rebuild(system):
    for remake in PROJECTIONS.values():
        await remake(Inspection(system.databases["wallet"], system.databases), lambda *_: None)


async def test_the_audit_catches_each_broken_projection_and_a_rebuild_mends_it(system_on_either):
    past = await history(system_on_either)
    for fault, script in BROKEN_PROJECTIONS.items():
        await tamper(system_on_either, script, past)
        await assert_reported(system_on_either, fault)
        await rebuild(system_on_either)
        assert await wallet_faults(system_on_either) == []


async def test_audits_and_rebuilds_are_safe_while_tables_are_settled(system_on_either):
    system = system_on_either
    ada, wallet = await system.sign_up(), system.databases["wallet"]

    async def play():
        # The system is never idle here, so nothing may wait for it to settle.
        for _ in range(5):
            request = request_for(system, ada, BOT, stake=100)
            await emit(system, request)
            await until(partial(wallet.read, holds.is_answered, request.spec.table_id))
            await emit(system, closed(request.spec, winner=1))

    playing = asyncio.gather(play(), play(), play())
    while not playing.done():
        await rebuild(system)
        assert await wallet_faults(system) == []
    await playing
    await system.settle()
    assert await chips(system, ada) == (8_500, 0)
    assert await wallet_faults(system) == []
