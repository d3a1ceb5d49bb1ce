"""Who is online, as each gateway has said."""

from collections.abc import Mapping, Sequence

from sqlalchemy import ColumnElement, select

from pisti_matchmaking.lobby.rules import WORD_COUNTS_MS
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.schema import attendance
from pisti_platform.storage.database import Transaction


def note(
    transaction: Transaction,
    moment: Moment,
    gateway: str,
    tables_by_account: Mapping[str, str],
    gone_ids: Sequence[str],
    *,
    is_first: bool,
) -> None:
    """It needs no lock, since a gateway writes only its own rows."""
    its_rows = attendance.delete().filter_by(gateway=gateway)
    if is_first:
        transaction.execute(its_rows)
    elif gone_ids:
        transaction.execute(its_rows.where(attendance.c.account_id.in_(gone_ids)))
    rows = [(one, gateway, at, moment.now_ms) for one, at in sorted(tables_by_account.items())]
    transaction.insert_rows(attendance, rows, replacing=True)


def is_current(moment: Moment) -> ColumnElement[bool]:
    """Nor is a word that lies far ahead, after the clock was set back."""
    now_ms = moment.now_ms
    return attendance.c.said_ms.between(now_ms - WORD_COUNTS_MS, now_ms + WORD_COUNTS_MS)


def has_lapsed(transaction: Transaction, moment: Moment) -> bool:
    """A gateway that stops takes back nothing."""
    lapsed = select(attendance).where(~is_current(moment)).limit(1)
    return transaction.execute(lapsed).first() is not None


def forget_lapsed(transaction: Transaction, moment: Moment) -> None:
    transaction.execute(attendance.delete().where(~is_current(moment)))


def forget(transaction: Transaction, account_id: str) -> None:
    transaction.execute(attendance.delete().filter_by(account_id=account_id))
