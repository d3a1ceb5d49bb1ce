"""The rematches that are in time, by the people to whom they are offered."""

from collections.abc import Sequence
from typing import Final

from sqlalchemy import ColumnElement, select

from pisti_matchmaking import announcements
from pisti_matchmaking.formation import store
from pisti_matchmaking.formation.rules import Formation
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.schema import offers
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.one_statement import one_statement

# Under the number of values that a statement may have.
_TABLES_AT_ONCE: Final = 10_000


def make(transaction: Transaction, tables_and_ends: Sequence[tuple[Formation, int]]) -> None:
    rows = [
        (formation.spec.table_id, one, closed_at_ms)
        for formation, closed_at_ms in tables_and_ends
        for one in store.people_at([formation])
    ]
    transaction.insert_rows(offers, rows)


def decline(transaction: Transaction, table_id: str) -> None:
    formation = store.find(transaction, table_id)
    if formation and formation.offers_rematch:
        store.change(transaction, table_id, offers_rematch=False, was_declined=True)


def decline_between(transaction: Transaction, one: str, other: str) -> None:
    for table_id in store.lock(transaction, shared_by(transaction, one, other)):
        decline(transaction, table_id)


def shared_by(transaction: Transaction, one: str, other: str) -> Sequence[str]:
    tables = select(offers.c.table_id)
    shared = tables.filter_by(account_id=one).intersect(tables.filter_by(account_id=other))
    return transaction.execute(shared).scalars().all()


def end(transaction: Transaction, table_id: str) -> None:
    transaction.execute(offers.delete().filter_by(table_id=table_id))


@one_statement
def run_out(transaction: Transaction, moment: Moment) -> Sequence[str]:
    return transaction.execute(select(offers.c.table_id).where(_is_late(moment))).scalars().all()


def end_run_out(transaction: Transaction, moment: Moment) -> None:
    table_ids = sorted(set(run_out(transaction, moment)))[:_TABLES_AT_ONCE]
    store.lock(transaction, table_ids)
    ended = offers.delete().where(offers.c.table_id.in_(table_ids))
    rows = transaction.execute(ended.returning(offers.c.table_id, offers.c.account_id))
    announcements.rematches(transaction, rows)


def _is_late(moment: Moment) -> ColumnElement[bool]:
    return offers.c.closed_at_ms < moment.now_ms - to_ms(moment.settings.rematch_seconds)
