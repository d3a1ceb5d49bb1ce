"""The league's copy of whether maintenance is on."""

from typing import Final

from sqlalchemy import select

from pisti_contracts.maintenance_pb2 import MaintenanceChanged
from pisti_league.journal import store as journal
from pisti_league.schema import maintenance
from pisti_league.tournaments.rules.pauses import Maintenance
from pisti_platform.auditing.scopes import (
    Scope,
    whole,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.projections import Entry, Projection
from pisti_platform.storage.database import Transaction

# A consumer of its own, since replicas of earlier releases move the main one's cursors past it.
CONSUMER: Final = "league.maintenance"

_CURRENT: Final = select(maintenance)
_Entry = Entry[str, Maintenance]


def current(transaction: Transaction) -> Maintenance:
    return Maintenance(*transaction.execute(_CURRENT).first() or ())


def changed(transaction: Transaction, event: MaintenanceChanged) -> None:
    journal.lock_service(transaction)
    _put(transaction, Maintenance(event.since_ms, event.on))


def _put(transaction: Transaction, latest: Maintenance) -> None:
    transaction.execute(maintenance.delete())
    transaction.insert_rows(maintenance, [latest])


async def _compare(stored: Maintenance, heard: Slice) -> list[_Entry]:
    due = Maintenance()
    async for event in heard.events(MaintenanceChanged):
        due = Maintenance(event.since_ms, event.on)
    return [Entry("maintenance", stored, due)]


def _describe(_: _Entry) -> list[str]:
    return ["the copy of whether maintenance is on differs from what was published"]


def _mend(transaction: Transaction, entry: _Entry) -> None:
    journal.lock_service(transaction)
    if current(transaction) == entry.stored:
        _put(transaction, entry.due)


_SCOPE: Final = Scope("maintenance", [whole(maintenance)], {MaintenanceChanged: lambda _: ""})
PROJECTION: Final = Projection(_SCOPE, current, _compare, _describe, _mend, consumer=CONSUMER)
