"""Giving up a claim before it has become a seat: by choice, or since the account has changed."""

from pisti_contracts.account_admin_pb2 import AccountBanned
from pisti_contracts.matchmaking_pb2 import SeatRevoked
from pisti_contracts.protection_pb2 import AccountDeleted, StakingRestricted
from pisti_matchmaking.formation import claims, endings
from pisti_matchmaking.formation.claims import Claim, Kind
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.queue import ratings, separations, tickets
from pisti_matchmaking.queue.rules.pairing import Pool
from pisti_matchmaking.rooms import invitations
from pisti_matchmaking.rooms import store as rooms
from pisti_platform.refusals import Conflict
from pisti_platform.storage.database import Transaction


def give_up(transaction: Transaction, moment: Moment, claim: Claim) -> None:
    if claim.kind == Kind.ROOM:
        rooms.leave(transaction, claim.place, claim.account_id)
        return
    claims.drop(transaction, claim.account_id)
    if claim.kind == Kind.STAKING:
        endings.call_off(transaction, moment, claim.place)


def leave_queue(transaction: Transaction, moment: Moment, account_id: str) -> None:
    claims.lock_service(transaction)
    claim = claims.of(transaction, account_id)
    if claim is None or claim.kind not in (Kind.TICKET, Kind.STAKING):
        raise Conflict("not_queued", "You are not in a queue.")
    give_up(transaction, moment, claim)


def staking_restricted(transaction: Transaction, moment: Moment, event: StakingRestricted) -> None:
    """A lounge ticket is not seated until it has been checked again."""
    claims.lock_service(transaction)
    claim = claims.of(transaction, event.account_id)
    if claim is None or claim.kind not in (Kind.TICKET, Kind.STAKING):
        return
    if claim.kind == Kind.STAKING:
        endings.call_off(transaction, moment, claim.place)
    if claim.pool and Pool.from_key(claim.pool).lounge:
        tickets.rest(transaction, claim.account_id, moment.now_ms)


def shut_out(
    transaction: Transaction, moment: Moment, event: AccountBanned | AccountDeleted
) -> None:
    claims.lock_service(transaction)
    claim = claims.of(transaction, event.account_id)
    if claim and isinstance(event, AccountBanned) and claim.since_ms > event.at_ms:
        return
    if claim and claim.kind == Kind.SEAT:
        claims.drop(transaction, claim.account_id)
        revoked = SeatRevoked(table_id=claim.place, account_id=claim.account_id)
        transaction.emit(claim.place, revoked)
    elif claim:
        give_up(transaction, moment, claim)
    claims.forget_last_table(transaction, event.account_id)


def account_deleted(transaction: Transaction, moment: Moment, event: AccountDeleted) -> None:
    shut_out(transaction, moment, event)
    ratings.forget(transaction, event.account_id)
    separations.forget(transaction, event.account_id)
    invitations.forget(transaction, event.account_id)
