"""XP and levels."""

from math import isqrt
from typing import Final

from pisti_contracts.table_pb2 import TableClosed
from pisti_contracts.voids_pb2 import MatchVoided

FOR_FINISHING: Final = 20
FOR_WINNING: Final = 30
PER_HAND_WON: Final = 3
PER_PISTI: Final = 2
# Each level takes this much more than the one before.
LEVEL_STEP: Final = 100


def earned_at(closed: TableClosed | MatchVoided) -> dict[str, int]:
    """XP by account. A void table gives none, and nor does a seat that its player left."""
    if closed.outcome.void_reason:
        return {}
    return {
        seat.account_id: FOR_FINISHING
        + FOR_WINNING * outcome.won
        + PER_HAND_WON * outcome.hands_won
        + PER_PISTI * outcome.pistis
        for seat, outcome in zip(closed.spec.seats, closed.outcome.seats, strict=True)
        if seat.account_id and not outcome.left
    }


def level_of(xp: int) -> int:
    return (1 + isqrt(1 + 8 * (xp // LEVEL_STEP))) // 2


def xp_for(level: int) -> int:
    return LEVEL_STEP * level * (level - 1) // 2
