"""Skill, as openskill's Plackett-Luce model estimates it."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from openskill.models import PlackettLuce

from pisti_rules.hand import side_of

# Rounded, so that a rebuild on another machine gives the same figures.
_DECIMALS: Final = 6
_MODEL: Final = PlackettLuce()


class Rating(NamedTuple):
    mu: float
    sigma: float

    def less(self, other: "Rating") -> "Rating":
        return _rounded(self.mu - other.mu, self.sigma - other.sigma)


# Also every bot's, so that no change in a figure tells a bot from a newcomer.
NEWCOMER: Final = Rating(25, 25 / 3)


def after_match(before: Sequence[Rating], won: Mapping[int, bool]) -> dict[int, Rating]:
    """The new ratings of these seats. Each is rated by its own result, as both sides can lose."""
    winners = {seat: side_of(seat if has_won else seat + 1) for seat, has_won in won.items()}
    after = {winner: _rated(before, winner) for winner in set(winners.values())}
    return {seat: after[winner][seat] for seat, winner in winners.items()}


def _rated(before: Sequence[Rating], winner: int) -> dict[int, Rating]:
    sides = [range(side_of(one), len(before), 2) for one in (winner, winner + 1)]
    teams = [[_MODEL.rating(*before[seat]) for seat in side] for side in sides]
    return {
        seat: _rounded(rated.mu, rated.sigma)
        for side, team in zip(sides, _MODEL.rate(teams, ranks=[1, 2]), strict=True)
        for seat, rated in zip(side, team, strict=True)
    }


def _rounded(mu: float, sigma: float) -> Rating:
    return Rating(round(mu, _DECIMALS), round(sigma, _DECIMALS))
