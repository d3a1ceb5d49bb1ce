"""Pausing and cancelling queue tickets."""

from collections.abc import Mapping
from typing import Final

from sqlalchemy import select

from pisti_contracts.matchmaking_pb2 import Obstacle
from pisti_matchmaking import schema
from pisti_matchmaking.formation import claims
from pisti_matchmaking.formation.claims import Claim, Kind
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.schema import notices
from pisti_platform.clock_steps import SKEW_MS
from pisti_platform.storage.database import Transaction

REST_MS: Final = 1000
_MOST_DOUBLINGS: Final = 5

IS_TICKET: Final = schema.claims.c.kind == Kind.TICKET


def rest(transaction: Transaction, account_id: str, until_ms: int) -> None:
    claims.change(transaction, account_id, resting_until_ms=until_ms)


def send_back(transaction: Transaction, moment: Moment, claim: Claim) -> None:
    """It keeps its place. Each setback doubles the rest, so a full service is not hammered."""
    claims.change(
        transaction,
        claim.account_id,
        kind=Kind.TICKET,
        place=claim.pool,
        # Polls are not noted while it is a seat.
        seen_ms=moment.now_ms if claim.kind == Kind.SEAT else claim.seen_ms,
        setbacks=claim.setbacks + 1,
        resting_until_ms=moment.now_ms + (REST_MS << min(claim.setbacks, _MOST_DOUBLINGS)),
    )


def rested(transaction: Transaction, moment: Moment) -> list[Claim]:
    return claims.where(transaction, IS_TICKET, schema.claims.c.resting_until_ms <= moment.now_ms)


def dated_ahead(transaction: Transaction, moment: Moment) -> list[Claim]:
    """By a clock that was set back unnoticed, as while the service was down."""
    columns, latest_ms = schema.claims.c, moment.now_ms + SKEW_MS
    rests_too_long = columns.resting_until_ms > latest_ms + (REST_MS << _MOST_DOUBLINGS)
    return claims.where(transaction, IS_TICKET, (columns.since_ms > latest_ms) | rests_too_long)


def date_afresh(transaction: Transaction, moment: Moment) -> None:
    claims.lock_service(transaction)
    for claim in dated_ahead(transaction, moment):
        claims.change(
            transaction,
            claim.account_id,
            since_ms=min(claim.since_ms, moment.now_ms),
            resting_until_ms=claim.resting_until_ms and moment.now_ms,
        )


def end_rests(
    transaction: Transaction, moment: Moment, verdicts: Mapping[Claim, Obstacle | None]
) -> None:
    """Wakes each ticket, or takes it away for its obstacle, unless it has changed meanwhile."""
    claims.lock_service(transaction)
    for judged, obstacle in verdicts.items():
        claim = claims.of(transaction, judged.account_id)
        if claim is None or claim._replace(seen_ms=judged.seen_ms) != judged:
            continue
        if obstacle:
            take_away(transaction, moment, claim.account_id, obstacle)
        else:
            claims.change(transaction, claim.account_id, resting_until_ms=None)


def take_away(transaction: Transaction, moment: Moment, account_id: str, why: Obstacle) -> None:
    if claims.drop(transaction, account_id):
        transaction.insert_rows(notices, [(account_id, why.SerializeToString(), moment.now_ms)])


def notice_for(transaction: Transaction, account_id: str) -> Obstacle | None:
    stored = select(notices.c.obstacle).where(notices.c.account_id == account_id)
    obstacle = transaction.execute(stored).scalar()
    return Obstacle.FromString(obstacle) if obstacle else None
