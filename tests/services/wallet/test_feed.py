import asyncio
from collections import Counter
from itertools import pairwise

import pytest
from sqlalchemy import select, text

from pisti_contracts import wallet_pb2 as pb
from pisti_contracts.table_pb2 import VOID_REASON_NO_SHOW
from pisti_wallet import schema
from pisti_wallet.feed import history as backlog
from pisti_wallet.grants import rules as grants
from pisti_wallet.ledger import rules as ledger
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.ledger.rules import Kind
from pisti_wallet.stakes import rules as stakes
from tests.services.wallet.lounge import (
    BOT,
    finish,
    grant,
    published,
    request_for,
    reverse,
    sit,
    void,
    wallet_faults,
)
from tests.services.wallet.past import history, unpublish
from tests.upgrades.test_samples import restored  # noqa: F401


def entries_of(posted):
    return {entry.account: entry.amount for entry in posted.entries}


async def assert_the_feed_gives_every_balance(system):
    postings, sums = await published(system, pb.LedgerPosted), Counter()
    for posted in postings:
        assert sum(entries_of(posted).values()) == 0
        assert posted.kind and posted.entries and all(entries_of(posted).values())
        sums.update(entries_of(posted))
    assert len({posted.posting_id for posted in postings}) == len(postings)
    purses = await system.databases["wallet"].read(
        lambda transaction: transaction.execute(select(schema.purses)).all()
    )
    assert any(purse.balance for purse in purses)
    for purse in purses:
        on_feed = sums[purse.account_id], sums[f"held:{purse.account_id}"]
        assert on_feed == (purse.balance, purse.held)


def post_as_the_first_release(transaction, posting):
    purses = ledger_store.lock_purses(transaction, ledger.players_in([posting]))
    transaction.insert_rows(schema.entries, list(ledger.book(purses, posting, 0)))
    for account_id, purse in purses.items():
        changed = schema.purses.update().filter_by(account_id=account_id)
        transaction.execute(changed.values(purse._asdict()))


async def test_the_feed_has_every_kind_of_movement_and_adds_up_to_every_balance(system):
    await history(system)
    await reverse(system)
    await assert_the_feed_gives_every_balance(system)
    kinds = {posted.kind for posted in await published(system, pb.LedgerPosted)}
    assert kinds == set(pb.PostingKind.values()) - {pb.POSTING_KIND_UNSPECIFIED}


async def test_a_stake_moves_to_held_and_from_there_to_the_winner_and_the_house(system):
    ada = await system.sign_up()
    table = await sit(system, ada, BOT)
    await finish(system, table, winner=0)
    free, held = ada.account_id, f"held:{ada.account_id}"
    postings = await published(system, pb.LedgerPosted)
    assert [entries_of(one) for one in postings if one.reference == table.table_id] == [
        {free: -500, held: 500, "house:bots": -500, "held:house:bots": 500},
        {free: 950, held: -500, "held:house:bots": -500, "house:commission": 50},
    ]


@pytest.mark.parametrize(
    "outcome", [{"winner": 1}, {"winner": 0, "left": [0]}, {"void": VOID_REASON_NO_SHOW}]
)
async def test_each_change_of_a_payout_has_an_event_that_names_the_table(system, outcome):
    """The gateway reads a payout again on these, also if no free chip has moved."""

    async def look():
        postings = await published(system, pb.LedgerPosted)
        own = {ada.account_id, f"held:{ada.account_id}"}
        events = [one for one in postings if one.reference == table.table_id]
        events = [one for one in events if own & entries_of(one).keys()]
        events += await published(system, pb.StakesReturned)
        return (await ada.get(f"/v1/wallet/tables/{table.table_id}"))["status"], len(events)

    ada = await system.sign_up()
    table = await sit(system, ada, BOT)
    looks = [await look()]
    for step in (finish, void):
        await step(system, table, **outcome)
        looks.append(await look())

    assert (looks[0], looks[-1][0]) == (("held", 1), "returned")
    for (was, earlier), (status, later) in pairwise(looks):
        assert (status != was) == (later > earlier)


async def test_the_feed_holds_neither_the_key_nor_the_note_of_a_grant(system):
    await grant(system, await system.sign_up(), 40, key="ada@example.org", note="For Ada")
    told = b"".join(one.SerializeToString() for one in await published(system, pb.LedgerPosted))
    assert b"house:grants" in told
    assert b"example" not in told
    assert b"For Ada" not in told


async def test_a_posting_that_moves_no_chips_is_not_published(start_system):
    system = await start_system(welcome_chips=0)
    await system.sign_up()
    await system.settle()
    assert await published(system, pb.LedgerPosted) == []
    assert await wallet_faults(system) == []


async def test_history_is_told_as_it_would_have_been_and_the_audit_agrees_at_every_step(system):
    await history(system)
    live = await published(system, pb.LedgerPosted)
    await unpublish(system)
    wallet = system.databases["wallet"]
    while await wallet.read(backlog.is_behind):
        assert await wallet_faults(system) == []
        await wallet.write(backlog.publish_some, 4)
    late = await published(system, pb.LedgerPosted)
    assert {one.posting_id: one for one in late} == {one.posting_id: one for one in live}
    assert len(late) == len(live)


async def test_what_an_old_replica_books_between_new_postings_is_published_once(system_on_either):
    system = system_on_either
    ada = await system.sign_up()
    for name in "ab":
        old = grants.gift(Kind.GRANT, name, ada.account_id, 7)
        await system.databases["wallet"].write(post_as_the_first_release, old)
        await grant(system, ada, 40, key=f"new-{name}")
    assert await wallet_faults(system) == []

    await system.advance(16)

    await assert_the_feed_gives_every_balance(system)
    assert not await system.databases["wallet"].read(backlog.is_behind)
    assert await wallet_faults(system) == []


async def test_replicas_that_publish_history_at_once_tell_each_posting_once(system_on_either):
    system = system_on_either
    ada, can, wallet = await system.sign_up(), await system.sign_up(), system.databases["wallet"]
    await system.settle()
    for _ in range(4):
        holding = stakes.holding(request_for(system, ada, can).spec)
        await wallet.write(post_as_the_first_release, holding)
    await asyncio.gather(*(wallet.write(backlog.publish_some, 1) for _ in range(8)))
    await assert_the_feed_gives_every_balance(system)


async def test_a_new_posting_leaves_no_work_and_looking_for_work_reads_an_empty_index(system):
    await history(system)
    query = backlog._BEHIND.compile()
    wallet = system.databases["wallet"]
    plan = await wallet.read(lambda work: work.execute(text(f"EXPLAIN QUERY PLAN {query}")).all())
    assert "purses_behind" in str(plan)
    assert not await wallet.read(backlog.is_behind)


async def test_the_ledger_of_a_released_sample_reaches_the_feed_once(restored):  # noqa: F811
    system, _ = restored
    await assert_the_feed_gives_every_balance(system)
    await system.restart()
    await assert_the_feed_gives_every_balance(system)
    assert await wallet_faults(system) == []
