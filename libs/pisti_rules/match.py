"""A match: a run of hands, until one side is at the target and strictly ahead."""

from typing import NamedTuple

from pisti_rules.cards import Card
from pisti_rules.deal import Deal
from pisti_rules.hand import Hand, Seat, after_play, require_legal, start_hand
from pisti_rules.rulesets import RuleSet
from pisti_rules.scoring import Sheet, score_hand


class Match(NamedTuple):
    target: int
    hand_number: int
    # The latest hand. It stays here after it is over, until the next is dealt.
    hand: Hand
    sheets: tuple[Sheet, ...]

    @property
    def totals(self) -> tuple[int, int]:
        return self.sheets[-1].totals if self.sheets else (0, 0)

    @property
    def totals_before_hand(self) -> tuple[int, int]:
        return self.sheets[self.hand_number - 2].totals if self.hand_number > 1 else (0, 0)

    @property
    def winner(self) -> int | None:
        first, second = self.totals
        if first == second or max(first, second) < self.target:
            return None
        return 0 if first > second else 1


def start_match(rules: RuleSet, players: int, target: int, first_dealer: Seat, deal: Deal) -> Match:
    return Match(target, 1, start_hand(rules, players, first_dealer, deal), ())


def next_hand(match: Match, deal: Deal) -> Match:
    last = match.hand
    assert last.is_over and match.winner is None
    hand = start_hand(last.rules, last.players, Seat((last.dealer + 1) % last.players), deal)
    return Match(match.target, match.hand_number + 1, hand, match.sheets)


def play_card(match: Match, seat: Seat, card: Card) -> Match:
    """The match after one play, scored if it ended the hand. Raises `IllegalPlay`."""
    require_legal(match.hand, seat, card)
    return after_card(match, seat, card)


def after_card(match: Match, seat: Seat, card: Card) -> Match:
    """For a play that is known to be legal."""
    hand, sheets = after_play(match.hand, seat, card), match.sheets
    if hand.is_over:
        sheets = (*sheets, score_hand(hand, match.totals))
    return Match(match.target, match.hand_number, hand, sheets)
