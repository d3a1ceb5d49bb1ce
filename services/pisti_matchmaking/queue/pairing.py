"""Pairing within one transaction: lock and read some tickets, group them, and form the tables."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from sqlalchemy import bindparam, select

from pisti_contracts.table_pb2 import MODE_QUICK, TableSpec
from pisti_matchmaking import locks, schema
from pisti_matchmaking.formation import claims
from pisti_matchmaking.formation import store as formations
from pisti_matchmaking.formation.claims import Claim, Kind
from pisti_matchmaking.formation.store import Party
from pisti_matchmaking.lounges import stake_saga
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.queue import separations, tickets
from pisti_matchmaking.queue.rules.any_rules import Group, may_sit_in
from pisti_matchmaking.queue.rules.pairing import Apart, Pool, Ticket, may_all_meet, pair, seats_of
from pisti_platform.storage.database import Transaction
from pisti_rules.rulesets import TARGETS

_COLUMNS: Final = schema.claims.c
_WAITING: Final = (
    select(_COLUMNS.account_id)
    .where(
        tickets.IS_TICKET,
        _COLUMNS.place == bindparam("pool"),
        _COLUMNS.resting_until_ms.is_(None),
        _COLUMNS.seen_ms >= bindparam("seen_since_ms"),
    )
    .limit(bindparam("most"))
)
_ABOVE: Final = _WAITING.where(_COLUMNS.rating >= bindparam("rating")).order_by(
    _COLUMNS.rating, _COLUMNS.since_ms
)
_BELOW: Final = _WAITING.where(_COLUMNS.rating < bindparam("rating")).order_by(
    _COLUMNS.rating.desc()
)


class Search(NamedTuple):
    """For so many tickets of a pool, of which this is the lowest rating."""

    rating: float
    seekers: int


def searches_for(pools_and_ratings: Iterable[tuple[Pool, float]]) -> dict[Pool, Search]:
    by_pool: defaultdict[Pool, list[float]] = defaultdict(list)
    for pool, rating in pools_and_ratings:
        by_pool[pool].append(rating)
    return {pool: Search(min(ratings), len(ratings)) for pool, ratings in by_pool.items()}


def roam(some: Sequence[Ticket]) -> bool:
    """Such tickets get bots only from the sweep, which sees the people in other pools."""
    return any(ticket.any_rules for ticket in some)


class Pairing:
    def __init__(
        self,
        transaction: Transaction,
        moment: Moment,
        account_ids: Sequence[str],
        searches: Mapping[Pool, Search],
    ) -> None:
        """Locks the accounts, and a table's worth of tickets for each seeker, however many wait."""
        self._transaction = transaction
        self._moment = moment
        self._groups: list[Group] = []
        self._apart: dict[bool, Apart] = {}
        self._near: defaultdict[Pool, set[str]] = defaultdict(set)
        self._whole_pools: set[Pool] = set()
        locks.pools(transaction, [pool.key for pool in searches])
        for pool, search in searches.items():
            self._search(pool, search)
        self._account_ids = sorted(set(account_ids).union(*self._near.values()))
        locks.people(transaction, self._account_ids)
        self.read_again()

    def read_again(self) -> None:
        self._claims = claims.by_account(self._transaction, self._account_ids)

    def claim_of(self, account_id: str) -> Claim | None:
        return self._claims.get(account_id)

    def include(self, waiting: Iterable[Claim]) -> None:
        """Tickets that have begun to wait since the search."""
        for claim in waiting:
            self._claims[claim.account_id] = claim
            self._near[Pool.from_key(claim.place)].add(claim.account_id)

    def pair_near(self, pool: Pool, *, with_bots: bool = True) -> None:
        found = (self._waiting(account_id) for account_id in self._near[pool])
        near = [_ticket(claim) for claim in found if claim and claim.place == pool.key]
        apart = self._apart_in(pool) if len(near) > 1 else {}
        # Bots come only if these are the whole pool: there may be people further off.
        with_bots &= pool in self._whole_pools
        for group in pair(pool, near, self._moment.now_ms, self._moment.settings, apart):
            if len(group) == pool.players or (with_bots and not roam(group)):
                self._take(Group(pool, group))

    def take_if_unchanged(self, planned: Group) -> None:
        pool, group = planned
        if all(self._still_waits(ticket, pool) for ticket in group) and may_all_meet(
            [ticket.account_id for ticket in group], self._apart_in(pool)
        ):
            self._take(planned)

    def form(self) -> None:
        transaction, moment = self._transaction, self._moment
        terms = {pool: _terms(moment, pool) for pool in {group.pool for group in self._groups}}
        parties = [
            Party(terms[pool], seats_of(group, pool.players, moment.random))
            for pool, group in self._groups
        ]
        formations.form_all(transaction, moment, [one for one in parties if not one.terms.lounge])
        stake_saga.request(transaction, moment, [one for one in parties if one.terms.lounge])

    def _search(self, pool: Pool, search: Search) -> None:
        since_ms, is_whole = tickets.lapsed_before_ms(self._moment), True
        for side, most in ((_ABOVE, pool.players * search.seekers), (_BELOW, pool.players)):
            found = self._transaction.execute(
                side, pool=pool.key, seen_since_ms=since_ms, rating=search.rating, most=most
            ).all()
            self._near[pool].update(account_id for (account_id,) in found)
            is_whole &= len(found) < most
        if is_whole:
            self._whole_pools.add(pool)

    def _waiting(self, account_id: str) -> Claim | None:
        claim = self._claims.get(account_id)
        is_ticket = claim and claim.kind == Kind.TICKET and claim.resting_until_ms is None
        return claim if is_ticket else None

    def _still_waits(self, ticket: Ticket, pool: Pool) -> bool:
        claim = self._waiting(ticket.account_id)
        return (
            claim is not None
            and _ticket(claim)._replace(rating=ticket.rating) == ticket
            and may_sit_in(pool, Pool.from_key(claim.place), ticket)
        )

    def _apart_in(self, pool: Pool) -> Apart:
        in_lounge = bool(pool.lounge)
        if in_lounge not in self._apart:
            self._apart[in_lounge] = separations.among(
                self._transaction, self._moment, self._account_ids, in_lounge=in_lounge
            )
        return self._apart[in_lounge]

    def _take(self, group: Group) -> None:
        self._groups.append(group)
        for ticket in group.tickets:
            del self._claims[ticket.account_id]


def _ticket(claim: Claim) -> Ticket:
    return Ticket(
        claim.rating, claim.since_ms, claim.account_id, claim.people_only, claim.any_rules
    )


def _terms(moment: Moment, pool: Pool) -> TableSpec:
    if pool.lounge:
        return stake_saga.terms_in(moment, pool.lounge, pool.rules)
    level = moment.settings.bot_level
    return TableSpec(mode=MODE_QUICK, rules=pool.rules, target=TARGETS[0], bot_level=level)
