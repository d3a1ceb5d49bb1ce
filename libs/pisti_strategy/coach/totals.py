"""Sums up a seat's reviews. It rates no card, so it needs no network."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Final

from pisti_strategy.coach.report import (
    Analysis,
    Grade,
    HandReview,
    LuckAndSkill,
    PlayedBy,
    PlayReview,
)

ACCURATE: Final = (Grade.BEST, Grade.GOOD)
_MISTAKES_SHOWN: Final = 3


def sum_up(seat: int, hands: list[HandReview]) -> Analysis:
    plays = [play for hand in hands for play in hand.plays]
    choices = [play for play in plays if play.grade is not Grade.FORCED]
    faults = [play for play in choices if play.grade not in ACCURATE]
    splits = [hand.split for hand in hands if hand.split]
    return Analysis(
        seat=seat,
        accuracy=round(100 - 100 * len(faults) / len(choices), 1) if choices else None,
        choices=len(choices),
        points_lost=rounded(loss_in(plays)),
        split=split_of(
            sum(split.result for split in splits),
            sum(split.own_loss for split in splits),
            sum(split.partner_loss for split in splits),
            sum(split.opponents_loss for split in splits),
        ),
        mistakes=sorted(faults, key=lambda play: -play.points_lost)[:_MISTAKES_SHOWN],
        hands=hands,
    )


def excuse(analysis: Analysis, unchosen: Mapping[tuple[int, int], PlayedBy]) -> Analysis:
    """Marks the cards that the player did not choose, by hand and play, and charges none."""

    def excuse_play(play: PlayReview) -> PlayReview:
        by = unchosen.get((play.hand, play.play))
        return replace(play, played_by=by, grade=Grade.FORCED, points_lost=0.0) if by else play

    def excuse_hand(hand: HandReview) -> HandReview:
        plays, split = list(map(excuse_play, hand.plays)), hand.split
        if split:
            split = split_of(split.result, loss_in(plays), split.partner_loss, split.opponents_loss)
        return HandReview(hand.hand, split, plays)

    return sum_up(analysis.seat, list(map(excuse_hand, analysis.hands)))


def split_of(result: int, own: float, partner: float, opponents: float) -> LuckAndSkill:
    skill = opponents - own - partner
    return LuckAndSkill(result, *map(rounded, (result - skill, skill, own, partner, opponents)))


def loss_in(plays: Sequence[PlayReview]) -> float:
    return sum(play.points_lost for play in plays)


def rounded(points: float) -> float:
    # Adding zero turns -0.0 into 0.0.
    return round(points, 2) + 0.0
