"""Who is online, as each gateway has said."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Column, ColumnElement, func, select

from pisti_matchmaking.lobby.rules import WORD_COUNTS_MS
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.schema import attendance, gateways
from pisti_platform.storage.database import Transaction


def note(
    transaction: Transaction,
    moment: Moment,
    gateway: str,
    tables_by_account: Mapping[str, str],
    gone_ids: Sequence[str],
    *,
    is_first: bool,
    vouches_for: int | None,
) -> bool:
    """Gives whether its rows are vouched for. It needs no lock: a gateway writes only its own."""
    its_rows = attendance.delete().filter_by(gateway=gateway)
    if is_first:
        transaction.execute(its_rows)
    elif gone_ids:
        transaction.execute(its_rows.where(attendance.c.account_id.in_(gone_ids)))
    rows = [(one, gateway, at, moment.now_ms) for one, at in sorted(tables_by_account.items())]
    transaction.insert_rows(attendance, rows, replacing=True)
    # After a lost answer they can differ. Each row then counts by its own age, and a stray lapses.
    if vouches_for is None or vouches_for != _number_with(transaction, gateway):
        return False
    transaction.insert_rows(gateways, [(gateway, moment.now_ms)], replacing=True)
    return True


def _number_with(transaction: Transaction, gateway: str) -> int:
    counted = select(func.count()).where(attendance.c.gateway == gateway)
    return int(transaction.execute(counted).scalar_one())


def is_current(moment: Moment) -> ColumnElement[bool]:
    vouching = select(gateways.c.gateway).where(_is_recent(gateways.c.vouched_ms, moment))
    return _is_recent(attendance.c.said_ms, moment) | attendance.c.gateway.in_(vouching)


def _is_recent(word_ms: Column[int], moment: Moment) -> ColumnElement[bool]:
    """Nor is a word that lies far ahead, after the clock was set back."""
    return word_ms.between(moment.now_ms - WORD_COUNTS_MS, moment.now_ms + WORD_COUNTS_MS)


def has_lapsed(transaction: Transaction, moment: Moment) -> bool:
    """A gateway that stops takes back nothing."""
    lapsed = select(attendance).where(~is_current(moment)).exists()
    silent = select(gateways).where(~_is_recent(gateways.c.vouched_ms, moment)).exists()
    return bool(transaction.execute(select(lapsed | silent)).scalar())


def forget_lapsed(transaction: Transaction, moment: Moment) -> None:
    transaction.execute(attendance.delete().where(~is_current(moment)))
    transaction.execute(gateways.delete().where(~_is_recent(gateways.c.vouched_ms, moment)))


def forget(transaction: Transaction, account_id: str) -> None:
    transaction.execute(attendance.delete().filter_by(account_id=account_id))
