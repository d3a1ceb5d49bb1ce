"""The second step in forming a staked table: every person's stake is reserved, or nobody's."""

from collections.abc import Mapping, Sequence

from pisti_accounts.identity import sessions
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.moment import Moment
from pisti_accounts.protection import reservations
from pisti_accounts.protection.reservations import Reservation
from pisti_accounts.protection.store import Reserving
from pisti_contracts.matchmaking_pb2 import StakesRequested
from pisti_contracts.protection_pb2 import Stake, StakesReserved
from pisti_platform.refusals import Forbidden, Refusal
from pisti_platform.storage.database import Transaction


def answer(transaction: Transaction, requests: Sequence[StakesRequested], moment: Moment) -> None:
    """A request that the wallet has answered is history, and gets no answer."""
    answered = reservations.answered_among(transaction, [one.spec.table_id for one in requests])
    waiting = [one for one in requests if one.spec.table_id not in answered]
    if not waiting:
        return
    people = [person for one in waiting for person in _people(one, moment)]
    accounts_store.lock_all(transaction, people)
    reserving = Reserving(transaction, [one.spec.table_id for one in waiting], people, moment)
    session_ids = [session_id for one in waiting for session_id in one.session_ids.values()]
    owners = sessions.owners(transaction, session_ids, moment.now_ms)
    for request in waiting:
        transaction.emit(request.spec.table_id, _reserve(reserving, owners, request, moment))
    reserving.store()


def _people(request: StakesRequested, moment: Moment) -> list[str]:
    """Nobody, if the request came too late."""
    if moment.now_ms > request.spec.open_by_ms:
        return []
    return [seat.account_id for seat in request.spec.seats if seat.account_id]


def _reserve(
    reserving: Reserving,
    session_owners: Mapping[str, str],
    request: StakesRequested,
    moment: Moment,
) -> StakesReserved:
    reserved = StakesReserved(spec=request.spec, minimum_balance=request.minimum_balance)
    admitted = []
    for account_id in _people(request, moment):
        try:
            reservation = _admit(reserving, session_owners, request, account_id)
        except Refusal as refusal:
            reserved.reservations.add(account_id=account_id, refusal=refusal.code)
        else:
            reserved.reservations.add(account_id=account_id, vip=reservation.vip)
            admitted.append(reservation)
    if len(admitted) == len(reserved.reservations):
        reserving.add(admitted)
    return reserved


def _admit(
    reserving: Reserving,
    session_owners: Mapping[str, str],
    request: StakesRequested,
    account_id: str,
) -> Reservation:
    stake = Stake(
        account_id=account_id,
        amount=request.spec.stake,
        women_and_vips_only=request.women_and_vips_only,
    )
    reservation = reserving.reservation_for(request.spec.table_id, stake)
    session_id = request.session_ids.get(account_id)
    if session_id and session_owners.get(session_id) != account_id:
        raise Forbidden("signed_out", "The session that asked for the seat has ended.")
    return reservation
