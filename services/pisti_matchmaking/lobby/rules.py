"""What the lobby says about those who wait."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from pisti_contracts.lobby_pb2 import WaitingQueue
from pisti_matchmaking.queue.rules.pairing import Pool
from pisti_rules.rulesets import RULE_SETS

# A gateway repeats its word every 15 s, so one report may be lost.
WORD_COUNTS_MS: Final = 35_000

_CROWD: Final = 8000
_PEOPLE_A_MS: Final = 2
_LONGEST_COUNT_MS: Final = 60_000


class Tickets(NamedTuple):
    """So many tickets that are alike."""

    pool: Pool
    people_only: bool
    number: int


def count_lasts_ms(online: int) -> int:
    """It grows as the cost of counting does, which so takes a steady share of a core."""
    return min(online // _PEOPLE_A_MS, _LONGEST_COUNT_MS) if online >= _CROWD else 0


def shown_queues(tickets: Iterable[Tickets]) -> list[WaitingQueue]:
    """A lounge's are left out: two who could see each other there could arrange to pass chips."""
    queues: dict[Pool, WaitingQueue] = {}
    for pool, people_only, number in tickets:
        if not pool.lounge:
            queue = queues.setdefault(pool, WaitingQueue(players=pool.players, rules=pool.rules))
            queue.waiting += number
            if people_only or not RULE_SETS[pool.rules].bots_fill_online_seats:
                queue.people_only += number
    return sorted(queues.values(), key=lambda one: (_lacking(one), one.players, one.rules))


def _lacking(queue: WaitingQueue) -> int:
    """A queue can hold a whole table's worth, as when its players are kept apart."""
    return max(1, queue.players - queue.waiting)
