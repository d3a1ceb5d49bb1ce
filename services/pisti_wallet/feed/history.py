"""Publishes the postings that the first release made, before an upgrade or during it.

They show as a purse with more lines than are published. An index holds just those purses, so
looking costs nothing once there are none.
"""

from contextlib import suppress
from typing import Final

from sqlalchemy import exists, select

from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable
from pisti_platform.storage.database import Database, Transaction
from pisti_wallet.feed import store as feed
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.schema import entries, published_postings, purses

_LINES_AT_ONCE: Final = 200
# The answers to requests for stakes share the topic, and must not queue behind a flood of history.
_PAUSE_SECONDS: Final = 0.1
_LOOK_EVERY_SECONDS: Final = 15

_BEHIND: Final = (
    select(purses.c.account_id, purses.c.published_lines, purses.c.lines)
    .where(purses.c.published_lines < purses.c.lines)
    .order_by(purses.c.account_id)
)


async def keep_publishing(database: Database, clock: Clock) -> None:
    while True:
        with suppress(Unavailable):
            while await database.read(is_behind):
                await database.write(publish_some)
                await clock.sleep(_PAUSE_SECONDS)
        await clock.sleep(_LOOK_EVERY_SECONDS)


def is_behind(transaction: Transaction) -> bool:
    return transaction.execute(_BEHIND.limit(1)).first() is not None


def publish_some(transaction: Transaction, limit: int = _LINES_AT_ONCE) -> None:
    # Two replicas could reach one posting through different players.
    transaction.lock("ledger history")
    keys, steps = set[str](), []
    for account_id, published, lines in transaction.execute(_BEHIND.limit(limit)).all():
        reached = min(lines, published + limit)
        unmarked = select(entries.c.key).where(
            entries.c.account == account_id,
            entries.c.line.between(published + 1, reached),
            ~exists().where(published_postings.c.key == entries.c.key),
        )
        keys.update(transaction.execute(unmarked).scalars())
        steps.append((account_id, published, reached))
        if not (limit := limit - (reached - published)):
            break
    records = ledger_store.records(transaction, entries.c.key.in_(keys))
    feed.publish(
        transaction, sorted(records, key=lambda one: (one.at_ms, one.line is None, one.line or 0))
    )
    for account_id, published, reached in sorted(steps):
        # A rebuild may have counted afresh meanwhile.
        purse = purses.update().filter_by(account_id=account_id, published_lines=published)
        transaction.execute(purse.values(published_lines=reached))
