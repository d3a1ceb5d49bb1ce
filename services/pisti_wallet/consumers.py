"""The events that the wallet service consumes.

A batch has one source, so it has the events of only one paragraph below. Each paragraph takes its
locks in the ledger's order.
"""

from typing import Final

from google.protobuf.message import Message

from pisti_contracts.accounts_pb2 import AccountRegistered, GuestCreated
from pisti_contracts.league_pb2 import PrizeAwarded
from pisti_contracts.protection_pb2 import AccountDeleted, StakesReserved
from pisti_contracts.table_pb2 import TableClosed, TableOpened
from pisti_contracts.voids_pb2 import MatchVoided, RefundOrdered
from pisti_platform.bus.batch_consumer import BatchConsumer, only
from pisti_platform.bus.consumer import Consumer
from pisti_platform.bus.pacing import SOON
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database, Transaction
from pisti_wallet.grants import refunds
from pisti_wallet.grants import rules as grants
from pisti_wallet.ledger import rules as ledger
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.settings import WalletSettings
from pisti_wallet.stakes import answers, overdue
from pisti_wallet.stakes import store as holds

ORDERS: Final = "wallet.orders"


def bookings(database: Database, settings: WalletSettings, clock: Clock) -> Consumer:
    def book(transaction: Transaction, events: list[Message]) -> None:
        postings = []
        for event in events:
            match event:
                case AccountRegistered():
                    postings.append(grants.welcome(event.account_id, settings.welcome_chips))
                case AccountDeleted():
                    postings.append(ledger.closing(event.account_id))
                case PrizeAwarded():
                    postings.append(grants.prize(event))
        ledger_store.post(transaction, postings, clock.now_ms())

        holds.end(transaction, only(TableClosed, events), clock.now_ms())
        overdue.note_opened(transaction, only(TableOpened, events))

        holds.void(transaction, only(MatchVoided, events), clock.now_ms())

    of_accounts, of_tables = (AccountRegistered, AccountDeleted), (TableOpened, TableClosed)
    booked = (*of_accounts, PrizeAwarded, *of_tables, MatchVoided)
    return BatchConsumer("wallet", database, clock, booked, book).let_wait(SOON, "table")


def orders(database: Database, settings: WalletSettings, clock: Clock) -> Consumer:
    """The first release skips these events, so they have a cursor that it does not move."""

    def carry_out(transaction: Transaction, events: list[Message]) -> None:
        reserved = only(StakesReserved, events)
        # A purse, even an empty one, is how the wallet remembers that it has heard of an account.
        if guests := {guest.account_id for guest in only(GuestCreated, events)}:
            holds.lock_answers(transaction, [one.spec for one in reserved])
            ledger_store.lock_purses(transaction, guests | answers.admitted(reserved))
        answers.answer(transaction, reserved, settings, clock.now_ms())

        refunds.pay(transaction, only(RefundOrdered, events), clock.now_ms())

    ordered = (StakesReserved, GuestCreated, RefundOrdered)
    return BatchConsumer(ORDERS, database, clock, ordered, carry_out)
