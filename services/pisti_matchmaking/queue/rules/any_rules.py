"""Pairing across the Quick Play pools of one size, for tickets that accept any rule set."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pisti_matchmaking.queue.rules.pairing import Apart, Pool, Ticket, pair
from pisti_matchmaking.settings import MatchmakingSettings
from pisti_rules.rulesets import RULE_SETS


class Group(NamedTuple):
    """The tickets of one table, and the pool whose terms it has."""

    pool: Pool
    tickets: list[Ticket]


def linked(waiting: Mapping[Pool, Sequence[Ticket]]) -> Iterator[list[Pool]]:
    """The pools, in sets that must be paired together. Most are alone in theirs."""
    open_sizes = {
        pool.players
        for pool, tickets in waiting.items()
        if not pool.lounge and any(ticket.any_rules for ticket in tickets)
    }
    for players in sorted(open_sizes):
        yield [pool for pool in waiting if pool.players == players and not pool.lounge]
    yield from ([pool] for pool in waiting if pool.lounge or pool.players not in open_sizes)


def may_sit_in(pool: Pool, own: Pool, ticket: Ticket) -> bool:
    is_alike = pool.players == own.players and not (pool.lounge or own.lounge)
    return pool == own or (bool(ticket.any_rules) and is_alike)


def pair_across(
    waiting: Mapping[Pool, Sequence[Ticket]],
    now_ms: int,
    settings: MatchmakingSettings,
    apart: Apart,
) -> list[Group]:
    """People under a ticket's own rules come first, then people under other rules, then bots."""
    if len(waiting) == 1:
        ((pool, tickets),) = waiting.items()
        return [Group(pool, group) for group in pair(pool, tickets, now_ms, settings, apart)]

    left = {ticket.account_id: (pool, ticket) for pool in waiting for ticket in waiting[pool]}

    def company(pool: Pool, *, with_visitors: bool) -> list[Ticket]:
        return [
            ticket if own == pool else _as_visitor(own, ticket)
            for own, ticket in left.values()
            if own == pool or (with_visitors and may_sit_in(pool, own, ticket))
        ]

    def precedence(pool: Pool) -> tuple[int, int]:
        """The most company, and then the longest wait."""
        since_ms = min((ticket.since_ms for ticket in waiting[pool]), default=now_ms)
        return -len(company(pool, with_visitors=True)), since_ms

    groups = []
    for with_visitors, with_bots in ((False, False), (True, False), (True, True)):
        for pool in sorted(waiting, key=precedence):
            for group in pair(
                pool, company(pool, with_visitors=with_visitors), now_ms, settings, apart
            ):
                # A table never has rules that nobody at it chose.
                is_wanted = any(left[one.account_id][0] == pool for one in group)
                if is_wanted and (with_bots or len(group) == pool.players):
                    groups.append(Group(pool, [left.pop(one.account_id)[1] for one in group]))
    return groups


def _as_visitor(own: Pool, ticket: Ticket) -> Ticket:
    """One who chose rules that seat no bots is not given bots under other rules."""
    if RULE_SETS[own.rules].bots_fill_online_seats:
        return ticket
    return ticket._replace(people_only=True)
