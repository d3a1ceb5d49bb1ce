"""The events that the accounts service consumes. Each batch takes its locks in one order."""

from collections.abc import Callable

from google.protobuf.message import Message

from pisti_accounts.friends import announcements, block_enforcer, blocks
from pisti_accounts.identity import former_names
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.membership import store as membership_store
from pisti_accounts.moment import Moment
from pisti_accounts.protection import ended_stakes, reservations, stake_saga
from pisti_accounts.schema import PROJECTOR
from pisti_contracts.chat_pb2 import (
    PlayerBlocked,
    PlayerReported,
    PlayerSanctioned,
    PlayerUnblocked,
)
from pisti_contracts.matchmaking_pb2 import StakesRequested
from pisti_contracts.table_pb2 import TableClosed
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_contracts.wallet_pb2 import LedgerPosted, StakesHeld, StakesRefused, StakesReturned
from pisti_platform.bus.batch_consumer import BatchConsumer, only
from pisti_platform.bus.consumer import Consumer
from pisti_platform.bus.pacing import SOON
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database, Transaction


def main(database: Database, clock: Clock, now: Callable[[], Moment]) -> Consumer:
    def handle(transaction: Transaction, events: list[Message]) -> None:
        moment = now()
        # A batch has one source, so only one of these has anything to lock.
        if requests := only(StakesRequested, events):
            stake_saga.answer(transaction, requests, moment)
        pairs = [(one.account_id, one.blocked_account_id) for one in only(PlayerBlocked, events)]
        block_enforcer.part(transaction, pairs, moment.now_ms)
        membership_store.award_xp(transaction, only(TableClosed, events), moment.now_ms)
        membership_store.take_xp_back(transaction, only(MatchVoided, events), moment.now_ms)
        reservations.confirm(transaction, [one.table_id for one in only(StakesHeld, events)])
        undone = [one for one in events if isinstance(one, StakesRefused | StakesReturned)]
        reservations.release(transaction, [one.table_id for one in undone])

    stakes = (StakesRequested, StakesHeld, StakesRefused, StakesReturned)
    handled = (*stakes, TableClosed, MatchVoided, PlayerBlocked)
    return BatchConsumer("accounts", database, clock, handled, handle).let_wait(SOON, "table")


def projector(database: Database, clock: Clock) -> Consumer:
    """It has cursors of its own, as it needs the history that the main consumer has passed."""
    handled = (PlayerBlocked, PlayerUnblocked, PlayerSanctioned, PlayerReported, LedgerPosted)

    def handle(transaction: Transaction, events: list[Message]) -> None:
        _project(transaction, events, clock.now_ms())

    return BatchConsumer(PROJECTOR, database, clock, handled, handle).let_wait(SOON, "wallet")


def _project(transaction: Transaction, events: list[Message], now_ms: int) -> None:
    ended_stakes.note(transaction, only(LedgerPosted, events))
    standing, marked = {}, set()
    for event in events:
        match event:
            case PlayerBlocked():
                standing[event.account_id, event.blocked_account_id] = True
                marked.add(event.blocked_account_id)
            case PlayerUnblocked():
                standing[event.account_id, event.blocked_account_id] = False
            case PlayerSanctioned() | PlayerReported():
                marked.add(event.account_id)
    if standing or marked:
        accounts_store.lock_all(transaction, marked.union(*standing))
        former_names.mark(transaction, marked)
        with announcements.between(transaction, standing, now_ms):
            blocks.change(transaction, standing)
