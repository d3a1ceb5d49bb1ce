"""The events that the matchmaking service consumes."""

from collections.abc import Callable
from typing import Final

from pisti_contracts.account_admin_pb2 import AccountBanned, BanBegan, BanEnded
from pisti_contracts.accounts_pb2 import AccountRegistered, GuestCreated, SessionEnded
from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerUnblocked
from pisti_contracts.friends_pb2 import FriendshipChanged
from pisti_contracts.league_pb2 import RatingChanged
from pisti_contracts.membership_pb2 import VipChanged
from pisti_contracts.protection_pb2 import AccountDeleted, StakingRestricted
from pisti_contracts.table_pb2 import SeatVacated, TableClosed
from pisti_contracts.tournaments_pb2 import TournamentMatchRequested
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_contracts.wallet_pb2 import StakesHeld, StakesRefused
from pisti_matchmaking import announcements
from pisti_matchmaking.challenges import challenging
from pisti_matchmaking.challenges import store as challenges
from pisti_matchmaking.formation import claims, endings, offers, tournament_matches, withdrawals
from pisti_matchmaking.formation.claims import Kind
from pisti_matchmaking.lounges import stake_saga
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players import store as players
from pisti_matchmaking.queue import ratings, separations
from pisti_matchmaking.rooms import invitations
from pisti_platform.bus.consumer import Consumer, M
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database, Transaction

# For the events that the first release skips, as its replicas move the main consumer's cursors.
PLAYERS_CONSUMER: Final = "matchmaking.players"


def both(database: Database, clock: Clock, now: Callable[[], Moment]) -> list[Consumer]:
    def timed(effect: Callable[[Transaction, Moment, M], None]) -> Callable[[Transaction, M], None]:
        return lambda transaction, event: effect(transaction, now(), event)

    main = Consumer("matchmaking", database, clock)
    main.on(SeatVacated, timed(_seat_vacated))
    main.on(TableClosed, timed(_table_closed))
    main.on(RatingChanged, ratings.changed)
    main.on(PlayerBlocked, timed(_blocked))
    main.on(PlayerUnblocked, _unblocked)
    main.on(FriendshipChanged, timed(_friendship_changed))
    main.on(StakesHeld, timed(stake_saga.held))
    main.on(StakesRefused, timed(stake_saga.refused))
    main.on(StakingRestricted, timed(withdrawals.staking_restricted))
    main.on(AccountBanned, timed(withdrawals.account_banned))
    main.on(AccountDeleted, timed(withdrawals.account_deleted))

    second = Consumer(PLAYERS_CONSUMER, database, clock)
    second.on(AccountRegistered, players.created)
    second.on(GuestCreated, players.created)
    second.on(BanBegan, players.ban_began)
    second.on(BanEnded, players.ban_ended)
    second.on(StakingRestricted, players.staking_restricted)
    second.on(VipChanged, players.vip_changed)
    second.on(AccountDeleted, players.deleted)
    second.on(SessionEnded, timed(_session_ended))
    second.on(MatchVoided, timed(_match_voided))
    second.on(TournamentMatchRequested, timed(tournament_matches.requested))
    return [main, second]


def _seat_vacated(transaction: Transaction, moment: Moment, event: SeatVacated) -> None:
    endings.vacate(transaction, moment, event.table_id, event.account_id)


def _table_closed(transaction: Transaction, moment: Moment, event: TableClosed) -> None:
    endings.close(transaction, moment, event.spec.table_id, event.outcome)


def _session_ended(transaction: Transaction, moment: Moment, event: SessionEnded) -> None:
    withdrawals.session_ended(transaction, moment, event)
    challenging.session_ended(transaction, moment, event)


def _match_voided(transaction: Transaction, moment: Moment, event: MatchVoided) -> None:
    endings.void(transaction, moment, event.spec.table_id, event.outcome)


def _blocked(transaction: Transaction, moment: Moment, event: PlayerBlocked) -> None:
    separations.blocked(transaction, event)
    invitations.end_between(transaction, moment, event.account_id, event.blocked_account_id)
    challenges.hide_between(transaction, moment, event.account_id, event.blocked_account_id)
    _block_changed(transaction, event)


def _unblocked(transaction: Transaction, event: PlayerUnblocked) -> None:
    separations.unblocked(transaction, event)
    _block_changed(transaction, event)


def _block_changed(transaction: Transaction, event: PlayerBlocked | PlayerUnblocked) -> None:
    # For good: a rematch that came back when the block was lifted would give it away.
    offers.decline_between(transaction, event.account_id, event.blocked_account_id)
    claim = claims.of(transaction, event.account_id)
    if claim and claim.kind == Kind.ROOM:
        announcements.room_to_outsiders(transaction, claim.place)


def _friendship_changed(transaction: Transaction, moment: Moment, event: FriendshipChanged) -> None:
    separations.friendship_changed(transaction, event)
    announcements.rematches_of(transaction, event.account_id)
    if event.ended_at_ms:
        invitations.end_between(transaction, moment, event.account_id, event.other_id)
        challenges.hide_between(transaction, moment, event.account_id, event.other_id)
