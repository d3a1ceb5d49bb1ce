"""Pausing and cancelling queue tickets."""

from collections.abc import Mapping, Sequence
from typing import Final

from sqlalchemy import ColumnElement, exists, func, select

from pisti_contracts.matchmaking_pb2 import Obstacle
from pisti_matchmaking import locks, schema
from pisti_matchmaking.formation import claims
from pisti_matchmaking.formation.claims import Claim, Kind, Placing
from pisti_matchmaking.lounges.rules import HAS_ODA
from pisti_matchmaking.maintenance import rules as maintenance_rules
from pisti_matchmaking.maintenance import store as maintenance
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players.rules import ENDED_SESSION
from pisti_matchmaking.schema import notices
from pisti_platform.clock_steps import is_before_a_step_back
from pisti_platform.refusals import Conflict
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.one_statement import one_statement
from pisti_platform.storage.statements import is_among

SIGNED_OUT: Final = "signed_out"
REST_MS: Final = 1000
_MOST_DOUBLINGS: Final = 5

IS_TICKET: Final = schema.claims.c.kind == Kind.TICKET
_NOTICES: Final = select(notices.c.account_id, notices.c.obstacle).where(
    is_among(notices.c.account_id, "account_ids")
)


def has_lapsed(moment: Moment) -> ColumnElement[bool]:
    return schema.claims.c.seen_ms < lapsed_before_ms(moment)


def lapsed_before_ms(moment: Moment) -> int:
    return moment.now_ms - to_ms(moment.settings.ticket_lapse_seconds)


def can_be_paired(moment: Moment) -> ColumnElement[bool]:
    return IS_TICKET & schema.claims.c.resting_until_ms.is_(None) & ~has_lapsed(moment)


def rest(transaction: Transaction, account_id: str, until_ms: int) -> None:
    claims.note(transaction, account_id, resting_until_ms=until_ms)


def send_back(transaction: Transaction, moment: Moment, claim: Claim) -> None:
    """It keeps its place. Each setback doubles the rest, so a full service is not hammered."""
    if claim.session_id == ENDED_SESSION:
        take_away(transaction, moment, claim.account_id, signed_out(claim))
        return
    if on := maintenance.current(transaction):
        why = maintenance_rules.obstacle(on, claim.lounge)
        take_away(transaction, moment, claim.account_id, why)
        return
    assert claim.pool
    ticket = claim._replace(
        kind=Kind.TICKET,
        place=claim.pool,
        # Presence is not noted while it is a seat.
        seen_ms=moment.now_ms if claim.kind == Kind.SEAT else claim.seen_ms,
        setbacks=claim.setbacks + 1,
        resting_until_ms=moment.now_ms + (REST_MS << min(claim.setbacks, _MOST_DOUBLINGS)),
    )
    claims.move(transaction, moment, claim, ticket)


@one_statement
def due_a_check(transaction: Transaction, moment: Moment) -> list[Claim]:
    """Those that have rested, and those of Has Oda whose VIP has run out."""
    columns, accounts = schema.claims.c, schema.accounts.c
    lost_vip = exists().where(
        accounts.account_id == columns.account_id,
        accounts.vip_until_ms.between(columns.since_ms, moment.now_ms),
    )
    is_barred = columns.resting_until_ms.is_(None) & columns.place.contains(HAS_ODA) & lost_vip
    has_rested = columns.resting_until_ms <= moment.now_ms
    return claims.where(transaction, IS_TICKET, has_rested | is_barred)


def unnoticed_step_ms(transaction: Transaction, moment: Moment) -> int:
    """How far at least the clock was set back unnoticed, as while the service was down, or 0."""
    columns, longest_rest_ms = schema.claims.c, REST_MS << _MOST_DOUBLINGS
    latest = select(func.max(columns.since_ms), func.max(columns.resting_until_ms)).where(IS_TICKET)
    since_ms, resting_until_ms = transaction.execute(latest).one()
    was_ms: int = max(since_ms or 0, (resting_until_ms or 0) - longest_rest_ms)
    return moment.now_ms - was_ms if is_before_a_step_back(was_ms, moment.now_ms) else 0


def follow_unnoticed_step(transaction: Transaction, moment: Moment) -> None:
    locks.everybody(transaction)
    if step_ms := unnoticed_step_ms(transaction, moment):
        claims.follow_clock_step(transaction, step_ms, moment.now_ms)


def end_rests(
    transaction: Transaction, moment: Moment, verdicts: Mapping[Claim, Obstacle | None]
) -> list[Claim]:
    """Wakes each ticket, or takes it away, unless it has changed meanwhile. Gives those woken."""
    account_ids = [claim.account_id for claim in verdicts]
    locks.people(transaction, account_ids)
    held, woken = claims.by_account(transaction, account_ids), []
    for judged, obstacle in verdicts.items():
        claim = held.get(judged.account_id)
        if claim is None or claim._replace(seen_ms=judged.seen_ms) != judged:
            continue
        if obstacle:
            take_away(transaction, moment, claim.account_id, obstacle)
        else:
            woken.append((claim, Placing(claim._replace(resting_until_ms=None))))
    claims.move_all(transaction, moment, woken)
    return [claim for claim, _ in woken]


def take_away(transaction: Transaction, moment: Moment, account_id: str, why: Obstacle) -> None:
    if claims.drop(transaction, moment, account_id, reason=why.code):
        tell(transaction, moment, account_id, why)


def tell(transaction: Transaction, moment: Moment, account_id: str, why: Obstacle) -> None:
    notice = (account_id, why.SerializeToString(), moment.now_ms)
    transaction.insert_rows(notices, [notice], replacing=True)


def not_queued() -> Conflict:
    return Conflict("not_queued", "You are not in a queue.")


def signed_out(claim: Claim) -> Obstacle:
    return Obstacle(
        code=SIGNED_OUT, detail="The session that asked has ended.", lounge=claim.lounge
    )


def notice_for(transaction: Transaction, account_id: str) -> Obstacle | None:
    return notices_for(transaction, [account_id]).get(account_id)


def notices_for(transaction: Transaction, account_ids: Sequence[str]) -> dict[str, Obstacle]:
    stored = transaction.execute(_NOTICES, account_ids=account_ids)
    return {account_id: Obstacle.FromString(obstacle) for account_id, obstacle in stored}
