"""The events that the matchmaking service consumes."""

from collections.abc import Callable

from pisti_contracts.account_admin_pb2 import AccountBanned
from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerUnblocked
from pisti_contracts.friends_pb2 import FriendshipChanged
from pisti_contracts.league_pb2 import RatingChanged
from pisti_contracts.protection_pb2 import AccountDeleted, StakingRestricted
from pisti_contracts.table_pb2 import SeatVacated, TableClosed
from pisti_contracts.tournaments_pb2 import TournamentMatchRequested
from pisti_contracts.wallet_pb2 import StakesHeld, StakesRefused
from pisti_matchmaking.formation import endings, tournament_matches, withdrawals
from pisti_matchmaking.lounges import stake_saga
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.queue import ratings, separations
from pisti_platform.bus.consumer import Consumer, M
from pisti_platform.storage.database import Transaction


def subscribe(consumer: Consumer, now: Callable[[], Moment]) -> None:
    def on(kind: type[M], effect: Callable[[Transaction, Moment, M], None]) -> None:
        consumer.on(kind, lambda transaction, event: effect(transaction, now(), event))

    consumer.on(SeatVacated, _seat_vacated)
    consumer.on(RatingChanged, ratings.changed)
    consumer.on(PlayerBlocked, separations.blocked)
    consumer.on(PlayerUnblocked, separations.unblocked)
    consumer.on(FriendshipChanged, separations.friendship_changed)
    on(TableClosed, _table_closed)
    on(StakesHeld, stake_saga.held)
    on(StakesRefused, stake_saga.refused)
    on(StakingRestricted, withdrawals.staking_restricted)
    on(AccountBanned, withdrawals.shut_out)
    on(AccountDeleted, withdrawals.account_deleted)


def subscribe_second(consumer: Consumer, now: Callable[[], Moment]) -> None:
    """For events that the first release skips. Its replicas move the main consumer's cursors."""
    consumer.on(
        TournamentMatchRequested,
        lambda transaction, event: tournament_matches.requested(transaction, now(), event),
    )


def _seat_vacated(transaction: Transaction, event: SeatVacated) -> None:
    endings.vacate(transaction, event.table_id, event.account_id)


def _table_closed(transaction: Transaction, moment: Moment, event: TableClosed) -> None:
    endings.close(transaction, moment, event.spec.table_id, event.outcome)
