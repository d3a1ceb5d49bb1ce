"""One player in one tournament, and what a match adds to their score."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Final, NamedTuple

from pisti_contracts.table_pb2 import MODE_PRIVATE, TableClosed
from pisti_contracts.tournaments_pb2 import TournamentTerms
from pisti_league.standings.rules.results import Ending, Result, is_rated
from pisti_league.tournaments.rules.terms import Format

POINTS: Final = {Ending.WON: 3, Ending.LOST: 1, Ending.LEFT: 0}
# What ranks a points tournament, the highest first. Then it is who registered first.
MERITS: Final = ("points", "won", "difference")


class Status(StrEnum):
    REGISTERED = "registered"
    CHECKED_IN = "checked_in"
    PLAYING = "playing"
    OUT = "out"
    NO_SHOW = "no_show"
    UNPAIRED = "unpaired"
    FINISHED = "finished"


class Dropped(StrEnum):
    """The statuses that can win no place. The API shows none by its name."""

    # From a running points tournament, by a break, an exclusion or deletion. It shows as no entry.
    WITHDRAWN = "withdrawn"
    # By a ban or by deletion. It shows as `out`.
    DISQUALIFIED = "disqualified"
    # From a running round robin, by the player's own wish or for a break. It shows as `out`.
    RETIRED = "retired"


DROPPED: Final = tuple(Dropped)


class Entrant(NamedTuple):
    tournament_id: str
    account_id: str
    number: int
    registered_ms: int
    after_position: int
    status: str = Status.REGISTERED
    pair_code: str | None = None
    partner_id: str | None = None
    seed: int | None = None
    points: int = 0
    played: int = 0
    won: int = 0
    difference: int = 0
    place: int | None = None
    prize: int = 0
    had_played: bool = False

    @property
    def took_part(self) -> bool:
        """Nothing undoes this, so that no player's going cancels what the others have played."""
        return self.had_played or self.played > 0


def is_played_in_a_room(closed: TableClosed) -> bool:
    return closed.spec.mode == MODE_PRIVATE and not closed.outcome.void_reason


def counts_rooms(terms: TournamentTerms) -> bool:
    """In a room players choose their opponents, which nobody may do for chips."""
    return terms.among_entrants and not terms.prizes


def counts(terms: TournamentTerms, entrant: Entrant, position: int, closed: TableClosed) -> bool:
    """A match must begin after registration, or a player could enter only when about to win."""
    return (
        terms.format == Format.POINTS
        and position > entrant.after_position
        and (is_rated(closed) or (counts_rooms(terms) and is_played_in_a_room(closed)))
        and len(closed.spec.seats) == terms.players
        and closed.spec.formed_at_ms >= max(terms.starts_at_ms, entrant.registered_ms)
        and closed.outcome.ended_at_ms < terms.ends_at_ms
    )


def scored(entrant: Entrant, result: Result, times: int) -> Entrant:
    """`times` is -1 to take a result back."""
    return entrant._replace(
        points=entrant.points + times * POINTS[result.ending],
        played=entrant.played + times,
        won=entrant.won + times * (result.ending is Ending.WON),
        difference=entrant.difference + times * result.difference,
    )


def by_merit(entrants: Iterable[Entrant]) -> list[Entrant]:
    return sorted(entrants, key=lambda one: (*(-getattr(one, m) for m in MERITS), one.number))
