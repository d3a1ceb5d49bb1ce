"""Separations as they are stored, beside what accounts and chat have published."""

from collections.abc import Sequence
from typing import Final

from google.protobuf.message import Message
from sqlalchemy import select

from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerUnblocked
from pisti_contracts.friends_pb2 import FriendshipChanged
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_matchmaking import locks, schema
from pisti_matchmaking.queue import separations
from pisti_matchmaking.queue.rules.separations import Cause
from pisti_matchmaking.queue.separations import Separation
from pisti_platform.auditing.checkpoint import Notes
from pisti_platform.auditing.scopes import Fold, Scope, rows_by
from pisti_platform.auditing.slice import Slice
from pisti_platform.projections import (
    Entry,
    Projection,
    side_by_side,
)
from pisti_platform.storage.database import Transaction

# When each ended, 0 while it lasts, or None where there is no row.
_Ends = dict[Separation, int | None]
_End = Entry[Separation, int | None]
_DELETED: Final = "deleted"


def _read(transaction: Transaction, **which: str) -> _Ends:
    rows = transaction.execute(select(schema.separations).filter_by(**which))
    return {Separation(*key): ended_at_ms or 0 for *key, ended_at_ms in rows}


def _take(notes: Notes, events: Sequence[Message]) -> None:
    for one in events:
        if isinstance(one, AccountDeleted):
            notes.put(one.account_id, _DELETED, True)
        elif isinstance(one, FriendshipChanged):
            notes.put(one.account_id, f"{Cause.FRIENDSHIP} {one.other_id}", one.ended_at_ms)
        elif isinstance(one, PlayerBlocked | PlayerUnblocked):
            change = 1 if isinstance(one, PlayerBlocked) else -1
            notes.add(one.account_id, f"{Cause.BLOCK} {one.blocked_account_id}", change)


async def _compare(stored: _Ends, heard: Slice) -> list[_End]:
    due: _Ends = {}
    for account_id, item, value in heard.notes():
        cause, _, other_id = item.partition(" ")
        if cause == Cause.FRIENDSHIP:
            due[Separation(account_id, other_id, Cause.FRIENDSHIP)] = value
        elif cause == Cause.BLOCK and value > 0:
            due[Separation(account_id, other_id, Cause.BLOCK)] = 0
    return [
        one
        for one in side_by_side(stored, due, None)
        if one.stored == one.due
        or not any(heard.all_notes.get(each, _DELETED) for each in one.key[:2])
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


_SCOPE: Final = Scope(
    "separations",
    [rows_by(schema.separations.c.account_id)],
    fold=Fold((PlayerBlocked, PlayerUnblocked, FriendshipChanged, AccountDeleted), _take),
)
SEPARATIONS: Final = Projection(_SCOPE, _read, _compare, _describe, _mend)
