"""Reading and writing tournaments, their entrants and their brackets."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Final, NamedTuple

from sqlalchemy import ColumnElement, Select, func, or_, select

from pisti_contracts.tournaments_pb2 import TournamentTerms
from pisti_league import rows
from pisti_league.schema import bracket_matches, entrants, tournaments
from pisti_league.tournaments.rules import calls
from pisti_league.tournaments.rules.bracket import Match
from pisti_league.tournaments.rules.entrant import Dropped, Entrant, Status
from pisti_league.tournaments.rules.fixtures import NOTICE_MS
from pisti_league.tournaments.rules.terms import is_season
from pisti_platform.ids import is_id
from pisti_platform.refusals import NotFound
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among

# An entry that was not withdrawn.
STANDS: Final = entrants.c.status != Dropped.WITHDRAWN
_ENTRIES: Final = (
    select(entrants).where(is_among(entrants.c.account_id, "ids")).order_by(entrants.c.number)
)
_OPEN_ENTRIES: Final = _ENTRIES.where(
    entrants.c.tournament_id.in_(
        select(tournaments.c.tournament_id).where(tournaments.c.due_ms > 0)
    )
)
_PLAYING: Final = _ENTRIES.where(entrants.c.status == Status.PLAYING)


class Stage(StrEnum):
    # Taking entrants; a points tournament is so until it ends.
    OPEN = "open"
    DRAWN = "drawn"
    FINISHED = "finished"
    CANCELLED = "cancelled"


OVER: Final = (Stage.FINISHED, Stage.CANCELLED)


class Tournament(NamedTuple):
    tournament_id: str
    key: str
    terms: TournamentTerms
    starts_at_ms: int
    stage: str
    due_ms: int | None
    cancel_reason: str | None = None
    last_position: int | None = None
    decided_ms: int | None = None
    published_status: str | None = None

    def is_checking_in(self, now_ms: int) -> bool:
        is_open = self.stage == Stage.OPEN and self.terms.HasField("check_in_at_ms")
        return is_open and self.terms.check_in_at_ms <= now_ms < self.starts_at_ms

    def status_at(self, now_ms: int) -> str:
        if self.stage in OVER:
            return self.stage
        if self.is_checking_in(now_ms):
            return "check_in"
        return "upcoming" if now_ms < self.starts_at_ms else "running"

    def is_season_near(self, now_ms: int) -> bool:
        """A season has no check-in, so its players are reminded instead."""
        is_open = self.stage == Stage.OPEN and is_season(self.terms)
        return is_open and 0 < self.starts_at_ms - now_ms <= NOTICE_MS

    def phase_at(self, now_ms: int) -> str:
        """Each change of this is published once."""
        return "starts_soon" if self.is_season_near(now_ms) else self.status_at(now_ms)


def selected(transaction: Transaction, query: Select[*tuple[object, ...]]) -> list[Tournament]:
    return [
        Tournament(*row)._replace(terms=TournamentTerms.FromString(row.terms))
        for row in transaction.execute(query)
    ]


def where(transaction: Transaction, *conditions: ColumnElement[bool]) -> list[Tournament]:
    return selected(transaction, select(tournaments).where(*conditions))


def get(transaction: Transaction, tournament_id: str) -> Tournament:
    is_it = tournaments.c.tournament_id == tournament_id
    if is_id(tournament_id) and (found := where(transaction, is_it)):
        return found[0]
    raise not_found()


def not_found() -> NotFound:
    return NotFound("tournament_not_found", "There is no such tournament.")


def put(transaction: Transaction, tournament: Tournament) -> None:
    row = tournament._asdict() | {"terms": tournament.terms.SerializeToString()}
    rows.put(transaction, tournaments, [row])


def entrants_where(transaction: Transaction, *conditions: ColumnElement[bool]) -> list[Entrant]:
    query = select(entrants).where(*conditions).order_by(entrants.c.number)
    return [Entrant(*row) for row in transaction.execute(query)]


def entrants_of(
    transaction: Transaction, tournament_id: str, *conditions: ColumnElement[bool]
) -> list[Entrant]:
    """In order of registration."""
    return entrants_where(transaction, entrants.c.tournament_id == tournament_id, *conditions)


def entrant(transaction: Transaction, tournament_id: str, account_id: str) -> Entrant | None:
    found = entrants_of(transaction, tournament_id, entrants.c.account_id == account_id, STANDS)
    return found[0] if found else None


def count_entrants(transaction: Transaction, tournament_id: str) -> int:
    counting = select(func.count()).where(entrants.c.tournament_id == tournament_id, STANDS)
    return int(transaction.execute(counting).scalar_one())


def open_entries(transaction: Transaction, *account_ids: str) -> list[Entrant]:
    """In tournaments that have been neither drawn nor ended."""
    return [Entrant(*row) for row in transaction.execute(_OPEN_ENTRIES, ids=list(account_ids))]


def still_playing(transaction: Transaction, account_ids: Iterable[str]) -> list[Entrant]:
    """In tournaments that have been drawn."""
    return [Entrant(*row) for row in transaction.execute(_PLAYING, ids=list(account_ids))]


def put_entrants(transaction: Transaction, changed: Iterable[Entrant]) -> None:
    rows.put(transaction, entrants, [one._asdict() for one in changed])


def remove_entrant(transaction: Transaction, gone: Entrant) -> None:
    in_it = entrants.c.tournament_id == gone.tournament_id
    transaction.execute(entrants.delete().where(in_it, entrants.c.account_id == gone.account_id))
    is_partner = entrants.c.partner_id == gone.account_id
    transaction.execute(entrants.update().where(in_it, is_partner).values(partner_id=None))


def matches_where(
    transaction: Transaction, *conditions: ColumnElement[bool], limit: int | None = None
) -> list[Match]:
    query = select(bracket_matches).where(*conditions).limit(limit)
    return sorted((Match(*row) for row in transaction.execute(query)), key=lambda one: one[:3])


def matches_of(transaction: Transaction, tournament_id: str) -> list[Match]:
    """By round and slot."""
    return matches_where(transaction, bracket_matches.c.tournament_id == tournament_id)


def match_at(
    transaction: Transaction, tournament_id: str, round_number: int, slot: int
) -> Match | None:
    found = matches_where(
        transaction,
        bracket_matches.c.tournament_id == tournament_id,
        bracket_matches.c.round == round_number,
        bracket_matches.c.slot == slot,
    )
    return found[0] if found else None


def has_side_of(drawn: Entrant) -> ColumnElement[bool]:
    is_side = or_(
        *(bracket_matches.c[seed] == drawn.seed for seed in ("first_seed", "second_seed"))
    )
    return (bracket_matches.c.tournament_id == drawn.tournament_id) & is_side


def players_of(transaction: Transaction, match: Match) -> dict[int, Entrant]:
    """By seat, also those whose seats bots have taken."""
    drawn = entrants_of(transaction, match.tournament_id, entrants.c.seed.in_(match.seeds))
    return calls.by_seat(match, drawn)


def put_matches(transaction: Transaction, *changed: Match) -> None:
    rows.put(transaction, bracket_matches, [one._asdict() for one in changed])
