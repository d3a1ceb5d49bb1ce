"""Judges every card of a record by Hard's ratings, and sums up each seat's match."""

from collections.abc import Iterator, Sequence
from typing import Final

from pisti_rules.cards import Card
from pisti_rules.deal import Deal, deal_hand
from pisti_rules.hand import Seat, side_of, start_hand
from pisti_rules.match import Match, play_card
from pisti_rules.records import Record
from pisti_rules.replay import Replay
from pisti_rules.scoring import Sheet
from pisti_rules.views import View, view_of
from pisti_strategy import hard
from pisti_strategy.coach.reasons import explain
from pisti_strategy.coach.report import (
    Analysis,
    CardCost,
    Grade,
    HandReview,
    LuckAndSkill,
    PlayedBy,
    PlayReview,
)
from pisti_strategy.coach.totals import ACCURATE, loss_in, rounded, split_of, sum_up
from pisti_strategy.knowledge import Knowledge

# The least loss, in points, that earns each grade.
_GRADES: Final = (
    (3.0, Grade.BLUNDER),
    (1.0, Grade.MISTAKE),
    (0.25, Grade.INACCURACY),
    (0.01, Grade.GOOD),
    (0.0, Grade.BEST),
)

# One hand's reviews, by seat.
_Reviews = list[list[PlayReview]]


def analyse(record: Record, replayed: Replay) -> list[Analysis]:
    """By seat. `replayed` is the record's replay, which has shown that it keeps the rules."""
    hands: list[_Reviews] = []
    for number in range(1, len(record.hands) + 1):
        hands.append([[] for _ in range(record.players)])
        for view, card in _turns(record, replayed, number):
            hands[-1][view.seat].append(review(view, card, number))
    return [_sum_up(Seat(seat), hands, replayed.sheets) for seat in range(record.players)]


def review(view: View, card: Card, hand_number: int) -> PlayReview:
    """Sees the view alone, so hindsight cannot colour it."""
    knowledge = Knowledge(view)
    ratings = hard.rate(knowledge) if len(view.hand) > 1 else {card: 0.0}
    highest = max(ratings.values())
    losses = {held: rounded(highest - rating) for held, rating in ratings.items()}
    # Of equal cards, the one that was played is the best.
    ranked = sorted(losses, key=lambda held: (losses[held], held != card, held))
    worse = [held for held in ranked if losses[held]]
    rival = card if losses[card] else next(iter(worse), None)
    is_close = rival is not None and _grade(losses[rival]) in ACCURATE
    return PlayReview(
        hand=hand_number,
        play=len(view.plays) + 1,
        card=card,
        best=ranked[0],
        points_lost=losses[card],
        grade=_grade(losses[card]) if worse else Grade.FORCED,
        options=[CardCost(held, losses[held]) for held in ranked],
        reason=explain(knowledge, ranked[0], rival, is_close=is_close),
        played_by=PlayedBy.PLAYER,
    )


def _grade(points_lost: float) -> Grade:
    return next(grade for least, grade in _GRADES if points_lost >= least)


def _turns(record: Record, replayed: Replay, number: int) -> Iterator[tuple[View, Card]]:
    ended = replayed.hands[number - 1]
    hand = start_hand(record.rules, record.players, ended.dealer, _deal(record, number))
    match = Match(record.target, number, hand, replayed.sheets[: number - 1])
    for card in ended.plays:
        yield view_of(match, match.hand.turn), card
        match = play_card(match, match.hand.turn, card)


def _deal(record: Record, number: int) -> Deal:
    """A deck does not tell which jacks the table saw turned away, but its seeds do."""
    deck = record.hands[number - 1].deck
    if seeds := record.fairness:
        dealt = deal_hand(record.rules, seeds.server_seed, seeds.client_seeds, number)
        if dealt.deck == deck:
            return dealt
    return Deal(deck)


def _sum_up(seat: Seat, hands: Sequence[_Reviews], sheets: Sequence[Sheet]) -> Analysis:
    reviewed = [
        HandReview(
            hand=at + 1,
            split=_split(seat, reviews, sheets[at]) if at < len(sheets) else None,
            plays=reviews[seat],
        )
        for at, reviews in enumerate(hands)
    ]
    return sum_up(seat, reviewed)


def _split(seat: Seat, reviews: _Reviews, sheet: Sheet) -> LuckAndSkill:
    side, losses = side_of(seat), list(map(loss_in, reviews))
    return split_of(
        result=sheet.sides[side].total - sheet.sides[1 - side].total,
        own=losses[seat],
        partner=sum(losses[side::2]) - losses[seat],
        opponents=sum(losses[1 - side :: 2]),
    )
