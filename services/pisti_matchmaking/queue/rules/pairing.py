"""Who in a queue sits down with whom, and where."""

import math
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from heapq import merge
from itertools import combinations, islice
from random import Random
from types import MappingProxyType
from typing import Final, NamedTuple

from pisti_matchmaking.settings import MatchmakingSettings
from pisti_platform.settings import to_ms
from pisti_rules.rulesets import RULE_SETS

# A newcomer's, and what a bot counts as.
FIRST_RATING: Final = 25.0

# For each account, those that it may not sit with. It holds both ways.
Apart = Mapping[str, Collection[str]]

_NOBODY: Final[Apart] = MappingProxyType({})
# How many of a ticket's nearest possible company are tried. It bounds the search.
_CANDIDATES: Final = 16


class Pool(NamedTuple):
    """Tickets meet within one pool. any_rules.py has the exception."""

    players: int
    rules: str
    # Empty for Quick Play.
    lounge: str = ""

    @property
    def key(self) -> str:
        return f"{self.players}:{self.rules}:{self.lounge}"

    @classmethod
    def from_key(cls, key: str) -> "Pool":
        players, rules, lounge = key.split(":")
        return cls(int(players), rules, lounge)


class Ticket(NamedTuple):
    """Tickets sort by rating, and then by their place in the queue."""

    rating: float
    since_ms: int
    account_id: str
    people_only: bool
    any_rules: bool | None = None


def pair(
    pool: Pool,
    tickets: Iterable[Ticket],
    now_ms: int,
    settings: MatchmakingSettings,
    apart: Apart = _NOBODY,
) -> list[list[Ticket]]:
    """The groups to seat now: full ones, longest wait first, and then those for bots to fill."""

    def is_due_bots(ticket: Ticket) -> bool:
        return (
            RULE_SETS[pool.rules].bots_fill_online_seats
            and not ticket.people_only
            and now_ms - ticket.since_ms >= to_ms(settings.bot_fill_seconds)
        )

    waiting = sorted(tickets)
    groups = []
    for at, ticket in _in_turn(waiting):
        group = _closest(waiting, at, pool.players, apart)
        window = _window(now_ms - ticket.since_ms, settings)
        # Any person is better than a bot.
        if group and (is_due_bots(ticket) or _spread(group) <= window):
            groups.append(_take(waiting, group))

    waiting = [ticket for ticket in waiting if not ticket.people_only]
    for at, ticket in _in_turn(waiting) if any(map(is_due_bots, waiting)) else ():
        if is_due_bots(ticket):
            largest = (_closest(waiting, at, size, apart) for size in range(pool.players, 0, -1))
            groups.append(_take(waiting, next(filter(None, largest))))
    return groups


def seats_of(group: Sequence[Ticket], players: int, random: Random) -> list[str]:
    """Account ids by seat, empty for a bot. In Eşli the strongest partners the weakest."""
    ranked = [(ticket.rating, ticket.account_id) for ticket in group]
    ranked += [(FIRST_RATING, "")] * (players - len(group))
    # The rest is by lot, so that nobody picks a partner by timing, and no seat means a bot.
    random.shuffle(ranked)
    ranked.sort(key=lambda player: player[0])
    ids = [account_id for _, account_id in ranked]
    sides = [ids[:1], ids[1:]] if players == 2 else [[ids[0], ids[3]], ids[1:3]]
    random.shuffle(sides)
    for side in sides:
        random.shuffle(side)
    return [sides[seat % 2][seat // 2] for seat in range(players)]


def may_all_meet(account_ids: Sequence[str], apart: Apart) -> bool:
    return all(other not in apart.get(one, ()) for one, other in combinations(account_ids, 2))


def _window(waited_ms: int, settings: MatchmakingSettings) -> float:
    """The widest spread of ratings at a table that a ticket accepts."""
    if waited_ms >= to_ms(settings.any_rating_seconds):
        return math.inf
    return settings.rating_window * (1 + max(waited_ms, 0) / 1000)


def _in_turn(waiting: Sequence[Ticket]) -> Iterator[tuple[int, Ticket]]:
    """Each ticket that is still in the list and its index there, longest wait first."""
    for ticket in sorted(waiting, key=lambda ticket: ticket.since_ms):
        at = bisect_left(waiting, ticket)
        if ticket in waiting[at : at + 1]:
            yield at, ticket


def _take(waiting: list[Ticket], group: list[Ticket]) -> list[Ticket]:
    for ticket in group:
        del waiting[bisect_left(waiting, ticket)]
    return group


def _closest(waiting: list[Ticket], at: int, size: int, apart: Apart) -> list[Ticket] | None:
    """The tickets, this one among them, that may sit together and whose ratings lie closest."""
    if len(waiting) < size:
        return None
    starts = range(max(0, at - size + 1), min(at, len(waiting) - size) + 1)
    run = min((waiting[start : start + size] for start in starts), key=_spread)
    if not apart or all(_may_meet(one, other, apart) for one, other in combinations(run, 2)):
        return run
    ticket = waiting[at]
    allowed = (other for other in _outward(waiting, at) if _may_meet(ticket, other, apart))
    return _completed([ticket], list(islice(allowed, _CANDIDATES)), size, apart)


def _outward(waiting: Sequence[Ticket], at: int) -> Iterable[Ticket]:
    """The other tickets, nearest rating first."""
    below = (waiting[index] for index in range(at - 1, -1, -1))
    above = (waiting[index] for index in range(at + 1, len(waiting)))
    return merge(below, above, key=lambda other: abs(other.rating - waiting[at].rating))


def _completed(
    group: list[Ticket], candidates: list[Ticket], size: int, apart: Apart
) -> list[Ticket] | None:
    if len(group) == size:
        return sorted(group)
    for index, one in enumerate(candidates):
        rest = [other for other in candidates[index + 1 :] if _may_meet(one, other, apart)]
        if full := _completed([*group, one], rest, size, apart):
            return full
    return None


def _may_meet(one: Ticket, other: Ticket, apart: Apart) -> bool:
    return other.account_id not in apart.get(one.account_id, ())


def _spread(run: Sequence[Ticket]) -> float:
    return run[-1].rating - run[0].rating
