"""Quick Play and the lounges: tickets wait in a pool until they are seated or lapse."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Final

from sqlalchemy import ColumnElement, select

from pisti_contracts.matchmaking_pb2 import ChangeTicketRequest, Obstacle
from pisti_contracts.table_pb2 import MODE_QUICK, TableSpec
from pisti_matchmaking import schema
from pisti_matchmaking.formation import claims
from pisti_matchmaking.formation import store as formations
from pisti_matchmaking.formation.claims import Claim, Kind
from pisti_matchmaking.lounges import stake_saga
from pisti_matchmaking.maintenance import store as maintenance
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players.rules import Wish
from pisti_matchmaking.queue import ratings, separations, tickets
from pisti_matchmaking.queue.rules import early_leaving
from pisti_matchmaking.queue.rules.any_rules import Group, linked, may_sit_in, pair_across
from pisti_matchmaking.queue.rules.pairing import Apart, Pool, Ticket, pair, seats_of
from pisti_matchmaking.queue.tickets import IS_TICKET
from pisti_platform.refusals import Limited, invalid_field
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Transaction
from pisti_rules.rulesets import TARGETS

_COLUMNS: Final = schema.claims.c
_TICKET_COLUMNS: Final = [_COLUMNS[name] for name in Ticket._fields]


def join(
    transaction: Transaction,
    moment: Moment,
    account_id: str,
    pool: Pool,
    *,
    session_id: str | None = None,
    people_only: bool = False,
    any_rules: bool = False,
    awaits_winnings: bool = False,
) -> None:
    claims.lock_service(transaction)
    maintenance.require_off(transaction, moment)
    rating = ratings.of(transaction, account_id, pool.players)
    claims.add(
        transaction,
        moment,
        account_id,
        Kind.TICKET,
        pool.key,
        Wish(session_id, moment.now_ms),
        people_only=people_only,
        any_rules=any_rules,
        rating=rating,
    )
    _require_no_wait(transaction, moment, account_id)
    if awaits_winnings:
        tickets.rest(transaction, account_id, moment.now_ms)
    else:
        _seat_near(transaction, moment, pool, rating)


def change(transaction: Transaction, moment: Moment, request: ChangeTicketRequest) -> None:
    """The ticket keeps its place, and the next sweep pairs it by what it accepts now."""
    claims.lock_service(transaction)
    claim = claims.of(transaction, request.account_id)
    if claim is None or claim.kind != Kind.TICKET:
        raise tickets.not_queued()
    check_any_rules(request.any_rules, in_lounge=bool(claim.lounge))
    claims.change_ticket(
        transaction,
        moment,
        claim,
        people_only=request.people_only if request.HasField("people_only") else claim.people_only,
        any_rules=request.any_rules if request.HasField("any_rules") else claim.any_rules,
    )


def check_any_rules(any_rules: bool, *, in_lounge: bool) -> None:
    if any_rules and in_lounge:
        raise invalid_field("any_rules", "is for Quick Play. Chips are staked under chosen rules")


def end_rests(
    transaction: Transaction, moment: Moment, verdicts: Mapping[Claim, Obstacle | None]
) -> None:
    """A ticket that wakes meets people at once. Bots wait for the sweep, as more may be waking."""
    for claim in tickets.end_rests(transaction, moment, verdicts):
        _seat_near(transaction, moment, Pool.from_key(claim.place), claim.rating, with_bots=False)


def plan(transaction: Transaction, moment: Moment) -> list[Group]:
    """The groups that can be seated now, in all pools."""
    by_key: defaultdict[str, list[Ticket]] = defaultdict(list)
    found = select(_COLUMNS.place, *_TICKET_COLUMNS).where(_can_be_paired(moment))
    for key, *ticket in transaction.execute(found):
        by_key[key].append(Ticket(*ticket))
    waiting = {Pool.from_key(key): some for key, some in by_key.items()}
    groups = []
    for pools in linked(waiting):
        apart = separations.in_pools(transaction, moment, pools)
        together = {pool: waiting[pool] for pool in pools}
        groups += pair_across(together, moment.now_ms, moment.settings, apart)
    return groups


def seat(transaction: Transaction, moment: Moment, planned: Sequence[Group]) -> None:
    """Seats the groups whose tickets are still as they were planned."""
    claims.lock_service(transaction)
    for pool, group in planned:
        if len(group) < pool.players:
            # Looks again, since people are preferred to bots and one may have come.
            _seat_near(transaction, moment, pool, group[0].rating, with_bots=not _roam(group))
        still_wait = all(_still_waits(transaction, one, pool) for one in group)
        if still_wait and not _apart(transaction, moment, pool, group):
            _form(transaction, moment, pool, group)


def lapsed(transaction: Transaction, moment: Moment) -> list[Claim]:
    return claims.where(transaction, IS_TICKET, _has_lapsed(moment))


def drop_lapsed(transaction: Transaction, moment: Moment) -> None:
    claims.lock_service(transaction)
    for claim in lapsed(transaction, moment):
        why = Obstacle(
            code="ticket_lapsed",
            detail="We did not hear from you for a while.",
            lounge=claim.lounge,
        )
        tickets.take_away(transaction, moment, claim.account_id, why)


def _has_lapsed(moment: Moment) -> ColumnElement[bool]:
    return _COLUMNS.seen_ms < moment.now_ms - to_ms(moment.settings.ticket_lapse_seconds)


def _can_be_paired(moment: Moment) -> ColumnElement[bool]:
    return IS_TICKET & _COLUMNS.resting_until_ms.is_(None) & ~_has_lapsed(moment)


def _still_waits(transaction: Transaction, ticket: Ticket, pool: Pool) -> bool:
    claim = claims.of(transaction, ticket.account_id)
    return (
        claim is not None
        and claim.kind == Kind.TICKET
        and claim.resting_until_ms is None
        and (claim.since_ms, claim.people_only, claim.any_rules)
        == (ticket.since_ms, ticket.people_only, ticket.any_rules)
        and may_sit_in(pool, Pool.from_key(claim.place), ticket)
    )


def _roam(some: Sequence[Ticket]) -> bool:
    """Such tickets get bots only from the sweep, which sees the people in other pools."""
    return any(ticket.any_rules for ticket in some)


def _apart(transaction: Transaction, moment: Moment, pool: Pool, some: Sequence[Ticket]) -> Apart:
    if len(some) < 2:
        return {}
    account_ids = [ticket.account_id for ticket in some]
    return separations.among(transaction, moment, account_ids, in_lounge=bool(pool.lounge))


def _seat_near(
    transaction: Transaction, moment: Moment, pool: Pool, rating: float, *, with_bots: bool = True
) -> None:
    """Reads only a table's worth of tickets on each side of a rating, however many wait."""
    some = (
        select(*_TICKET_COLUMNS)
        .where(_can_be_paired(moment), _COLUMNS.place == pool.key)
        .limit(pool.players)
    )
    above = some.where(_COLUMNS.rating >= rating).order_by(_COLUMNS.rating, _COLUMNS.since_ms)
    below = some.where(_COLUMNS.rating < rating).order_by(_COLUMNS.rating.desc())
    sides = [[Ticket(*row) for row in transaction.execute(side)] for side in (above, below)]
    near = [*sides[0], *sides[1]]
    apart = _apart(transaction, moment, pool, near)
    # Bots come only if these are the whole pool: there may be people further off.
    is_whole_pool = all(len(side) < pool.players for side in sides)
    for group in pair(pool, near, moment.now_ms, moment.settings, apart):
        if (with_bots and is_whole_pool and not _roam(group)) or len(group) == pool.players:
            _form(transaction, moment, pool, group)


def _form(transaction: Transaction, moment: Moment, pool: Pool, group: Sequence[Ticket]) -> None:
    seats = seats_of(group, pool.players, moment.random)
    if pool.lounge:
        stake_saga.request(transaction, moment, pool.lounge, pool.rules, seats)
    else:
        level = moment.settings.bot_level
        terms = TableSpec(mode=MODE_QUICK, rules=pool.rules, target=TARGETS[0], bot_level=level)
        formations.form(transaction, moment, terms, seats)


def _require_no_wait(transaction: Transaction, moment: Moment, account_id: str) -> None:
    leaves = schema.early_leaves
    times = transaction.execute(select(leaves.c.at_ms).where(leaves.c.account_id == account_id))
    first_wait_ms = to_ms(moment.settings.early_leave_wait_seconds)
    if wait_ms := early_leaving.wait_ms(times.scalars().all(), moment.now_ms, first_wait_ms):
        raise Limited(
            "must_wait",
            "You have left several tables before the first deal, and must wait a little.",
            retry_after_seconds=math.ceil(wait_ms / 1000),
        )
