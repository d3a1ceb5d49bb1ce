"""The rematches that are in time, by the people to whom they are offered."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select

from pisti_matchmaking import announcements
from pisti_matchmaking.formation import claims, store
from pisti_matchmaking.formation.rules import Formation
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.schema import offers
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Transaction


def make(transaction: Transaction, formation: Formation, closed_at_ms: int) -> None:
    table_id = formation.spec.table_id
    rows = [(table_id, one, closed_at_ms) for one in formation.account_ids if one]
    transaction.insert_rows(offers, rows)


def decline(transaction: Transaction, table_id: str) -> None:
    formation = store.find(transaction, table_id)
    if formation and formation.offers_rematch:
        store.change(transaction, table_id, offers_rematch=False, was_declined=True)


def decline_between(transaction: Transaction, one: str, other: str) -> None:
    tables = select(offers.c.table_id)
    shared = tables.filter_by(account_id=one).intersect(tables.filter_by(account_id=other))
    for table_id in transaction.execute(shared).scalars().all():
        decline(transaction, table_id)


def end(transaction: Transaction, table_id: str) -> None:
    transaction.execute(offers.delete().filter_by(table_id=table_id))


def run_out(transaction: Transaction, moment: Moment) -> Sequence[str]:
    return transaction.execute(select(offers.c.table_id).where(_is_late(moment))).scalars().all()


def end_run_out(transaction: Transaction, moment: Moment) -> None:
    claims.lock_service(transaction)
    ended = offers.delete().where(_is_late(moment))
    rows = transaction.execute(ended.returning(offers.c.table_id, offers.c.account_id))
    announcements.rematches(transaction, rows)


def _is_late(moment: Moment) -> ColumnElement[bool]:
    return offers.c.closed_at_ms < moment.now_ms - to_ms(moment.settings.rematch_seconds)
