"""Who is kept apart, as last heard: blocked players in every queue, and friends in the lounges."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Final, NamedTuple

from sqlalchemy import ColumnElement, exists, or_, select

from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerUnblocked
from pisti_contracts.friends_pb2 import FriendshipChanged
from pisti_matchmaking import schema
from pisti_matchmaking.formation import claims
from pisti_matchmaking.formation.claims import Kind
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.queue.rules.pairing import Apart, Pool
from pisti_matchmaking.rooms import invitations
from pisti_matchmaking.schema import separations
from pisti_platform.calendar import HOUR_MS
from pisti_platform.storage.database import Transaction

_COLUMNS: Final = separations.c
_PAIRS: Final = select(_COLUMNS.account_id, _COLUMNS.other_id)


class Cause(StrEnum):
    BLOCK = "block"
    FRIENDSHIP = "friendship"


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
    if event.ended_at_ms:
        invitations.end_between(transaction, event.account_id, event.other_id)


def put(transaction: Transaction, separation: Separation, ended_at_ms: int | None = None) -> None:
    remove(transaction, separation)
    transaction.insert_rows(separations, [(*separation, ended_at_ms)])


def remove(transaction: Transaction, separation: Separation) -> None:
    claims.lock_service(transaction)
    transaction.execute(separations.delete().filter_by(**separation._asdict()))


def forget(transaction: Transaction, account_id: str) -> None:
    is_theirs = or_(_COLUMNS.account_id == account_id, _COLUMNS.other_id == account_id)
    transaction.execute(separations.delete().where(is_theirs))


def in_pool(transaction: Transaction, moment: Moment, pool: Pool) -> Apart:
    """Starts from the tickets, so that it costs nothing for players who are not waiting."""
    waits, ticket_id = claims.at(Kind.TICKET, pool.key), schema.claims.c.account_id
    # As a lookup for each row. Told that it is the same pool, a planner might scan that each time.
    others_place = select(schema.claims.c.place).where(ticket_id == _COLUMNS.other_id)
    both_wait = _PAIRS.where(
        _COLUMNS.account_id.in_(select(ticket_id).where(waits)),
        others_place.scalar_subquery() == pool.key,
        _applies(moment, pool),
    )
    return _both_ways(transaction.execute(both_wait))


def among(
    transaction: Transaction, moment: Moment, pool: Pool, account_ids: Sequence[str]
) -> Apart:
    found = transaction.execute(_PAIRS.where(_within(account_ids), _applies(moment, pool)))
    return _both_ways(found)


def any_friends(transaction: Transaction, moment: Moment, account_ids: Sequence[str]) -> bool:
    found = select(exists().where(_within(account_ids), _counts_as_friendship(moment)))
    return bool(transaction.execute(found).scalar())


def _within(account_ids: Sequence[str]) -> ColumnElement[bool]:
    return _COLUMNS.account_id.in_(account_ids) & _COLUMNS.other_id.in_(account_ids)


def _applies(moment: Moment, pool: Pool) -> ColumnElement[bool]:
    is_block = _COLUMNS.cause == Cause.BLOCK
    return is_block | _counts_as_friendship(moment) if pool.lounge else is_block


def _counts_as_friendship(moment: Moment) -> ColumnElement[bool]:
    since_ms = moment.now_ms - moment.settings.former_friend_hours * HOUR_MS
    is_recent = _COLUMNS.ended_at_ms.is_(None) | (_COLUMNS.ended_at_ms > since_ms)
    return (_COLUMNS.cause == Cause.FRIENDSHIP) & is_recent


def _both_ways(pairs: Iterable[Sequence[str]]) -> Apart:
    apart: defaultdict[str, set[str]] = defaultdict(set)
    for one, other in pairs:
        apart[one].add(other)
        apart[other].add(one)
    return apart
