"""Who meets whom in a round robin, when, and what a table's result means for the match."""

from collections.abc import Iterator
from typing import Final

from pisti_contracts.table_pb2 import Outcome
from pisti_contracts.tournaments_pb2 import TournamentTerms
from pisti_league.tournaments.rules import bracket
from pisti_league.tournaments.rules.bracket import DecidedBy, Match
from pisti_league.tournaments.rules.terms import is_season
from pisti_platform.calendar import DAY_MS

# Players are called so long before a season's night.
NOTICE_MS: Final = 900_000
# Later than this, those who came for a round will have gone.
_LATEST_START_MS: Final = 1_800_000


def pairings(sides: int, legs: int) -> list[list[tuple[int, int]]]:
    """The seeds that meet, by round. The two best meet last, and a second leg swaps the seats."""
    leg = [list(_round(sides, number)) for number in reversed(range(sides + sides % 2 - 1))]
    return leg + [[(second, first) for first, second in pairs] for pairs in leg] * (legs - 1)


def planned(tournament_id: str, terms: TournamentTerms, sides: int) -> list[Match]:
    return [
        Match(tournament_id, number, slot, *pair, round_ms=round_ms(terms, number), is_planned=True)
        for number, pairs in enumerate(pairings(sides, terms.legs), 1)
        for slot, pair in enumerate(pairs)
    ]


def round_ms(terms: TournamentTerms, round_number: int, nights_lost: int = 0) -> int:
    """The start of the round's night. Istanbul's clocks do not change with the seasons."""
    nights_before = _night_of(terms, round_number) + nights_lost
    return terms.starts_at_ms + nights_before * terms.days_between_nights * DAY_MS


def is_too_late(terms: TournamentTerms, match: Match, at_ms: int) -> bool:
    """Such a match of a season moves to the next night."""
    return is_season(terms) and at_ms > (match.round_ms or at_ms) + _LATEST_START_MS


def nights_lost(terms: TournamentTerms, round_number: int, now_ms: int) -> int:
    """By how many nights a season is behind if this round waits for the next one."""
    apart_ms = terms.days_between_nights * DAY_MS
    next_night = (now_ms + NOTICE_MS - terms.starts_at_ms) // apart_ms + 1
    return next_night - _night_of(terms, round_number)


def judged(match: Match, outcome: Outcome) -> Match:
    """Before the deal too, only a side with no person left loses."""
    if not outcome.void_reason:
        return bracket.judged(match, outcome)
    is_gone = match.with_bots(bracket.leavers(outcome)).bots_alone(len(outcome.seats))
    return bracket.walkover(match, is_gone, DecidedBy.FORFEIT)


def voided(match: Match) -> Match:
    return match._replace(
        winner=None, decided_by=DecidedBy.VOID, first_total=None, second_total=None
    )


def _night_of(terms: TournamentTerms, round_number: int) -> int:
    return (round_number - 1) // terms.rounds_per_night if is_season(terms) else 0


def _round(sides: int, number: int) -> Iterator[tuple[int, int]]:
    """The circle method: seed 1 stays put while the others turn. A seed too many is the bye."""
    turning = sides + sides % 2 - 1

    def seed_at(step: int) -> int:
        return (number + step) % turning + 2

    pairs = [(seed_at(0), 1) if number % 2 else (1, seed_at(0))]
    for step in range(1, turning // 2 + 1):
        pairs.append(
            (seed_at(step), seed_at(-step)) if step % 2 else (seed_at(-step), seed_at(step))
        )
    return (pair for pair in pairs if max(pair) <= sides)
