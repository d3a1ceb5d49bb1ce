"""The measures that are taken of one person's plays in one match."""

from typing import Any, NamedTuple, Self


class Gift(NamedTuple):
    points: float
    hand_number: int
    play_number: int
    card: str
    best_card: str


class Gifts(NamedTuple):
    """The points by which the cards played fell short of Hard's choice."""

    choices: int = 0
    points: float = 0
    greatest: Gift | None = None

    @property
    def rate(self) -> float:
        return self.points / self.choices if self.choices else 0


class Fit(NamedTuple):
    """How often a discard was of a rank that another seat held, and how often chance gives that."""

    discards: int = 0
    hits: int = 0
    expected: float = 0
    variance: float = 0

    def plus(self, other: "Fit") -> "Fit":
        return Fit(
            self.discards + other.discards,
            self.hits + other.hits,
            self.expected + other.expected,
            self.variance + other.variance,
        )


class Reading(NamedTuple):
    gifts: Gifts = Gifts()
    with_partner: Fit = Fit()
    # The opponent who plays next is the only one who can take a discard.
    with_next: Fit = Fit()

    @classmethod
    def from_json(cls, fields: list[Any]) -> Self:
        (choices, points, greatest), with_partner, with_next = fields
        gifts = Gifts(choices, points, greatest and Gift(*greatest))
        return cls(gifts, Fit(*with_partner), Fit(*with_next))


class Sitting(NamedTuple):
    """A person at a finished match."""

    account_id: str
    table_id: str
    ended_at_ms: int
    players: int
    seat: int
    won: bool
    stake: int
    reading: Reading = Reading()
