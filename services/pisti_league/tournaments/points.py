"""Running a points tournament."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import inf

from pisti_contracts.league_pb2 import TournamentEffect
from pisti_contracts.table_pb2 import TableClosed
from pisti_league import schema
from pisti_league.journal import store as journal
from pisti_league.moment import Moment
from pisti_league.standings.rules.results import Result, as_closed, is_rated, results_of
from pisti_league.tournaments import among_entrants, changes, lifecycle, store
from pisti_league.tournaments.changes import Part
from pisti_league.tournaments.lifecycle import CancelReason
from pisti_league.tournaments.rules.entrant import (
    POINTS,
    Entrant,
    by_merit,
    counts,
    is_played_in_a_room,
    scored,
)
from pisti_league.tournaments.store import Tournament
from pisti_platform.storage.database import Transaction


def count(transaction: Transaction, matches: Iterable[tuple[int, TableClosed]]) -> None:
    """Each comes with its position in the journal."""
    _score(transaction, matches, 1)


def take_back(transaction: Transaction, closed: TableClosed) -> None:
    """From the tournaments that have not ended."""
    _score(transaction, [(_position(transaction, closed), closed)], -1)


def end(transaction: Transaction, moment: Moment, tournament: Tournament) -> None:
    entrants = store.entrants_of(transaction, tournament.tournament_id)
    if sum(entrant.took_part for entrant in entrants) < tournament.terms.min_entrants:
        lifecycle.cancel(
            transaction, moment, tournament.tournament_id, CancelReason.TOO_FEW_ENTRANTS
        )
        return
    ends_at_ms = tournament.terms.ends_at_ms
    ranked = lifecycle.without_barred(transaction, moment.now_ms, entrants, ends_at_ms)
    lifecycle.finish(
        transaction,
        moment.now_ms,
        tournament._replace(decided_ms=ends_at_ms),
        ranked,
        places(ranked),
    )


def places(entrants: Iterable[Entrant]) -> dict[str, int]:
    return {one.account_id: place for place, one in enumerate(by_merit(entrants), 1)}


def recounted(transaction: Transaction, tournament: Tournament) -> list[Entrant]:
    """The entrants, with their scores taken afresh from the journal."""
    entrants = {
        one.account_id: one._replace(points=0, played=0, won=0, difference=0)
        for one in store.entrants_of(transaction, tournament.tournament_id)
    }
    if not entrants:
        return []
    first = min(one.after_position for one in entrants.values())
    for position, closed, times in _results(transaction, first, tournament.last_position):
        if not among_entrants.allows(transaction, tournament, closed):
            continue
        for result in results_of(closed):
            entrant = entrants.get(result.account_id)
            if entrant and counts(tournament.terms, entrant, position, closed):
                entrants[result.account_id] = scored(entrant, result, times)
    return list(entrants.values())


def effects(
    transaction: Transaction,
    closed: TableClosed,
    result: Result,
    position: int,
    void_position: int | None,
) -> Iterator[TournamentEffect]:
    """Where one player's result was counted, and whether a void came in time to undo that."""
    for entrant in store.entrants_where(
        transaction, schema.entrants.c.account_id == result.account_id, store.STANDS
    ):
        tournament = store.get(transaction, entrant.tournament_id)
        last = tournament.last_position or inf
        is_allowed = position <= last and among_entrants.allows(transaction, tournament, closed)
        if is_allowed and counts(tournament.terms, entrant, position, closed):
            yield TournamentEffect(
                tournament_id=entrant.tournament_id,
                points=POINTS[result.ending],
                undone=void_position is not None and void_position <= last,
            )


def _score(
    transaction: Transaction, matches: Iterable[tuple[int, TableClosed]], times: int
) -> None:
    scoring = [(at, one) for at, one in matches if is_rated(one) or is_played_in_a_room(one)]
    if not (seated := {seat.account_id for _, one in scoring for seat in one.spec.seats}):
        return
    # By account, and then by tournament.
    entries = defaultdict[str, dict[str, Entrant]](dict)
    tournaments: dict[str, Tournament] = {}
    for entrant in store.open_entries(transaction, *seated):
        entries[entrant.account_id][entrant.tournament_id] = entrant
        if entrant.tournament_id not in tournaments:
            tournaments[entrant.tournament_id] = store.get(transaction, entrant.tournament_id)
    changed: dict[tuple[str, str], Entrant] = {}
    for position, closed in scoring if entries else ():
        for result in results_of(closed):
            own = entries[result.account_id]
            for tournament_id, entrant in own.items():
                tournament = tournaments[tournament_id]
                if not counts(tournament.terms, entrant, position, closed):
                    continue
                if times > 0:
                    among_entrants.note(transaction, tournament, position, closed)
                if among_entrants.allows(transaction, tournament, closed):
                    after = scored(entrant, result, times)._replace(had_played=entrant.took_part)
                    own[tournament_id] = changed[tournament_id, result.account_id] = after
    store.put_entrants(transaction, changed.values())
    for tournament_id in sorted({tournament_id for tournament_id, _ in changed}):
        changes.show(transaction, tournament_id, Part.PLACES)


def _results(
    transaction: Transaction, after: int, up_to: int | None
) -> Iterator[tuple[int, TableClosed, int]]:
    """Each with its position, and 1. A void gives its match's again, with -1."""
    for position, entry in journal.read(transaction, after, up_to):
        if entry.HasField("table_closed"):
            yield position, entry.table_closed, 1
        elif entry.HasField("match_voided"):
            closed = as_closed(entry.match_voided)
            yield _position(transaction, closed), closed, -1


def _position(transaction: Transaction, closed: TableClosed) -> int:
    return journal.position_of(transaction, journal.match_key(closed.spec.table_id)) or 0
