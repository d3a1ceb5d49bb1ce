"""For the audit: the feed against the ledger. A posting that waits to be published is no fault."""

from collections import Counter
from collections.abc import AsyncIterator
from typing import Final

from sqlalchemy import exists, func, select

from pisti_contracts.wallet_pb2 import LedgerPosted
from pisti_platform.auditing.scopes import (
    Scope,
    rows_by,
    rows_from,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.storage.database import Transaction
from pisti_wallet.feed import rules
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.schema import entries, published_postings, purses

_POSTED_AT: Final = select(func.min(entries.c.at_ms)).where(
    entries.c.key == published_postings.c.key
)
# By time, which is all that a posting and its event are sure to share.
SCOPE: Final = Scope(
    "feed",
    [rows_by(entries.c.at_ms), rows_from(published_postings, select(_POSTED_AT.scalar_subquery()))],
    {LedgerPosted: lambda event: str(event.at_ms)},
)


def passed_over(transaction: Transaction) -> list[str]:
    keys = (
        select(entries.c.key)
        .join(purses, purses.c.account_id == entries.c.account)
        .where(entries.c.line.between(1, purses.c.published_lines))
        .where(~exists().where(published_postings.c.key == entries.c.key))
    )
    return [
        f"posting {key} is not on its way to the feed; rebuild `balances`"
        for key in sorted(set(transaction.execute(keys).scalars()))
    ]


async def faults(part: Slice) -> AsyncIterator[str]:
    seals = dict(part.read(Transaction.execute, select(published_postings)).all())
    told = Counter((one.key, one.payload) for one in part.emitted(LedgerPosted))
    for key, posting in part.read(ledger_store.every_posting):
        if (seal := seals.pop(key, None)) is None:
            continue
        if seal != rules.seal(posting):
            yield f"posting {key} was changed after it was published"
        if announcement := rules.announcement(posting):
            event_key, event = announcement
            if (times := told.pop((event_key, event.SerializeToString()), 0)) != 1:
                yield f"posting {key} is on the feed {times} times, not once"
    for key in sorted(seals):
        yield f"posting {key} was published, but is not in the ledger"
    for event_key, payload in sorted(told):
        posting_id = LedgerPosted.FromString(payload).posting_id
        yield f"LedgerPosted {posting_id}, about {event_key}, matches no published posting"
