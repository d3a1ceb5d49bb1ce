"""What a rated match does to a player's Sultan Points."""

from collections.abc import Sequence
from math import tanh
from statistics import fmean
from typing import Final

from pisti_league.standings.rules.ratings import Rating
from pisti_rules.hand import side_of

_LEAD_SCALE: Final = 12
_LEAST_GAIN: Final = 5
_GAIN_FOR_AN_UPSET: Final = 30
_LEAST_LOSS: Final = 1
_LOSS_FOR_AN_UPSET: Final = 18


def chance_of(ratings: Sequence[Rating], seat: int) -> float:
    """How likely the seat's side was to win."""
    own, other = (fmean(r.mu for r in ratings[side_of(one) :: 2]) for one in (seat, seat + 1))
    return (1 + tanh((own - other) / _LEAD_SCALE)) / 2


def change(sp: int, chance: float, *, won: bool) -> int:
    if won:
        return _LEAST_GAIN + round(_GAIN_FOR_AN_UPSET * (1 - chance))
    return -min(sp, _LEAST_LOSS + round(_LOSS_FOR_AN_UPSET * chance))
