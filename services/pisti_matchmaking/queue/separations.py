"""Blocks and friendships, as last heard."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from sqlalchemy import bindparam, or_, select

from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerUnblocked
from pisti_contracts.friends_pb2 import FriendshipChanged
from pisti_matchmaking import locks, schema
from pisti_matchmaking.formation.claims import Kind
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.queue.rules import separations as rules
from pisti_matchmaking.queue.rules.pairing import Apart, Pool
from pisti_matchmaking.queue.rules.separations import Cause
from pisti_matchmaking.schema import separations
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among

_COLUMNS: Final = separations.c
_OF_ACCOUNTS: Final = select(separations).where(is_among(_COLUMNS.account_id, "account_ids"))
_BLOCKS: Final = _OF_ACCOUNTS.filter_by(other_id=bindparam("other_id"), cause=Cause.BLOCK)


class Separation(NamedTuple):
    account_id: str
    other_id: str
    cause: str


def blocked(transaction: Transaction, event: PlayerBlocked) -> None:
    put(transaction, Separation(event.account_id, event.blocked_account_id, Cause.BLOCK))


def unblocked(transaction: Transaction, event: PlayerUnblocked) -> None:
    remove(transaction, Separation(event.account_id, event.blocked_account_id, Cause.BLOCK))


def friendship_changed(transaction: Transaction, event: FriendshipChanged) -> None:
    separation = Separation(event.account_id, event.other_id, Cause.FRIENDSHIP)
    put(transaction, separation, event.ended_at_ms or None)


def put(transaction: Transaction, separation: Separation, ended_at_ms: int | None = None) -> None:
    remove(transaction, separation)
    transaction.insert_rows(separations, [(*separation, ended_at_ms)])


def remove(transaction: Transaction, separation: Separation) -> None:
    locks.people(transaction, [separation.account_id, separation.other_id])
    transaction.execute(separations.delete().filter_by(**separation._asdict()))


def forget(transaction: Transaction, account_id: str) -> None:
    is_theirs = or_(_COLUMNS.account_id == account_id, _COLUMNS.other_id == account_id)
    transaction.execute(separations.delete().where(is_theirs))


def in_pools(transaction: Transaction, moment: Moment, pools: Sequence[Pool]) -> Apart:
    """Starts from the tickets, so that it costs nothing for players who are not waiting."""
    keys, ticket_id = [pool.key for pool in pools], schema.claims.c.account_id
    waits = (schema.claims.c.kind == Kind.TICKET) & schema.claims.c.place.in_(keys)
    # As a lookup for each row. Told that it is the same pool, a planner might scan that each time.
    others_place = select(schema.claims.c.place).where(ticket_id == _COLUMNS.other_id)
    both_wait = select(separations).where(
        _COLUMNS.account_id.in_(select(ticket_id).where(waits)),
        others_place.scalar_subquery().in_(keys),
    )
    in_lounge = any(pool.lounge for pool in pools)
    return rules.apart(transaction.execute(both_wait), moment, in_lounge=in_lounge)


def among(
    transaction: Transaction, moment: Moment, account_ids: Sequence[str], *, in_lounge: bool
) -> Apart:
    # The others are picked out here: SQLite would try every pair of two lists.
    these = set(account_ids)
    ties = transaction.execute(_OF_ACCOUNTS, account_ids=list(these))
    return rules.apart((tie for tie in ties if tie.other_id in these), moment, in_lounge=in_lounge)


def is_blocked(transaction: Transaction, account_id: str, by_any_of: Sequence[str]) -> bool:
    return bool(transaction.execute(_BLOCKS, account_ids=by_any_of, other_id=account_id).first())
