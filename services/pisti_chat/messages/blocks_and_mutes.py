"""Blocks and mutes. A mute holds at one table, and a block holds everywhere."""

from typing import Final

from sqlalchemy import ColumnElement, bindparam, select, union

from pisti_chat.bans import store as bans
from pisti_chat.messages.rules.table_roster import Occupant, TableRoster
from pisti_chat.sanctions import store as offences
from pisti_chat.schema import blocks, mutes
from pisti_contracts import chat_pb2 as pb
from pisti_platform.refusals import Conflict
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among

MOST_BLOCKS: Final = 500
MOST_ACCOUNTS_AT_ONCE: Final = 1000
_AT_TABLE: Final = mutes.c.table_id == bindparam("table_id")
_MUTED: Final = select(mutes.c.seat).where(_AT_TABLE, mutes.c.account_id == bindparam("account_id"))
_BLOCKED: Final = select(blocks.c.blocked_key).where(blocks.c.account_id == bindparam("account_id"))
_DEAF: Final = union(
    select(mutes.c.account_id).where(_AT_TABLE, mutes.c.seat == bindparam("seat")),
    select(blocks.c.account_id).where(
        blocks.c.blocked_key == bindparam("account_id"), is_among(blocks.c.account_id, "listeners")
    ),
)


def mute(transaction: Transaction, roster: TableRoster, seat: int, now_ms: int) -> None:
    transaction.execute(
        transaction.insert(mutes)
        .values(table_id=roster.table_id, account_id=roster.account_id, seat=seat, at_ms=now_ms)
        .on_conflict_do_nothing()
    )


def unmute(transaction: Transaction, roster: TableRoster, seat: int) -> None:
    transaction.execute(
        mutes.delete().filter_by(table_id=roster.table_id, account_id=roster.account_id, seat=seat)
    )


def block(
    transaction: Transaction, account_id: str, other: Occupant, block_id: str, now_ms: int
) -> None:
    offences.lock(transaction, account_id)
    keys = _blocked_keys(transaction, account_id)
    if other.key in keys or bans.is_deleted(transaction, other.account_id):
        return
    if len(keys) >= MOST_BLOCKS:
        raise Conflict(
            "too_many_blocks", f"You may block {MOST_BLOCKS} players. End a block first."
        )
    transaction.execute(
        blocks.insert().values(
            account_id=account_id,
            blocked_key=other.key,
            block_id=block_id,
            bot_name=None if other.account_id else other.bot_name,
            at_ms=now_ms,
        )
    )
    if other.account_id:
        event = pb.PlayerBlocked(account_id=account_id, blocked_account_id=other.account_id)
        transaction.emit(account_id, event)


def unblock(transaction: Transaction, account_id: str, other: Occupant) -> None:
    _end(transaction, (blocks.c.account_id == account_id) & (blocks.c.blocked_key == other.key))


def end_block(transaction: Transaction, account_id: str, block_id: str) -> None:
    _end(transaction, (blocks.c.account_id == account_id) & (blocks.c.block_id == block_id))


def end_all_blocks(transaction: Transaction, account_id: str) -> None:
    """Those by the account, and those on it."""
    _end(transaction, (blocks.c.account_id == account_id) | (blocks.c.blocked_key == account_id))


def blocks_of(transaction: Transaction, account_id: str) -> list[pb.Block]:
    query = select(blocks).filter_by(account_id=account_id).order_by(blocks.c.block_id.desc())
    return [
        pb.Block(
            block_id=row.block_id,
            blocked_account_id=row.blocked_key if row.bot_name is None else "",
            bot_name=row.bot_name,
            at_ms=row.at_ms,
        )
        for row in transaction.execute(query)
    ]


def blocks_around(transaction: Transaction, account_ids: list[str]) -> list[pb.PlayerBlocked]:
    query = select(blocks.c.account_id, blocks.c.blocked_key).where(
        blocks.c.bot_name.is_(None),
        blocks.c.account_id.in_(account_ids) | blocks.c.blocked_key.in_(account_ids),
    )
    return [
        pb.PlayerBlocked(account_id=blocker, blocked_account_id=blocked)
        for blocker, blocked in transaction.execute(query)
    ]


def muted_seats(transaction: Transaction, roster: TableRoster) -> list[int]:
    muted = transaction.execute(_MUTED, table_id=roster.table_id, account_id=roster.account_id)
    return sorted(muted.scalars())


def blocked_seats(transaction: Transaction, roster: TableRoster) -> list[int]:
    keys = _blocked_keys(transaction, roster.account_id)
    return [seat for seat, occupant in enumerate(roster.occupants) if occupant.key in keys]


def hides(
    transaction: Transaction, table_id: str, account_id: str, seat: int, occupant_id: str
) -> bool:
    muting = select(mutes.c.account_id).filter_by(
        table_id=table_id, account_id=account_id, seat=seat
    )
    blocking = select(blocks.c.account_id).filter_by(account_id=account_id, blocked_key=occupant_id)
    return transaction.execute(muting.union(blocking)).first() is not None


def audience(transaction: Transaction, roster: TableRoster) -> list[str]:
    """The accounts that hear the caller."""
    found = transaction.execute(
        _DEAF,
        table_id=roster.table_id,
        seat=roster.seat,
        account_id=roster.account_id,
        listeners=roster.listeners,
    )
    deaf = set(found.scalars())
    return [account_id for account_id in roster.listeners if account_id not in deaf]


def _end(transaction: Transaction, which: ColumnElement[bool]) -> None:
    for row in transaction.execute(blocks.delete().where(which).returning(blocks)).all():
        if row.bot_name is None:
            event = pb.PlayerUnblocked(
                account_id=row.account_id, blocked_account_id=row.blocked_key
            )
            transaction.emit(row.account_id, event)


def _blocked_keys(transaction: Transaction, account_id: str) -> set[str]:
    return set(transaction.execute(_BLOCKED, account_id=account_id).scalars())
