"""Quick Play and the lounges: tickets wait in a pool until they are seated or lapse."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from sqlalchemy import select

from pisti_contracts.matchmaking_pb2 import ChangeTicketRequest, Obstacle
from pisti_matchmaking import locks, schema
from pisti_matchmaking.formation import claims
from pisti_matchmaking.formation.claims import Claim, Kind, Placing
from pisti_matchmaking.maintenance import store as maintenance
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players.rules import Wish
from pisti_matchmaking.queue import ratings, separations, tickets
from pisti_matchmaking.queue.pairing import Pairing, Search, roam, searches_for
from pisti_matchmaking.queue.rules import early_leaving
from pisti_matchmaking.queue.rules.any_rules import Group, linked, pair_across
from pisti_matchmaking.queue.rules.pairing import Pool, Ticket
from pisti_matchmaking.queue.tickets import IS_TICKET
from pisti_platform.refusals import Limited, Refusal, invalid_field
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among

_COLUMNS: Final = schema.claims.c
_TICKET_COLUMNS: Final = [_COLUMNS[name] for name in Ticket._fields]
_EARLY_LEAVES: Final = select(*schema.early_leaves.c["account_id", "at_ms"]).where(
    is_among(schema.early_leaves.c.account_id, "account_ids")
)


class Join(NamedTuple):
    account_id: str
    session_id: str | None = None
    people_only: bool = False
    any_rules: bool = False
    # The ticket rests until the player's last stake is settled.
    awaits_winnings: bool = False


def join(
    transaction: Transaction, moment: Moment, pool: Pool, joins: Sequence[Join]
) -> list[Refusal | None]:
    """Gives why each was refused, if it was. The statements are as many for a crowd as for one."""
    account_ids = [one.account_id for one in joins]
    lowest = min(ratings.among(transaction, account_ids, pool.players).values())
    pairing = Pairing(transaction, moment, account_ids, {pool: Search(lowest, len(joins))})
    maintenance.require_off(transaction, moment)
    # Read again under the lock, as a rating that changes later finds the ticket.
    rating_of = ratings.among(transaction, account_ids, pool.players)
    left_at_ms = _early_leaves(transaction, account_ids)
    added: dict[str, Claim] = {}

    def admit(one: Join) -> Refusal | None:
        try:
            claims.require_none(added.get(one.account_id) or pairing.claim_of(one.account_id))
            _require_no_wait(moment, left_at_ms[one.account_id])
        except Refusal as refusal:
            return refusal
        wish = Wish(one.session_id, moment.now_ms)
        added[one.account_id] = claims.new(one.account_id, Kind.TICKET, pool.key, wish)._replace(
            people_only=one.people_only,
            any_rules=one.any_rules,
            rating=rating_of[one.account_id],
            resting_until_ms=moment.now_ms if one.awaits_winnings else None,
        )
        return None

    refusals = list(map(admit, joins))
    claims.add_all(transaction, moment, list(map(Placing, added.values())))
    if waiting := [claim for claim in added.values() if claim.resting_until_ms is None]:
        pairing.include(waiting)
        pairing.pair_near(pool)
        pairing.form()
    return refusals


def change(transaction: Transaction, moment: Moment, request: ChangeTicketRequest) -> None:
    """The ticket keeps its place, and the next sweep pairs it by what it accepts now."""
    locks.people(transaction, [request.account_id])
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
    searches = searches_for((Pool.from_key(claim.place), claim.rating) for claim in verdicts)
    pairing = Pairing(transaction, moment, [claim.account_id for claim in verdicts], searches)
    woken = tickets.end_rests(transaction, moment, verdicts)
    pairing.read_again()
    pairing.include([claim._replace(resting_until_ms=None) for claim in woken])
    for pool in sorted({Pool.from_key(claim.place) for claim in woken}):
        pairing.pair_near(pool, with_bots=False)
    pairing.form()


def plan(transaction: Transaction, moment: Moment) -> list[Group]:
    """The groups that can be seated now, in all pools."""
    by_key: defaultdict[str, list[Ticket]] = defaultdict(list)
    found = select(_COLUMNS.place, *_TICKET_COLUMNS).where(tickets.can_be_paired(moment))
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
    full = [group for group in planned if len(group.tickets) == group.pool.players]
    short = [group for group in planned if len(group.tickets) < group.pool.players]
    # Looks again, since people are preferred to bots and one may have come.
    searches = searches_for((pool, group[0].rating) for pool, group in short)
    account_ids = [ticket.account_id for _, group in planned for ticket in group]
    pairing = Pairing(transaction, moment, account_ids, searches)
    for group in full:
        pairing.take_if_unchanged(group)
    for pool in searches:
        theirs = [ticket for own, group in short if own == pool for ticket in group]
        pairing.pair_near(pool, with_bots=not roam(theirs))
    for group in short:
        pairing.take_if_unchanged(group)
    pairing.form()


def lapsed(transaction: Transaction, moment: Moment) -> list[Claim]:
    return claims.where(transaction, IS_TICKET, tickets.has_lapsed(moment))


def drop_lapsed(transaction: Transaction, moment: Moment) -> None:
    locks.people(transaction, [claim.account_id for claim in lapsed(transaction, moment)])
    for claim in lapsed(transaction, moment):
        if not locks.holds(transaction, claim.account_id):
            continue
        why = Obstacle(
            code="ticket_lapsed",
            detail="We did not hear from you for a while.",
            lounge=claim.lounge,
        )
        tickets.take_away(transaction, moment, claim.account_id, why)


def _early_leaves(transaction: Transaction, account_ids: Sequence[str]) -> Mapping[str, list[int]]:
    left_at_ms: defaultdict[str, list[int]] = defaultdict(list)
    for account_id, at_ms in transaction.execute(_EARLY_LEAVES, account_ids=account_ids):
        left_at_ms[account_id].append(at_ms)
    return left_at_ms


def _require_no_wait(moment: Moment, left_at_ms: Sequence[int]) -> None:
    first_wait_ms = to_ms(moment.settings.early_leave_wait_seconds)
    if wait_ms := early_leaving.wait_ms(left_at_ms, moment.now_ms, first_wait_ms):
        raise Limited(
            "must_wait",
            "You have left several tables before the first deal, and must wait a little.",
            retry_after_seconds=math.ceil(wait_ms / 1000),
        )
