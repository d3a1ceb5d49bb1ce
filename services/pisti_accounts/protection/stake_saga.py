"""The second step in forming a staked table: every person's stake is reserved, or nobody's."""

from collections.abc import Sequence

from pisti_accounts.identity import sessions
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.moment import Moment
from pisti_accounts.protection import reservations, store
from pisti_accounts.protection.reservations import Reservation
from pisti_contracts.matchmaking_pb2 import StakesRequested
from pisti_contracts.protection_pb2 import Stake, StakesReserved
from pisti_platform.refusals import Forbidden, Refusal
from pisti_platform.storage.database import Transaction


def answer(transaction: Transaction, requests: Sequence[StakesRequested], moment: Moment) -> None:
    """A request that the wallet has answered is history, and gets no answer."""
    answered = reservations.answered_among(transaction, [one.spec.table_id for one in requests])
    waiting = [one for one in requests if one.spec.table_id not in answered]
    accounts_store.lock_all(
        transaction, (person for one in waiting for person in _people(one, moment))
    )
    for request in waiting:
        transaction.emit(request.spec.table_id, _reserve(transaction, request, moment))


def _people(request: StakesRequested, moment: Moment) -> list[str]:
    """Nobody, if the request came too late."""
    if moment.now_ms > request.spec.open_by_ms:
        return []
    return [seat.account_id for seat in request.spec.seats if seat.account_id]


def _reserve(transaction: Transaction, request: StakesRequested, moment: Moment) -> StakesReserved:
    reserved = StakesReserved(spec=request.spec, minimum_balance=request.minimum_balance)
    admitted = []
    for account_id in _people(request, moment):
        try:
            reservation = _admit(transaction, request, account_id, moment)
        except Refusal as refusal:
            reserved.reservations.add(account_id=account_id, refusal=refusal.code)
        else:
            reserved.reservations.add(account_id=account_id, vip=reservation.vip)
            admitted.append(reservation)
    if len(admitted) == len(reserved.reservations):
        reservations.add(transaction, admitted)
    return reserved


def _admit(
    transaction: Transaction, request: StakesRequested, account_id: str, moment: Moment
) -> Reservation:
    stake = Stake(
        account_id=account_id,
        amount=request.spec.stake,
        women_and_vips_only=request.women_and_vips_only,
    )
    reservation = store.reservation_for(transaction, request.spec.table_id, stake, moment)
    if session_id := request.session_ids.get(account_id):
        session = sessions.find(transaction, session_id, moment.now_ms)
        if session is None or session.account_id != account_id:
            raise Forbidden("signed_out", "The session that asked for the seat has ended.")
    return reservation
