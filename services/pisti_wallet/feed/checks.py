"""For the audit: the feed against the ledger. A posting that waits to be published is no fault."""

from collections import Counter
from collections.abc import Iterator

from sqlalchemy import select

from pisti_contracts.wallet_pb2 import LedgerPosted
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction
from pisti_wallet.feed import rules
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.schema import published_postings, purses


def faults(transaction: Transaction) -> Iterator[str]:
    seals = dict(transaction.execute(select(published_postings)).all())
    passed = dict(transaction.execute(select(purses.c.account_id, purses.c.published_lines)).all())
    told = Counter(
        (envelope.key, envelope.payload)
        for envelope in outbox.read_all(transaction, "wallet")
        if envelope.type == LedgerPosted.DESCRIPTOR.full_name
    )
    for key, posting in ledger_store.every_posting(transaction):
        if (seal := seals.pop(key, None)) is None:
            if any(one.line and one.line <= passed.get(one.account, 0) for one in posting):
                yield f"posting {key} is not on its way to the feed; rebuild `balances`"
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
