"""What the coach says about one seat. These fields are the JSON of the API and of the command."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from pisti_rules.cards import Card

Facts = dict[str, int | str]


class Grade(StrEnum):
    # No card was worth less than another, or the player did not choose this one.
    FORCED = "forced"
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


class PlayedBy(StrEnum):
    PLAYER = "player"
    TIMEOUT = "timeout"
    BOT = "bot"


@dataclass(frozen=True, slots=True)
class Sentence:
    en: str
    tr: str


@dataclass(frozen=True, slots=True)
class Reason:
    """Why the best card was the best."""

    code: str
    facts: Facts
    text: Sentence


@dataclass(frozen=True, slots=True)
class CardCost:
    card: Card
    points_lost: float


@dataclass(frozen=True, slots=True)
class PlayReview:
    """One of the seat's cards. `hand` and `play` count from 1."""

    hand: int
    play: int
    card: Card
    best: Card
    points_lost: float
    grade: Grade
    options: list[CardCost]
    reason: Reason
    played_by: PlayedBy


@dataclass(frozen=True, slots=True)
class LuckAndSkill:
    """The side's lead in points: `result` is `luck` plus `skill`.

    `skill` is what the opponents lost by their choices, less what the seat and its partner lost.
    """

    result: int
    luck: float
    skill: float
    own_loss: float
    partner_loss: float
    opponents_loss: float


@dataclass(frozen=True, slots=True)
class HandReview:
    """`split` is null for a hand that was not finished."""

    hand: int
    split: LuckAndSkill | None
    plays: list[PlayReview]


@dataclass(frozen=True, slots=True)
class Analysis:
    """`accuracy` is the percentage of the `choices` that were best or good; null with none."""

    seat: int
    accuracy: float | None
    choices: int
    points_lost: float
    split: LuckAndSkill
    mistakes: list[PlayReview]
    hands: list[HandReview]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)
