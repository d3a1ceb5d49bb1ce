"""Publishes the sanctions and reports that the first release stored without an event."""

from typing import Final

from sqlalchemy import Table, select

from pisti_chat.reviews import store as reports
from pisti_chat.sanctions import store as sanctions
from pisti_chat.schema import offences, reviews
from pisti_platform.storage.database import AnyRow, Database, Transaction

_ROWS_AT_ONCE: Final = 200


async def publish(database: Database) -> None:
    while await database.read(_any_unpublished):
        await database.write(_publish_some)


def _any_unpublished(transaction: Transaction) -> bool:
    return any(
        transaction.execute(select(table.c.id).filter_by(published=None).limit(1)).first()
        for table in (offences, reviews)
    )


def _publish_some(transaction: Transaction) -> None:
    transaction.lock("chat history")
    for offence in _mark_some(transaction, offences):
        sanctions.publish(transaction, offence)
    for review in _mark_some(transaction, reviews):
        reports.publish(transaction, review)


def _mark_some(transaction: Transaction, table: Table) -> list[AnyRow]:
    oldest = select(table.c.id).filter_by(published=None).order_by(table.c.id).limit(_ROWS_AT_ONCE)
    # A row that is being erased or decided is left for the next step.
    mark = table.update().where(table.c.id.in_(oldest.with_for_update(skip_locked=True)))
    marked = transaction.execute(mark.values(published=True).returning(table))
    return sorted(marked, key=lambda row: row.id)
