import asyncio
from functools import partial
from itertools import product

import pytest

from pisti_contracts.league_pb2 import PrizeAwarded
from pisti_contracts.voids_pb2 import RefundOrdered
from pisti_contracts.wallet_pb2 import LedgerPosted, StakesHeld, StakesReturned
from pisti_platform.inspection import Inspection
from pisti_wallet import schema
from pisti_wallet.feed import rules as feed
from pisti_wallet.feed.history import is_behind
from pisti_wallet.grants import refunds
from pisti_wallet.grants import rules as grants
from pisti_wallet.ledger import rules as ledger
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.ledger.rules import Entry, Kind, Posting, Record
from pisti_wallet.rebuild import PROJECTIONS
from pisti_wallet.settings import WalletSettings
from pisti_wallet.stakes import answers
from pisti_wallet.stakes import store as holds
from tests.services.wallet.lounge import (
    BOT,
    chips,
    closed,
    emit,
    finish,
    publish,
    published,
    request_for,
    reserved,
    sit,
    voided,
    wallet_faults,
)
from tests.services.wallet.past import history, tamper, unpublish
from tests.support.players import until

NOBODY = "0" * 26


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
    "was changed after it was published": "UPDATE entries SET note = 'x' WHERE kind = 'grant'",
    "is not in the ledger": "UPDATE entries SET key = 'grant/x' WHERE key = 'grant/order-1'",
    "about the stakes of table": "UPDATE holds SET rates = replace(rates, '500', '300')",
    "not paid as awarded": "UPDATE entries SET amount = amount * 2 WHERE kind = 'prize'",
}

BROKEN_PROJECTIONS = {
    "differs from its entries": "UPDATE purses SET balance = balance + 1, is_closed = false",
    "rebuild `balances`": "DELETE FROM purses",
    "no entries behind it": f"INSERT INTO purses VALUES ('{NOBODY}', 5, 0, 0, false, 0)",
    "nothing watches it": "DELETE FROM open_holds",
    "is listed as held": "INSERT INTO open_holds VALUES ('{settled.table_id}', 0, false, 1)",
    "is listed as opened": "UPDATE open_holds SET has_opened = true",
    "has no purse": "DELETE FROM purses WHERE lines = 0",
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
    "no such stakes were requested": lambda work, past: answers.answer(
        work, [reserved(past.unrequested)], WalletSettings(), 0
    ),
    "was not paid as ordered": lambda work, past: refunds.pay(
        work, [RefundOrdered(table_id=NOBODY, account_id=past.ada, amount=5)], 0
    ),
    "matches no published posting": lambda work, past: work.emit(past.ada, LedgerPosted()),
    "is on the feed 2 times": lambda work, past: work.emit(
        *feed.announcement(ledger_store.records_under(work, [f"welcome/{past.ada}"]))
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


async def missed_edits(system, columns, targets):
    """Changes each column of each group of entries in turn. Gives those that the audit passes."""
    wallet, missed = system.databases["wallet"], []

    def replace(transaction, old, new):
        for one in old:
            transaction.execute(schema.entries.delete().filter_by(key=one.key, account=one.account))
        transaction.insert_rows(schema.entries, new)

    def changed(record, column):
        value = getattr(record, column)
        other = f"{value}x" if isinstance(value, str) else (value or 0) + 100
        return record._replace(**{column: other})

    for records, column in product(targets, columns):
        edited = [changed(record, column) for record in records]
        await wallet.write(replace, records, edited)
        if not await wallet_faults(system):
            missed.append((records[0].kind, column))
        await wallet.write(replace, edited, records)
    assert await wallet_faults(system) == []
    return missed


async def a_posting_of_each_kind(system, *, is_published):
    await tamper(system, "SELECT 1", await history(system))
    if not is_published:
        await unpublish(system)
    postings = await system.databases["wallet"].read(
        lambda transaction: list(ledger_store.every_posting(transaction))
    )
    return list({records[0].kind: records for _, records in postings}.values())


@pytest.mark.parametrize(
    ("is_published", "unknowable"), [(True, []), (False, [(Kind.GRANT, "note")])]
)
async def test_the_audit_catches_a_reference_or_note_edited_throughout_a_posting(
    system, is_published, unknowable
):
    postings = await a_posting_of_each_kind(system, is_published=is_published)
    # A refund's note is known from its order. An operator's is known to the ledger alone.
    postings.append(
        await system.databases["wallet"].read(ledger_store.records_under, ["grant/order-1"])
    )
    assert len(postings) > 10
    assert await missed_edits(system, ["reference", "note"], postings) == unknowable


@pytest.mark.parametrize("is_published", [True, False])
async def test_the_audit_catches_an_edit_of_any_column_of_an_entry(system, is_published):
    postings = await a_posting_of_each_kind(system, is_published=is_published)
    (prize,) = (records for records in postings if records[0].kind == Kind.PRIZE)
    assert await missed_edits(system, Record._fields, [[record] for record in prize]) == []


async def test_a_posting_that_the_feed_has_passed_over_is_reported_and_a_rebuild_sends_it(system):
    past = await history(system)
    await unpublish(system)
    await tamper(system, "UPDATE purses SET published_lines = lines", past)
    await assert_reported(system, "is not on its way to the feed")
    await rebuild(system)
    await system.advance(16)
    assert not await system.databases["wallet"].read(is_behind)
    assert await published(system, LedgerPosted)
    assert await wallet_faults(system) == []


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
