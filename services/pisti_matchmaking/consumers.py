"""The events that the matchmaking service consumes."""

from collections.abc import Callable, Sequence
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
from pisti_matchmaking.effects import Effects, timeless
from pisti_matchmaking.formation import claims, endings, offers, tournament_matches, withdrawals
from pisti_matchmaking.formation.claims import Kind
from pisti_matchmaking.lounges import stake_saga
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players import store as players
from pisti_matchmaking.queue import ratings, separations
from pisti_matchmaking.rooms import invitations
from pisti_platform.bus.batch_consumer import BatchConsumer
from pisti_platform.bus.consumer import Consumer
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database, Transaction

# For the events that the first release skips, as its replicas move the main consumer's cursors.
PLAYERS_CONSUMER: Final = "matchmaking.players"


def both(database: Database, clock: Clock, now: Callable[[], Moment]) -> list[Consumer]:
    named = {"matchmaking": main_effects(now), PLAYERS_CONSUMER: _players_effects(now)}
    return [
        BatchConsumer(name, database, clock, effects.events, effects.have)
        for name, effects in named.items()
    ]


def main_effects(now: Callable[[], Moment]) -> Effects:
    main = Effects(now)
    main.for_each(SeatVacated, _seat_vacated)
    main.for_all(TableClosed, _tables_closed)
    main.for_all(RatingChanged, timeless(ratings.changed))
    main.for_each(PlayerBlocked, _blocked)
    main.for_each(PlayerUnblocked, timeless(_unblocked))
    main.for_each(FriendshipChanged, _friendship_changed)
    main.for_all(StakesHeld, stake_saga.held)
    main.for_each(StakesRefused, stake_saga.refused)
    main.for_each(StakingRestricted, withdrawals.staking_restricted)
    main.for_each(AccountBanned, withdrawals.account_banned)
    main.for_each(AccountDeleted, withdrawals.account_deleted)
    return main


def _players_effects(now: Callable[[], Moment]) -> Effects:
    second = Effects(now)
    second.for_all(AccountRegistered, timeless(players.created), is_locking=False)
    second.for_all(GuestCreated, timeless(players.created), is_locking=False)
    second.for_each(BanBegan, timeless(players.ban_began), is_locking=False)
    second.for_each(BanEnded, timeless(players.ban_ended), is_locking=False)
    second.for_each(StakingRestricted, timeless(players.staking_restricted), is_locking=False)
    second.for_each(VipChanged, timeless(players.vip_changed), is_locking=False)
    second.for_each(AccountDeleted, timeless(players.deleted), is_locking=False)
    second.for_each(SessionEnded, _session_ended)
    second.for_each(MatchVoided, _match_voided)
    second.for_each(TournamentMatchRequested, tournament_matches.requested)
    return second


def _seat_vacated(transaction: Transaction, moment: Moment, event: SeatVacated) -> None:
    endings.vacate(transaction, moment, event.table_id, event.account_id)


def _tables_closed(transaction: Transaction, moment: Moment, events: Sequence[TableClosed]) -> None:
    endings.close_all(transaction, moment, [(one.spec.table_id, one.outcome) for one in events])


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
