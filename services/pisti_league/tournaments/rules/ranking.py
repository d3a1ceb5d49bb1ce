"""A round robin's points, and the order of its sides."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import zip_longest
from typing import Final, NamedTuple

from pisti_league.standings.rules.results import Ending
from pisti_league.tournaments.rules.bracket import DecidedBy, Match
from pisti_league.tournaments.rules.entrant import POINTS

# What orders sides with the same points, in turn.
TIE_BREAKS: Final = ("head_to_head", "difference", "scored", "seed")


class Score(NamedTuple):
    seed: int
    points: int
    won: int
    lost: int
    missed: int
    difference: int
    scored: int
    place: int | None = None
    # What puts it ahead of the next side, if that one has as many points.
    tie_break: str | None = None

    @property
    def played(self) -> int:
        return self.won + self.lost + self.missed


def ending_of(match: Match, seed: int) -> Ending | None:
    """None for a match that is undecided or void."""
    if match.decided_by in (None, DecidedBy.VOID):
        return None
    if match.winner == seed:
        return Ending.WON
    return Ending.LOST if match.decided_by == DecidedBy.CARDS else Ending.LEFT


def points_of(match: Match, seed: int) -> int:
    ending = ending_of(match, seed)
    return POINTS[ending] if ending else 0


def table(matches: Sequence[Match], ranked: Collection[int]) -> list[Score]:
    """Best first. Seeds that are not `ranked` follow with no place, and break nobody's tie."""
    by_seed: dict[int, list[Match]] = {}
    for match in matches:
        for seed in match.seeds:
            by_seed.setdefault(seed, []).append(match)
    scores = [_score(seed, own) for seed, own in sorted(by_seed.items())]
    points = {one.seed: one.points for one in scores if one.seed in ranked}

    def merits(score: Score) -> tuple[int, ...]:
        head_to_head = sum(
            points_of(match, score.seed)
            for match in by_seed[score.seed]
            if all(points.get(seed) == score.points for seed in match.seeds)
        )
        return score.points, head_to_head, score.difference, score.scored, -score.seed

    order = sorted(((merits(one), one) for one in scores if one.seed in ranked), reverse=True)
    placed = [
        score._replace(place=place, tie_break=_tie_break(own, behind[0]) if behind else None)
        for place, ((own, score), behind) in enumerate(zip_longest(order, order[1:]), 1)
    ]
    return placed + [one for one in scores if one.seed not in ranked]


def _score(seed: int, own: Iterable[Match]) -> Score:
    endings: Counter[Ending | None] = Counter()
    points = scored = conceded = 0
    for match in own:
        endings[ending_of(match, seed)] += 1
        points += points_of(match, seed)
        # A score that was made against a leaver's bot counts for nothing.
        if match.decided_by == DecidedBy.CARDS:
            totals, side = (
                (match.first_total or 0, match.second_total or 0),
                match.seeds.index(seed),
            )
            scored, conceded = scored + totals[side], conceded + totals[1 - side]
    won, lost, missed = endings[Ending.WON], endings[Ending.LOST], endings[Ending.LEFT]
    return Score(seed, points, won, lost, missed, scored - conceded, scored)


def _tie_break(ahead: Sequence[int], behind: Sequence[int]) -> str | None:
    differing = zip((None, *TIE_BREAKS), ahead, behind, strict=True)
    return next(name for name, one, other in differing if one != other)
