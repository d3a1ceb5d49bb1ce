"""Each MatchSealed, packed. Its record is never read, as the entries give it."""

import zlib
from collections.abc import Collection
from typing import Final

from google.protobuf.message import DecodeError
from sqlalchemy import select

from pisti_contracts.packing import is_packed, pack, unpack
from pisti_contracts.table_pb2 import MatchSealed
from pisti_integrity.schema import seals
from pisti_platform.archive.pieces import PieceLost
from pisti_platform.archive.values import Values
from pisti_platform.storage.database import Transaction

# A garbled seal stays until it is rebuilt.
_NEVER_MS: Final = 2**62


def keep(transaction: Transaction, event: MatchSealed) -> None:
    """The first seal of a match stands."""
    row = {
        "table_id": event.table_id,
        "packed": pack(event),
        "ended_at_ms": event.outcome.ended_at_ms,
    }
    transaction.execute(transaction.insert(seals).values(row).on_conflict_do_nothing())


def kept_of(event: MatchSealed) -> bytes:
    kept = MatchSealed(spec=event.spec, outcome=event.outcome, entries=event.entries)
    return kept.SerializeToString(deterministic=True)


def find(transaction: Transaction, table_id: str) -> MatchSealed | None:
    packed = transaction.execute(select(seals.c.packed).filter_by(table_id=table_id)).scalar()
    return None if packed is None else unpacked(transaction, table_id, packed)


def require_if_archived(transaction: Transaction, table_id: str) -> None:
    """Raises if the archive has lost it, for a caller that can wait until it is back."""
    if packed := transaction.execute(select(seals.c.packed).filter_by(table_id=table_id)).scalar():
        SHELF.read(transaction, table_id, packed)


def among(transaction: Transaction, table_ids: Collection[str]) -> set[str]:
    """Those of the tables whose seal has come."""
    query = select(seals.c.table_id).where(seals.c.table_id.in_(table_ids))
    return set(transaction.execute(query).scalars())


def unpacked(transaction: Transaction, table_id: str, stored: bytes) -> MatchSealed | None:
    """None if it is garbled or the archive has lost it, which `pisti audit` reports."""
    try:
        return _parsed(table_id, SHELF.read(transaction, table_id, stored))
    except PieceLost:
        return None


def _ended_at_ms(table_id: str, packed: bytes) -> int:
    sealed = _parsed(table_id, packed)
    return sealed.outcome.ended_at_ms if sealed else _NEVER_MS


def _parsed(table_id: str, packed: bytes) -> MatchSealed | None:
    try:
        if is_packed(packed):
            sealed = unpack(packed)
        else:  # As earlier releases stored it.
            sealed = MatchSealed.FromString(zlib.decompress(packed))
    except (zlib.error, DecodeError, TypeError):
        return None
    sealed.table_id = table_id
    return sealed


SHELF: Final = Values(
    "seals", seals.c.table_id, seals.c.packed, seals.c.ended_at_ms, time_of=_ended_at_ms
)
