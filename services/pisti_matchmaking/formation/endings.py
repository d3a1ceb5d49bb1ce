"""Freeing a table's players: when one leaves, when it is over, or when it comes to nothing."""

from collections.abc import Sequence
from typing import Final

from pisti_contracts import table_pb2 as pb
from pisti_contracts.matchmaking_pb2 import Obstacle
from pisti_matchmaking.formation import claims, offers, store
from pisti_matchmaking.formation.claims import Kind
from pisti_matchmaking.formation.rules import Stage
from pisti_matchmaking.lounges import same_opponents
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.queue import tickets
from pisti_matchmaking.rooms import store as rooms
from pisti_matchmaking.schema import early_leaves
from pisti_platform.storage.database import Transaction

_AMONG_STRANGERS: Final = (pb.MODE_QUICK, pb.MODE_LOUNGE)


def vacate(transaction: Transaction, moment: Moment, table_id: str, account_id: str) -> None:
    claims.lock_service(transaction)
    claims.drop(transaction, moment, account_id, claims.at(Kind.SEAT, table_id))


def close(transaction: Transaction, moment: Moment, table_id: str, outcome: pb.Outcome) -> None:
    """We hear of an outcome by event and also by asking the table, so only the first counts."""
    claims.lock_service(transaction)
    formation = store.find(transaction, table_id)
    if formation is None or formation.closed_at_ms is not None:
        return
    if outcome.void_reason:
        same_opponents.forget(transaction, table_id)
    if outcome.void_reason == pb.VOID_REASON_NOT_OPENED or formation.stage == Stage.STAKING:
        call_off(transaction, moment, table_id)
        return

    seats = list(zip(formation.account_ids, outcome.seats, strict=True))
    if outcome.void_reason == pb.VOID_REASON_NO_SHOW:
        _part_from(
            transaction, moment, formation.spec, [one for one, seat in seats if seat.no_show]
        )
        return

    leavers = [account_id for account_id, seat in seats if seat.left]
    offers_rematch = not (outcome.void_reason or leavers or formation.spec.tournament_id)
    store.change(
        transaction, table_id, closed_at_ms=outcome.ended_at_ms, offers_rematch=offers_rematch
    )
    seated = [
        claim.account_id for claim in claims.where(transaction, claims.at(Kind.SEAT, table_id))
    ]
    for account_id in seated:
        claims.drop(transaction, moment, account_id)
    if offers_rematch:
        offers.make(transaction, formation, outcome.ended_at_ms)
    if outcome.void_reason == pb.VOID_REASON_LEFT_EARLY and formation.spec.mode in _AMONG_STRANGERS:
        # One whose seat was revoked has no claim, and did not choose to leave.
        rows = [(one, table_id, outcome.ended_at_ms) for one in leavers if one in seated]
        transaction.insert_rows(early_leaves, rows)


def void(transaction: Transaction, moment: Moment, table_id: str, outcome: pb.Outcome) -> None:
    """Support has voided a finished match. We may not have heard yet that it is over."""
    close(transaction, moment, table_id, outcome)
    same_opponents.forget(transaction, table_id)
    store.change(transaction, table_id, offers_rematch=False, was_declined=False)
    offers.end(transaction, table_id)
    formation = store.find(transaction, table_id)
    rematch = store.find(transaction, formation.rematch_table_id or "") if formation else None
    if rematch and rematch.stage == Stage.STAKING:
        call_off(transaction, moment, rematch.spec.table_id)


def call_off(transaction: Transaction, moment: Moment, table_id: str) -> None:
    """No match will be played there, so everybody goes back to the queue or room they came from."""
    store.change(transaction, table_id, stage=Stage.CALLED_OFF, closed_at_ms=moment.now_ms)
    rooms.reopen(transaction, moment, table_id)
    for kind in (Kind.STAKING, Kind.SEAT):
        for claim in claims.where(transaction, claims.at(kind, table_id)):
            if claim.pool:
                tickets.send_back(transaction, moment, claim)
            else:
                claims.drop(transaction, moment, claim.account_id)


def _part_from(
    transaction: Transaction, moment: Moment, spec: pb.TableSpec, no_shows: Sequence[str]
) -> None:
    """Those who came go back to their place in the queue."""
    why = Obstacle(
        code="no_show",
        detail="You did not come to your table, so it was not dealt. It has cost you nothing.",
        lounge=spec.lounge or None,
    )
    store.change(transaction, spec.table_id, closed_at_ms=moment.now_ms)
    for claim in claims.where(transaction, claims.at(Kind.SEAT, spec.table_id)):
        if claim.account_id in no_shows:
            tickets.take_away(transaction, moment, claim.account_id, why)
        elif claim.pool:
            # With the shortest rest: the service is not full.
            tickets.send_back(transaction, moment, claim._replace(setbacks=0))
        else:
            claims.drop(transaction, moment, claim.account_id)
