"""The events that the league service consumes."""

from collections.abc import Callable
from typing import Final

from pisti_contracts.account_admin_pb2 import BanBegan, BanEnded
from pisti_contracts.chat_pb2 import PlayerBlocked
from pisti_contracts.league_journal_pb2 import JournalEntry
from pisti_contracts.matchmaking_pb2 import TournamentMatchAnswered
from pisti_contracts.protection_pb2 import AccountDeleted, StakingRestricted
from pisti_contracts.table_pb2 import SeatVacated, TableClosed
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_league.invitees import inviting
from pisti_league.journal.recording import record
from pisti_league.moment import Moment
from pisti_league.nights import holding
from pisti_league.standings.rules.results import as_closed
from pisti_league.tournaments import dropouts, points, results, round_robin, seating
from pisti_platform.bus.consumer import Consumer
from pisti_platform.storage.database import Transaction

# A consumer of its own, since replicas of the first release move the main one's cursors past bans.
BANS: Final = "league.bans"
# Likewise, as earlier releases did not read chat's topic.
BLOCKS: Final = "league.blocks"


def subscribe(consumer: Consumer, now: Callable[[], Moment]) -> None:
    consumer.on(TableClosed, lambda transaction, event: table_closed(transaction, now(), event))
    # A replica of an earlier release skips this one. The match is then asked for a little later.
    consumer.on(
        SeatVacated,
        lambda transaction, event: seating.freed(transaction, now(), [event.account_id]),
    )
    consumer.on(MatchVoided, lambda transaction, event: _voided(transaction, now(), event))
    consumer.on(AccountDeleted, lambda transaction, event: _deleted(transaction, now(), event))
    consumer.on(
        StakingRestricted, lambda transaction, event: dropouts.step_back(transaction, now(), event)
    )
    consumer.on(
        TournamentMatchAnswered, lambda transaction, event: seating.note(transaction, now(), event)
    )


def subscribe_to_bans(consumer: Consumer, now: Callable[[], Moment]) -> None:
    consumer.on(BanBegan, lambda transaction, event: _banned(transaction, now(), event))
    consumer.on(BanEnded, lambda transaction, event: _ban_ended(transaction, now(), event))


def subscribe_to_blocks(consumer: Consumer, now: Callable[[], Moment]) -> None:
    consumer.on(
        PlayerBlocked, lambda transaction, event: inviting.blocked(transaction, now().now_ms, event)
    )


def table_closed(transaction: Transaction, moment: Moment, event: TableClosed) -> None:
    if record(transaction, moment, JournalEntry(table_closed=event)):
        points.count(transaction, event)
        seating.freed(transaction, moment, [seat.account_id for seat in event.spec.seats])
        results.count(transaction, moment, event)


def _voided(transaction: Transaction, moment: Moment, event: MatchVoided) -> None:
    # The void may have overtaken the result. Counting that first makes the order not matter.
    table_closed(transaction, moment, as_closed(event))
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
