"""A stored posting as the feed tells it: without its key and note, which can be free text."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from typing import Final

from pisti_contracts import wallet_pb2 as pb
from pisti_wallet.ledger.rules import Kind, Record
from pisti_wallet.stakes import rules as stakes

HELD_PREFIX: Final = "held:"

_KINDS: Final[dict[str, pb.PostingKind.ValueType]] = {
    Kind.WELCOME: pb.POSTING_KIND_WELCOME,
    Kind.DAILY_BONUS: pb.POSTING_KIND_DAILY_BONUS,
    Kind.GRANT: pb.POSTING_KIND_GRANT,
    Kind.REVERSAL: pb.POSTING_KIND_REVERSAL,
    Kind.PRIZE: pb.POSTING_KIND_PRIZE,
    Kind.STAKE: pb.POSTING_KIND_STAKED,
    Kind.WON: pb.POSTING_KIND_SETTLED,
    Kind.LOST: pb.POSTING_KIND_SETTLED,
    Kind.LEFT: pb.POSTING_KIND_SETTLED,
    Kind.SETTLED: pb.POSTING_KIND_SETTLED,
    Kind.RELEASED: pb.POSTING_KIND_RETURNED,
    Kind.EXPIRED: pb.POSTING_KIND_RETURNED,
    Kind.VOIDED: pb.POSTING_KIND_VOIDED,
    Kind.FORFEITED: pb.POSTING_KIND_FORFEITED,
}


def by_posting(records: Iterable[Record]) -> dict[str, list[Record]]:
    postings: dict[str, list[Record]] = {}
    for record in records:
        postings.setdefault(record.key, []).append(record)
    return postings


def announcement(posting: Sequence[Record]) -> tuple[str, pb.LedgerPosted] | None:
    """The event's key, and the event. None if the posting moves no chips."""
    first, *_ = records = _in_order(posting)
    entries = [
        pb.LedgerEntry(account=prefix + record.account, amount=amount)
        for record in records
        for prefix, amount in (("", record.amount), (HELD_PREFIX, record.held))
        if amount
    ]
    if not entries:
        return None
    table_id = stakes.table_of(first.key)
    event = pb.LedgerPosted(
        # No two postings share a line of a statement. A hash of the key could be guessed at.
        posting_id=_digest([table_id, first.account, first.line, first.at_ms]),
        kind=_KINDS.get(first.kind, pb.POSTING_KIND_UNSPECIFIED),
        at_ms=first.at_ms,
        entries=entries,
        reference=first.reference,
    )
    return table_id or first.account, event


def seal(posting: Sequence[Record]) -> str:
    """Covers every column, so that the audit also sees an edit of what the feed leaves out."""
    return _digest(_in_order(posting))


def _in_order(posting: Sequence[Record]) -> list[Record]:
    return sorted(posting, key=lambda one: (one.line is None, one.account))


def _digest(values: Sequence[object]) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:32]
