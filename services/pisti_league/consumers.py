"""The events that the league service consumes."""

from collections.abc import Callable

from pisti_contracts.league_journal_pb2 import JournalEntry
from pisti_contracts.protection_pb2 import AccountDeleted, StakingRestricted
from pisti_contracts.table_pb2 import TableClosed
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_league.journal.recording import record
from pisti_league.moment import Moment
from pisti_league.standings.rules.results import as_closed
from pisti_league.tournaments import knockout, points, registration
from pisti_platform.bus.consumer import Consumer
from pisti_platform.storage.database import Transaction


def subscribe(consumer: Consumer, now: Callable[[], Moment]) -> None:
    consumer.on(TableClosed, lambda transaction, event: table_closed(transaction, now(), event))
    consumer.on(MatchVoided, lambda transaction, event: _voided(transaction, now(), event))
    consumer.on(AccountDeleted, lambda transaction, event: _deleted(transaction, now(), event))
    consumer.on(StakingRestricted, registration.step_back)


def table_closed(transaction: Transaction, moment: Moment, event: TableClosed) -> None:
    if record(transaction, moment, JournalEntry(table_closed=event)):
        points.count(transaction, event)
        knockout.count(transaction, moment, event)


def _voided(transaction: Transaction, moment: Moment, event: MatchVoided) -> None:
    # The void may have overtaken the result. Counting that first makes the order not matter.
    table_closed(transaction, moment, as_closed(event))
    if record(transaction, moment, JournalEntry(match_voided=event)):
        points.take_back(transaction, as_closed(event))


def _deleted(transaction: Transaction, moment: Moment, event: AccountDeleted) -> None:
    if record(transaction, moment, JournalEntry(account_deleted=event)):
        registration.withdraw_everywhere(transaction, event.account_id)
