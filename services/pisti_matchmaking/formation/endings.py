"""Freeing a table's players: when one leaves, when it is over, or when it comes to nothing."""

from collections.abc import Sequence
from typing import Final

from pisti_contracts import table_pb2 as pb
from pisti_contracts.matchmaking_pb2 import Obstacle
from pisti_matchmaking import locks
from pisti_matchmaking.formation import claims, offers, store
from pisti_matchmaking.formation.claims import Claim, Kind
from pisti_matchmaking.formation.rules import Formation, Stage
from pisti_matchmaking.lounges import same_opponents
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.queue import tickets
from pisti_matchmaking.rooms import store as rooms
from pisti_matchmaking.schema import early_leaves
from pisti_platform.storage.database import Transaction

_AMONG_STRANGERS: Final = (pb.MODE_QUICK, pb.MODE_LOUNGE)


def vacate(transaction: Transaction, moment: Moment, table_id: str, account_id: str) -> None:
    locks.people(transaction, [account_id])
    claims.drop(transaction, moment, account_id, claims.at(Kind.SEAT, table_id))


def close(transaction: Transaction, moment: Moment, table_id: str, outcome: pb.Outcome) -> None:
    close_all(transaction, moment, [(table_id, outcome)])


def close_all(
    transaction: Transaction, moment: Moment, outcomes: Sequence[tuple[str, pb.Outcome]]
) -> None:
    """We hear of an outcome by event and also by asking the table, so only the first counts."""
    tables = store.lock(transaction, [table_id for table_id, _ in outcomes])
    ended = []
    for table_id, outcome in outcomes:
        formation = tables.pop(table_id, None)
        if formation is None or formation.closed_at_ms is not None:
            continue
        if outcome.void_reason:
            same_opponents.forget(transaction, table_id)
        if outcome.void_reason == pb.VOID_REASON_NOT_OPENED or formation.stage == Stage.STAKING:
            call_off(transaction, moment, table_id)
        elif outcome.void_reason == pb.VOID_REASON_NO_SHOW:
            seats = zip(formation.account_ids, outcome.seats, strict=True)
            no_shows = [one for one, seat in seats if seat.no_show]
            _part_from(transaction, moment, formation.spec, no_shows)
        else:
            ended.append((formation, outcome))
    if ended:
        _free_seats(transaction, moment, ended)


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
        for claim in claims.held_at(transaction, kind, table_id):
            if claim.pool:
                tickets.send_back(transaction, moment, claim)
            else:
                claims.drop(transaction, moment, claim.account_id)


def _free_seats(
    transaction: Transaction, moment: Moment, ended: Sequence[tuple[Formation, pb.Outcome]]
) -> None:
    held = claims.by_account(transaction, store.people_at(formation for formation, _ in ended))
    changes, offered = [], []
    seats: list[Claim] = []
    early: list[tuple[object, ...]] = []
    for formation, outcome in ended:
        spec, at_ms, account_ids = formation.spec, outcome.ended_at_ms, formation.account_ids
        seated = {
            one: claim
            for one in account_ids
            if (claim := held.get(one)) and (claim.kind, claim.place) == (Kind.SEAT, spec.table_id)
        }
        seats += seated.values()
        leavers = [one for one, seat in zip(account_ids, outcome.seats, strict=True) if seat.left]
        offers_rematch = not (outcome.void_reason or leavers or spec.tournament_id)
        changes.append((formation, {"closed_at_ms": at_ms, "offers_rematch": offers_rematch}))
        if offers_rematch:
            offered.append((formation, at_ms))
        if outcome.void_reason == pb.VOID_REASON_LEFT_EARLY and spec.mode in _AMONG_STRANGERS:
            # One whose seat was revoked has no claim, and did not choose to leave.
            early += [(one, spec.table_id, at_ms) for one in leavers if one in seated]
    store.change_all(transaction, changes)
    claims.drop_all(transaction, moment, seats)
    offers.make(transaction, offered)
    transaction.insert_rows(early_leaves, early)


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
    for claim in claims.held_at(transaction, Kind.SEAT, spec.table_id):
        if claim.account_id in no_shows:
            tickets.take_away(transaction, moment, claim.account_id, why)
        elif claim.pool:
            # With the shortest rest: the service is not full.
            tickets.send_back(transaction, moment, claim._replace(setbacks=0))
        else:
            claims.drop(transaction, moment, claim.account_id)
