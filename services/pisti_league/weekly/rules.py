"""The rules of the weekly league. A week is named by the date of its Monday in Istanbul."""

from datetime import date, datetime, time, timedelta
from enum import StrEnum
from typing import Final, NamedTuple

from pisti_contracts.league_journal_pb2 import WeekBegan
from pisti_platform.calendar import ISTANBUL, day_of, monday_of

TIERS: Final = ("cirak", "kalfa", "usta", "aga", "pasa", "vezir", "sultan")


class Move(StrEnum):
    UP = "up"
    DOWN = "down"
    STAY = "stay"

    @property
    def step(self) -> int:
        return {Move.UP: 1, Move.DOWN: -1, Move.STAY: 0}[self]


class Reward(NamedTuple):
    move: Move
    prize: int


def week_of(at_ms: int) -> str:
    return monday_of(day_of(at_ms)).isoformat()


def week_after(week: str) -> str:
    return (date.fromisoformat(week) + timedelta(weeks=1)).isoformat()


def start_ms(week: str) -> int:
    return int(datetime.combine(date.fromisoformat(week), time(), ISTANBUL).timestamp()) * 1000


def end_ms(week: str) -> int:
    return start_ms(week_after(week))


def reward(terms: WeekBegan, tier: int, members: int, rank: int, points: int) -> Reward:
    """A group that is not full moves its share: rounded up to go up, and down to go down."""
    share, rest = divmod(terms.movers * members, terms.group_size)
    prize = terms.prizes[rank - 1] if points > 0 and rank <= len(terms.prizes) else 0
    if points > 0 and rank <= share + bool(rest):
        return Reward(Move.UP if tier + 1 < len(TIERS) else Move.STAY, prize)
    return Reward(Move.DOWN if tier > 0 and rank > members - share else Move.STAY, prize)
