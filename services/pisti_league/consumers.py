"""The events that the league service consumes."""

from collections.abc import Callable, Sequence
from typing import Final

from google.protobuf.message import Message

from pisti_contracts.account_admin_pb2 import BanBegan, BanEnded
from pisti_contracts.chat_pb2 import PlayerBlocked
from pisti_contracts.league_journal_pb2 import JournalEntry
from pisti_contracts.matchmaking_pb2 import TournamentMatchAnswered
from pisti_contracts.protection_pb2 import AccountDeleted, StakingRestricted
from pisti_contracts.table_pb2 import SeatVacated, TableClosed
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_league.invitees import inviting
from pisti_league.journal.recording import record, record_all
from pisti_league.moment import Moment
from pisti_league.nights import holding
from pisti_league.standings.rules.results import as_closed
from pisti_league.tournaments import dropouts, points, results, round_robin, seating
from pisti_platform.bus.batch_consumer import BatchConsumer
from pisti_platform.bus.consumer import Consumer
from pisti_platform.bus.pacing import SOON
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database, Transaction

# A consumer of its own, since replicas of the first release move the main one's cursors past bans.
BANS: Final = "league.bans"
# Likewise, as earlier releases did not read chat's topic.
BLOCKS: Final = "league.blocks"


def main(database: Database, clock: Clock, now: Callable[[], Moment]) -> Consumer:
    def handle(transaction: Transaction, events: list[Message]) -> None:
        moment = now()
        # Results that come in a row are counted together.
        closings: list[TableClosed] = []
        for event in events:
            if isinstance(event, TableClosed):
                closings.append(event)
                # This one may end its tournament, which notes where the journal then ends.
                if not event.spec.tournament_id:
                    continue
            tables_closed(transaction, moment, closings)
            closings = []
            _hear(transaction, moment, event)
        tables_closed(transaction, moment, closings)

    of_tables, of_accounts = (TableClosed, SeatVacated), (AccountDeleted, StakingRestricted)
    handled = (*of_tables, *of_accounts, MatchVoided, TournamentMatchAnswered)
    return BatchConsumer("league", database, clock, handled, handle).let_wait(SOON, "table")


def subscribe_to_bans(consumer: Consumer, now: Callable[[], Moment]) -> None:
    consumer.on(BanBegan, lambda transaction, event: _banned(transaction, now(), event))
    consumer.on(BanEnded, lambda transaction, event: _ban_ended(transaction, now(), event))


def subscribe_to_blocks(consumer: Consumer, now: Callable[[], Moment]) -> None:
    consumer.on(
        PlayerBlocked, lambda transaction, event: inviting.blocked(transaction, now().now_ms, event)
    )


def tables_closed(transaction: Transaction, moment: Moment, events: Sequence[TableClosed]) -> None:
    entries = [JournalEntry(table_closed=event) for event in events]
    if not entries or not (entered := record_all(transaction, moment, entries)):
        return
    fresh = [(position, entry.table_closed) for position, entry in entered]
    points.count(transaction, fresh)
    seated = {seat.account_id for _, closed in fresh for seat in closed.spec.seats}
    seating.freed(transaction, moment, seated)
    for _, closed in fresh:
        results.count(transaction, moment, closed)


def _hear(transaction: Transaction, moment: Moment, event: Message) -> None:
    match event:
        # A replica of an earlier release skips this one. The match is then asked for later.
        case SeatVacated():
            seating.freed(transaction, moment, [event.account_id])
        case MatchVoided():
            _voided(transaction, moment, event)
        case AccountDeleted():
            _deleted(transaction, moment, event)
        case StakingRestricted():
            dropouts.step_back(transaction, moment, event)
        case TournamentMatchAnswered():
            seating.note(transaction, moment, event)


def _voided(transaction: Transaction, moment: Moment, event: MatchVoided) -> None:
    # The void may have overtaken the result. Counting that first makes the order not matter.
    tables_closed(transaction, moment, [as_closed(event)])
    if record(transaction, moment, JournalEntry(match_voided=event)):
        points.take_back(transaction, as_closed(event))
        round_robin.take_back(transaction, moment, event.spec.table_id)


def _deleted(transaction: Transaction, moment: Moment, event: AccountDeleted) -> None:
    if record(transaction, moment, JournalEntry(account_deleted=event)):
        dropouts.delete(transaction, moment, event.account_id)
        holding.host_deleted(transaction, moment, event.account_id)
        inviting.forget(transaction, event.account_id)


def _banned(transaction: Transaction, moment: Moment, event: BanBegan) -> None:
    record(transaction, moment, JournalEntry(ban_began=event))
    dropouts.ban(transaction, moment, event)
    holding.host_banned(transaction, moment, event)
    dropouts.relist(transaction, event.account_id)


def _ban_ended(transaction: Transaction, moment: Moment, event: BanEnded) -> None:
    record(transaction, moment, JournalEntry(ban_ended=event))
    dropouts.relist(transaction, event.account_id)
