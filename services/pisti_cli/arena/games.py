"""Duplicate play: each deal is played twice, with the sides swapped, which cancels much luck."""

import hashlib
import math
import statistics
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from pisti_rules.cards import Card
from pisti_rules.hand import side_of
from pisti_rules.rulesets import RuleSet
from pisti_rules.seeded import SeededMatch
from pisti_rules.views import View, view_of

Bot = Callable[[View], Card]

_Z: Final = statistics.NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    """A mean over pairs, and its 95% interval."""

    pairs: int
    mean: float
    low: float
    high: float


class Duel(NamedTuple):
    """Results are the first bot's."""

    bots: tuple[Bot, Bot]
    rules: RuleSet
    players: int
    target: int
    seed: int

    def points_gained(self, pair: int) -> float:
        """The lead in one hand at 0–0, averaged over both sides."""
        lead = 0
        for side in (0, 1):
            game, choose = self._game("hand", pair), self._seated(side)
            while not game.match.hand.is_over:
                game.play(choose(view_of(game.match, game.match.hand.turn)))
            lead += game.match.totals[side] - game.match.totals[1 - side]
        return lead / 2

    def share_won(self, pair: int) -> float:
        """Of two matches with the same decks, one from each side."""
        won = 0
        for side in (0, 1):
            game = self._game("match", pair)
            game.play_out(self._seated(side))
            won += game.match.winner == side
        return won / 2

    def _game(self, kind: str, pair: int) -> SeededMatch:
        server_seed = hashlib.sha256(f"{self.seed}:{kind}:{pair}".encode()).digest()
        return SeededMatch(self.rules, self.players, self.target, server_seed)

    def _seated(self, first_bots_side: int) -> Bot:
        return lambda view: self.bots[side_of(view.seat) ^ first_bots_side](view)


def estimate_points(leads: Sequence[float]) -> Estimate:
    """Needs two pairs or more."""
    mean, margin = statistics.fmean(leads), _margin(leads)
    return Estimate(len(leads), mean, mean - margin, mean + margin)


def estimate_share(shares: Sequence[float]) -> Estimate:
    # One won and one lost pair are added, as Agresti and Coull do, or a sweep would look certain.
    padded = [*shares, 0, 1]
    centre, margin = statistics.fmean(padded), _margin(padded)
    low, high = max(centre - margin, 0), min(centre + margin, 1)
    return Estimate(len(shares), statistics.fmean(shares), low, high)


def _margin(results: Sequence[float]) -> float:
    return _student_t(len(results) - 1) * statistics.stdev(results) / math.sqrt(len(results))


def _student_t(freedom: int) -> float:
    """The 97.5th percentile: exact for 1 and 2, and beyond by a series that is good to 1%."""
    if freedom <= 2:
        return math.tan(0.475 * math.pi) if freedom == 1 else 0.95 / math.sqrt(2 * 0.975 * 0.025)
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))
