"""Skill, as openskill's Plackett-Luce model estimates it."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from openskill.models import PlackettLuce

from pisti_rules.hand import side_of

# Rounded, so that a rebuild on another machine gives the same figures.
_DECIMALS: Final = 6


class Rating(NamedTuple):
    mu: float
    sigma: float

    def less(self, other: "Rating") -> "Rating":
        return _rounded(self.mu - other.mu, self.sigma - other.sigma)


# Also every bot's, so that no change in a figure tells a bot from a newcomer.
NEWCOMER: Final = Rating(25, 25 / 3)


def after_match(before: Sequence[Rating], seat: int, *, won: bool) -> Rating:
    """One seat's new rating. Seats are rated one by one, since both sides can lose."""
    model = PlackettLuce()
    own, other = (
        [model.rating(*rating) for rating in before[side_of(one) :: 2]] for one in (seat, seat + 1)
    )
    rated = model.rate([own, other], ranks=[1, 2] if won else [2, 1])[0][seat // 2]
    return _rounded(rated.mu, rated.sigma)


def _rounded(mu: float, sigma: float) -> Rating:
    return Rating(round(mu, _DECIMALS), round(sigma, _DECIMALS))
