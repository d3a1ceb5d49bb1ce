"""Separations as they are stored, beside what accounts and chat have published."""

from collections import Counter
from typing import Final

from sqlalchemy import select

from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerUnblocked
from pisti_contracts.friends_pb2 import FriendshipChanged
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_matchmaking import locks, schema
from pisti_matchmaking.queue import separations
from pisti_matchmaking.queue.rules.separations import Cause
from pisti_matchmaking.queue.separations import Separation
from pisti_platform.inspection import Heard
from pisti_platform.projections import (
    Entry,
    Projection,
    side_by_side,
)
from pisti_platform.storage.database import Transaction

# When each ended, 0 while it lasts, or None where there is no row.
_Ends = dict[Separation, int | None]
_End = Entry[Separation, int | None]


def _read(transaction: Transaction, **which: str) -> _Ends:
    rows = transaction.execute(select(schema.separations).filter_by(**which))
    return {Separation(*key): ended_at_ms or 0 for *key, ended_at_ms in rows}


async def _compare(stored: _Ends, heard: Heard) -> list[_End]:
    blocks: Counter[Separation] = Counter()
    async for on in heard.events(PlayerBlocked):
        blocks[Separation(on.account_id, on.blocked_account_id, Cause.BLOCK)] += 1
    async for off in heard.events(PlayerUnblocked):
        blocks[Separation(off.account_id, off.blocked_account_id, Cause.BLOCK)] -= 1
    due: _Ends = dict.fromkeys(+blocks, 0)
    due |= {
        Separation(event.account_id, event.other_id, Cause.FRIENDSHIP): event.ended_at_ms
        async for event in heard.events(FriendshipChanged)
    }
    deleted = {event.account_id async for event in heard.events(AccountDeleted)}
    return [
        one
        for one in side_by_side(stored, due, None)
        if deleted.isdisjoint((one.key.account_id, one.key.other_id))
    ]


def _describe(end: _End) -> list[str]:
    one, other, cause = end.key
    return [f"the {cause} of accounts {one} and {other} is not stored as it was published"]


def _mend(transaction: Transaction, end: _End) -> None:
    locks.everybody(transaction)
    separation, stored, due = end
    if _read(transaction, **separation._asdict()).get(separation) != stored:
        return  # Newer word has come since the snapshot.
    if due is None:
        separations.remove(transaction, separation)
    else:
        separations.put(transaction, separation, due or None)


SEPARATIONS: Final = Projection(_read, _compare, _describe, _mend)
