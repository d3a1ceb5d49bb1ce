"""Who does what in a crowd, and how often. docs/load-testing.md states it."""

import math
from typing import Final, NamedTuple

from pisti_cli.loadtest.trial import SPARE_FILES

LOUNGE: Final = "kahvehane"
CARD_SECONDS: Final = 5
# For a head start. Two seats at this pace stay under the limit on an account's requests.
HURRIED_CARD_SECONDS: Final = 0.025
# These three are means.
CHAT_SECONDS: Final = 300
RESULT_SECONDS: Final = 8
IDLE_SECONDS: Final = 300
SCREEN_SECONDS: Final = 10
# What somebody in the lobby does next, and how many times in a hundred.
PASTIMES: Final = {"boards": 60, "lounges": 15, "reopen": 15, "queue": 10}
# Of those who finish a match. Somebody from the lobby takes the place of each of the others.
PLAYING_ON: Final = 0.5
# One in so many of the lobby is a member, who signs in where a guest reopens the app.
A_MEMBER_IN: Final = 10

_PLAYING: Final = 0.6
_TARGET: Final = 101
_CARDS_A_HAND: Final = 48
# Spread over this range, matches end as often as in a long evening. A test simulates it.
_FEWEST_POINTS, _MOST_POINTS = 4, 99
# A leader who is further from the target is very unlikely to reach it in one hand, or in each more.
_POINTS_IN_REACH: Final = 45
_MORE_POINTS_A_HAND: Final = 15
# Tables play on while the others get their head starts.
_SPARE_CARDS: Final = 4
# Its multiples spread evenly between 0 and 1, however few are taken.
_GOLDEN_RATIO: Final = (5**0.5 - 1) / 2


class HeadStart(NamedTuple):
    """The first hand that begins with the leader at `points` is played up to `cards`."""

    points: float
    cards: int


class CrowdPlan(NamedTuple):
    url: str
    people: int
    seconds: float
    # At 2 everybody does everything twice as often, and so does the work of twice the crowd.
    tempo: float = 1

    @property
    def tables(self) -> int:
        return round(self.people * _PLAYING / 2)

    @property
    def staked_tables(self) -> int:
        return self.tables // 2

    @property
    def rate(self) -> float:
        return self.tables * self.tempo / CARD_SECONDS

    @property
    def open_files(self) -> int:
        return self.people + 2 * self.tables + SPARE_FILES

    def head_start(self, table: int) -> HeadStart:
        """A match takes over half an hour, so new tables would end none in a short test.

        Tables are spread evenly over a match instead. Points are left out where the match could
        not end in the test anyway, which spares most of the plays.
        """
        cards = _CARDS_A_HAND - 1 - table % _CARDS_A_HAND
        points = _FEWEST_POINTS + table * _GOLDEN_RATIO % 1 * (_MOST_POINTS - _FEWEST_POINTS)
        to_play = math.ceil(self.seconds * self.tempo / CARD_SECONDS) + _SPARE_CARDS
        hands = (cards + to_play) // _CARDS_A_HAND
        may_end = hands and points > _TARGET - _POINTS_IN_REACH - _MORE_POINTS_A_HAND * (hands - 1)
        return HeadStart(points if may_end else 0, cards)
