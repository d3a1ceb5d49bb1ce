"""Puts postings on the feed, and marks them in the same transaction."""

from collections.abc import Iterable

from pisti_platform.storage.database import Transaction
from pisti_wallet.feed import rules
from pisti_wallet.ledger.rules import Record
from pisti_wallet.schema import published_postings


def publish(transaction: Transaction, records: Iterable[Record]) -> None:
    """Takes whole postings. The mark's primary key refuses one that was published before."""
    postings = rules.by_posting(records)
    marks = [(key, rules.seal(posting)) for key, posting in postings.items()]
    transaction.insert_rows(published_postings, marks)
    for posting in postings.values():
        if announcement := rules.announcement(posting):
            transaction.emit(*announcement)
