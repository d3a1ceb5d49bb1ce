"""Whether two people's matches are what honest play gives. docs/collusion.md has the reasoning."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import comb, exp, sqrt
from typing import Final, NamedTuple

from pisti_integrity.collusion.rules.readings import Fit, Gifts, Sitting

# A pair is judged from its third match on, and on its latest thirty.
FEWEST_MATCHES: Final = 3
WINDOW: Final = 30

# In standard deviations. They are high because a pair is judged again after every match.
_FIT_THRESHOLD: Final = 4.0
_GIFT_THRESHOLD: Final = 3.5
_FEWEST_DISCARDS: Final = 30

# In points given away for each choice.
_WEAKEST_HONEST_RATE: Final = 0.65
_RATE_MARGIN: Final = 0.05
_FEWEST_USUAL_CHOICES: Final = 300

_FLOW_CHANCE: Final = 0.002
_ONE_WAY_SHARE: Final = 0.75
# Log-odds of winning: what a point a choice is worth, and by table size what skill leaves open.
_ODDS_PER_POINT: Final = 4
_ODDS_SPREAD: Final = {2: 0.5, 4: 0.8}


class Conduct(NamedTuple):
    """One of a pair: their sittings with the other, and at tables of that size without."""

    together: Sequence[Sitting]
    elsewhere: Sequence[Sitting] = ()


class Generosity(NamedTuple):
    given: Gifts
    # None if they have played too little against others.
    usual_rate: float | None
    deviations: float


class Flow(NamedTuple):
    lost: int
    won: int
    chance: float


class Fitting(NamedTuple):
    fit: Fit
    deviations: float


def shared_cards(one: Conduct, other: Conduct) -> Fitting | None:
    """Partners who discard the ranks that the other holds, which an opponent then seldom has."""
    return _fitting(sitting.reading.with_partner for sitting in (*one.together, *other.together))


def fed_cards(giver: Conduct, taker: Conduct) -> Fitting | None:
    """A player who discards the ranks that the next opponent holds."""
    return _fitting(sitting.reading.with_next for sitting in seated_before(giver, taker))


def seated_before(giver: Conduct, taker: Conduct) -> list[Sitting]:
    pairs = zip(giver.together, taker.together, strict=True)
    return [one for one, other in pairs if (one.seat + 1) % one.players == other.seat]


def given_points(giver: Conduct) -> Generosity | None:
    """A player who falls further short of Hard against this opponent than against others."""
    given, usual = _total(giver.together), _total(giver.elsewhere)
    if not given.choices:
        return None
    if usual.choices >= _FEWEST_USUAL_CHOICES:
        usual_rate = usual.rate
        both = Gifts(given.choices + usual.choices, given.points + usual.points)
        error = _spread(both.rate) * sqrt(1 / given.choices + 1 / usual.choices)
        excess = given.rate - usual.rate - _RATE_MARGIN
    else:
        usual_rate = None
        error = _spread(_WEAKEST_HONEST_RATE) / sqrt(given.choices)
        excess = given.rate - _WEAKEST_HONEST_RATE - _RATE_MARGIN
    deviations = excess / error
    return Generosity(given, usual_rate, deviations) if deviations >= _GIFT_THRESHOLD else None


def one_way_flow(giver: Conduct, taker: Conduct) -> Flow | None:
    """Staked matches that go one way more often than the two players' skill explains."""
    pairs = zip(giver.together, taker.together, strict=True)
    results = [other.won for one, other in pairs if one.stake and one.won != other.won]
    lost, played = sum(results), len(results)
    if not played or lost < _ONE_WAY_SHARE * played:
        return None
    odds = _ODDS_PER_POINT * (_skill_gap(giver) - _skill_gap(taker))
    chance = _chance_to_lose(lost, played, round(odds, 1), _ODDS_SPREAD[giver.together[0].players])
    return Flow(lost, played - lost, chance) if chance <= _FLOW_CHANCE else None


def _fitting(fits: Iterable[Fit]) -> Fitting | None:
    fit = Fit(*map(sum, zip(*fits, strict=True)))
    if fit.discards < _FEWEST_DISCARDS or not fit.variance:
        return None
    deviations = (fit.hits - fit.expected) / sqrt(fit.variance)
    return Fitting(fit, deviations) if deviations >= _FIT_THRESHOLD else None


def _total(sittings: Iterable[Sitting]) -> Gifts:
    gifts = [sitting.reading.gifts for sitting in sittings]
    return Gifts(sum(one.choices for one in gifts), sum(one.points for one in gifts))


def _spread(rate: float) -> float:
    """The standard deviation of one choice's gift, for an honest player who gives so much."""
    return 0.3 + 2.5 * rate


def _skill_gap(player: Conduct) -> float:
    """How far short of Hard they usually fall."""
    usual = _total(player.elsewhere)
    return (usual if usual.choices >= _FEWEST_USUAL_CHOICES else _total(player.together)).rate


@lru_cache(maxsize=4096)
def _chance_to_lose(lost: int, played: int, odds: float, spread: float) -> float:
    """Of so many losses or more, if the log-odds of a loss are normal around `odds`."""
    chance = weights = 0.0
    for step in range(-16, 17):
        weight, loses = exp(-((step / 4) ** 2) / 2), 1 / (1 + exp(-odds - spread * step / 4))
        weights += weight
        chance += weight * sum(
            comb(played, count) * loses**count * (1 - loses) ** (played - count)
            for count in range(lost, played + 1)
        )
    return chance / weights
