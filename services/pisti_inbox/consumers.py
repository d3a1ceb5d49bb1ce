"""The events that the inbox service consumes."""

from typing import Final

from google.protobuf.message import Message

from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerUnblocked
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_inbox.accounts import store as accounts
from pisti_inbox.notices import store, telling
from pisti_inbox.notices.rules.bounds import Bounds
from pisti_inbox.notices.rules.from_events import NEWER_EVENTS, RULES, changes_of
from pisti_platform.bus.batch_consumer import BatchConsumer, only
from pisti_platform.bus.consumer import Consumer
from pisti_platform.bus.pacing import SOON
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database, Transaction

_FAMILIAR: Final = [event for event in RULES if event not in NEWER_EVENTS]
_EVENTS: Final = (*_FAMILIAR, AccountDeleted, PlayerBlocked, PlayerUnblocked)


def create(database: Database, clock: Clock, bounds: Bounds, first_start_ms: int) -> list[Consumer]:
    def hear(transaction: Transaction, events: list[Message]) -> None:
        _hear_of_accounts(transaction, events)
        before_ms = bounds.history_before_ms(first_start_ms, clock.now_ms())
        news = (event for event in events if type(event) in RULES)
        if changes := [change for event in news for change in changes_of(event, before_ms)]:
            telling.apply(transaction, changes, bounds.places)

    return [
        BatchConsumer("inbox", database, clock, _EVENTS, hear).let_wait(SOON),
        BatchConsumer("inbox.newer", database, clock, NEWER_EVENTS, hear),
    ]


def _hear_of_accounts(transaction: Transaction, events: list[Message]) -> None:
    """It comes first in a batch, since it locks every inbox."""
    deleted = {event.account_id for event in only(AccountDeleted, events)}
    standing = {
        (event.account_id, event.blocked_account_id): isinstance(event, PlayerBlocked)
        for event in events
        if isinstance(event, PlayerBlocked | PlayerUnblocked)
    }
    readers = accounts.erase(transaction, deleted) if deleted else set()
    if standing:
        readers |= accounts.change_blocks(transaction, standing)
    if readers:
        store.announce(transaction, store.seqs(transaction, readers))
