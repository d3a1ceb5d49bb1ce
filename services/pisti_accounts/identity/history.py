"""Brings the accounts that an earlier release made to the feed, once: guests, and days of use."""

from collections.abc import Sequence
from typing import Final

from sqlalchemy import false, select, union_all

from pisti_accounts.identity import activity
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.identity.rules.account import Account
from pisti_accounts.schema import accounts, friend_requests, reservations, sessions
from pisti_contracts.accounts_pb2 import AccountRegistered, GuestCreated
from pisti_platform.ids import shard_of
from pisti_platform.storage.database import Database, Transaction
from pisti_platform.storage.schema import outbox

BATCH: Final = 100

# Each of these times is one at which the account's owner did something.
_TRACES: Final = (
    accounts.c.created_at_ms,
    accounts.c.terms_accepted_at_ms,
    sessions.c.seen_ms,
    reservations.c.at_ms,
    friend_requests.c.at_ms,
)


async def publish(database: Database) -> None:
    while waiting := await database.read(_waiting):
        await database.write(_publish, waiting)


def _waiting(transaction: Transaction) -> Sequence[str]:
    waiting = select(accounts.c.account_id).where(accounts.c.announced == false())
    return transaction.execute(waiting.limit(BATCH)).scalars().all()


def _publish(transaction: Transaction, waiting: Sequence[str]) -> None:
    own = select(accounts.c.account_id).where(accounts.c.account_id.in_(waiting))
    locked = own.order_by(accounts.c.account_id).with_for_update(key_share=True)
    # Another replica may have come first.
    account_ids = transaction.execute(locked.filter_by(announced=False)).scalars().all()
    done = accounts.update().where(accounts.c.account_id.in_(account_ids))
    transaction.execute(done.values(announced=True))

    stored = accounts_store.find_all(transaction, account_ids)
    upgrades = _upgrades(transaction, stored)
    for one in stored:
        if one.is_guest or one.account_id in upgrades:
            created = GuestCreated(account_id=one.account_id, at_ms=one.created_at_ms)
            transaction.emit(one.account_id, created)
    traces = union_all(
        *(
            select(at_ms.table.c.account_id, at_ms).where(
                at_ms.table.c.account_id.in_(account_ids), at_ms > 0
            )
            for at_ms in _TRACES
        )
    )
    times = [*transaction.execute(traces), *upgrades.items()]
    activity.note(transaction, (activity.use_at(account_id, at_ms) for account_id, at_ms in times))


def _upgrades(transaction: Transaction, stored: Sequence[Account]) -> dict[str, int]:
    """When each of those that began as a guest became a full account.

    Only the outbox tells, and it has no index by key. An upgrade accepts the Terms anew, which
    rules out most accounts without it.
    """
    created = {
        one.account_id: one.created_at_ms
        for one in stored
        if not one.is_guest and one.terms_accepted_at_ms != one.created_at_ms
    }
    payloads = select(outbox.c.payload).where(
        outbox.c.shard.in_({shard_of(account_id) for account_id in created}),
        outbox.c.key.in_(created),
        outbox.c.type == AccountRegistered.DESCRIPTOR.full_name,
    )
    events = map(AccountRegistered.FromString, transaction.execute(payloads).scalars())
    return {one.account_id: one.at_ms for one in events if one.at_ms != created[one.account_id]}
