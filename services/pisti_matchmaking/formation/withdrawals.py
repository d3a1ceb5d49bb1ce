"""Giving up a claim or an acceptance: by choice, or since the account has changed.

A change can be heard late, and then spares what was asked for after it.
"""

from collections.abc import Sequence

from pisti_contracts.account_admin_pb2 import AccountBanned
from pisti_contracts.accounts_pb2 import SessionEnded
from pisti_contracts.matchmaking_pb2 import Obstacle, SeatRevoked
from pisti_contracts.protection_pb2 import AccountDeleted, StakingRestricted
from pisti_matchmaking import announcements, locks
from pisti_matchmaking.challenges import store as challenges
from pisti_matchmaking.formation import acceptances, claims, endings
from pisti_matchmaking.formation.claims import Claim, Kind
from pisti_matchmaking.lobby import attendance
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players.rules import ENDED_SESSION
from pisti_matchmaking.queue import ratings, separations, tickets
from pisti_matchmaking.rooms import invitations, turned_away
from pisti_matchmaking.rooms import store as rooms
from pisti_platform.storage.database import Transaction


def give_up(
    transaction: Transaction,
    moment: Moment,
    claim: Claim,
    why: Obstacle | None = None,
    *,
    reason: str | None = None,
) -> None:
    """The player is told `why`, or only a `reason`. With neither, it was their own choice."""
    if claim.kind == Kind.ROOM:
        rooms.leave(transaction, moment, claim.place, claim.account_id, why.code if why else reason)
        return
    if why and claim.kind != Kind.SEAT:
        tickets.take_away(transaction, moment, claim.account_id, why)
    else:
        claims.drop(transaction, moment, claim.account_id, reason=reason)
    if claim.kind == Kind.STAKING:
        endings.call_off(transaction, moment, claim.place)
    elif claim.kind == Kind.SEAT:
        transaction.emit(
            claim.place, SeatRevoked(table_id=claim.place, account_id=claim.account_id)
        )


def leave_queue(transaction: Transaction, moment: Moment, account_id: str) -> None:
    locks.with_company(transaction, [account_id])
    claim = claims.of(transaction, account_id)
    if claim is None or claim.kind not in (Kind.TICKET, Kind.STAKING):
        raise tickets.not_queued()
    give_up(transaction, moment, claim)


def with_something_to_lose(transaction: Transaction, account_ids: Sequence[str]) -> set[str]:
    """Most who sign out have nothing, and a long history of them must not hold anybody's lock."""
    return {
        *claims.by_account(transaction, account_ids),
        *acceptances.among(transaction, account_ids),
        *(one.sender_id for one in challenges.waiting_from(transaction, *account_ids)),
    }


def session_ended(transaction: Transaction, moment: Moment, event: SessionEnded) -> None:
    account_id = event.account_id
    locks.with_company(transaction, [account_id])
    accepted = acceptances.of(transaction, account_id)
    if accepted and accepted.ends_with(event.session_id, event.at_ms):
        acceptances.drop(transaction, account_id)
    claim = claims.of(transaction, account_id)
    if claim and claim.wish.ends_with(event.session_id, event.at_ms):
        if claim.kind == Kind.SEAT:
            claims.note(transaction, account_id, session_id=ENDED_SESSION)
        else:
            give_up(transaction, moment, claim, tickets.signed_out(claim))


def staking_restricted(transaction: Transaction, moment: Moment, event: StakingRestricted) -> None:
    """A lounge ticket is not seated until it has been checked again."""
    locks.with_company(transaction, [event.account_id])
    claim = claims.of(transaction, event.account_id)
    if claim is None or claim.kind not in (Kind.TICKET, Kind.STAKING):
        return
    if claim.kind == Kind.STAKING:
        endings.call_off(transaction, moment, claim.place)
    if claim.lounge:
        tickets.rest(transaction, claim.account_id, moment.now_ms)


def account_banned(transaction: Transaction, moment: Moment, event: AccountBanned) -> None:
    locks.with_company(transaction, [event.account_id])
    account_id = event.account_id
    accepted = acceptances.of(transaction, account_id)
    if accepted and accepted.came_before(event.at_ms):
        acceptances.drop(transaction, account_id)
    claim = claims.of(transaction, account_id)
    if claim and claim.wish.came_before(event.at_ms):
        give_up(transaction, moment, claim, _banned(claim.lounge))
    # The ban ends sessions too, and the other consumer may have heard of that first.
    told = tickets.notice_for(transaction, account_id)
    if told and told.code == tickets.SIGNED_OUT:
        tickets.tell(transaction, moment, account_id, _banned(told.lounge))
        announcements.nowhere(transaction, account_id, moment.now_ms)
    invitations.end_all(transaction, moment, account_id, until_ms=event.at_ms)
    challenges.account_banned(transaction, moment, account_id, event.at_ms)


def account_deleted(transaction: Transaction, moment: Moment, event: AccountDeleted) -> None:
    locks.with_company(transaction, [event.account_id])
    if claim := claims.of(transaction, event.account_id):
        give_up(transaction, moment, claim)
    claims.forget_last_table(transaction, event.account_id)
    attendance.forget(transaction, event.account_id)
    turned_away.forget(transaction, account_id=event.account_id)
    ratings.forget(transaction, event.account_id)
    separations.forget(transaction, event.account_id)
    invitations.forget(transaction, moment, event.account_id)
    challenges.forget(transaction, moment, event.account_id)


def _banned(lounge: str | None) -> Obstacle:
    return Obstacle(code="account_banned", detail="The account was banned.", lounge=lounge or None)
