"""Checks tournaments' scores, brackets, places and prizes against the journal."""

from collections.abc import Iterator, Sequence

from pisti_contracts.league_pb2 import PrizeAwarded
from pisti_league import schema
from pisti_league.journal import projections
from pisti_league.journal import store as journal
from pisti_league.tournaments import knockout, lifecycle, points, store
from pisti_league.tournaments.rules import bracket
from pisti_league.tournaments.rules.bracket import DecidedBy, Match
from pisti_league.tournaments.rules.entrant import Entrant
from pisti_league.tournaments.rules.terms import Format
from pisti_league.tournaments.store import Stage, Tournament
from pisti_platform.storage.database import Transaction


def prizes_due(transaction: Transaction) -> list[PrizeAwarded]:
    winners = store.entrants_where(transaction, schema.entrants.c.prize != 0)
    return [lifecycle.award(entrant) for entrant in winners]


def faults(transaction: Transaction) -> Iterator[str]:
    for tournament in store.where(transaction):
        for fault in _faults(transaction, tournament):
            yield f"tournament {tournament.tournament_id}: {fault}"


def _faults(transaction: Transaction, tournament: Tournament) -> Iterator[str]:
    entrants = store.entrants_of(transaction, tournament.tournament_id)
    is_finished = tournament.stage == Stage.FINISHED
    if tournament.terms.format == Format.POINTS:
        recounted = points.recounted(transaction, tournament)
        for stored, right in zip(entrants, recounted, strict=True):
            if stored != right:
                yield f"the score of {stored.account_id} differs from a rebuild"
        places = points.places(recounted) if is_finished else {}
    else:
        matches = store.matches_of(transaction, tournament.tournament_id)
        yield from _bracket_faults(transaction, tournament, matches)
        places = knockout.places(entrants, matches) if is_finished and matches else {}
    for entrant in entrants:
        if not _is_rightly_placed(transaction, tournament, entrant, places.get(entrant.account_id)):
            yield f"{entrant.account_id} has the wrong place or prize"


def _is_rightly_placed(
    transaction: Transaction, tournament: Tournament, entrant: Entrant, place: int | None
) -> bool:
    earned = lifecycle.prize_earned(tournament.terms, entrant, place) if place else 0
    if (
        earned
        and not entrant.prize
        and projections.deleted_among(transaction, [entrant.account_id])
    ):
        earned = 0
    return (entrant.place, entrant.prize) == (place, earned)


def _bracket_faults(
    transaction: Transaction, tournament: Tournament, matches: Sequence[Match]
) -> Iterator[str]:
    winners = {(match.round, match.slot): match.winner for match in matches}
    for match in matches:
        where = f"round {match.round}, slot {match.slot}"
        feeders = [winners.get((match.round - 1, 2 * match.slot + side)) for side in (0, 1)]
        if match.round > 1 and feeders != [match.first_seed, match.second_seed]:
            yield f"{where} is not between the winners of the round before"
        elif not _follows_from_its_table(transaction, tournament, match):
            yield f"{where} does not follow from its table's result"


def _follows_from_its_table(transaction: Transaction, tournament: Tournament, match: Match) -> bool:
    entered = match.table_id and journal.find(transaction, journal.match_key(match.table_id))
    if not entered:
        unplayed = (None,) if match.table_id else (None, DecidedBy.BYE, DecidedBy.NO_SHOW)
        return match.decided_by in unplayed and match.winner in (None, *match.seeds)
    outcome = entered[1].table_closed.outcome
    if not match.decided_by:
        return tournament.stage == Stage.CANCELLED
    if bracket.is_nobodys_fault(outcome):
        return match.winner == min(match.seeds, default=None)
    return bool(match.first_seed and match.second_seed) and match == bracket.judged(match, outcome)
