"""Checks tournaments' scores, brackets, places and prizes against the journal."""

import hashlib
from collections.abc import Iterator, Sequence
from math import inf

from sqlalchemy import select

from pisti_contracts.league_journal_pb2 import JournalEntry
from pisti_contracts.league_pb2 import PrizeAwarded
from pisti_league import schema
from pisti_league.journal import projections
from pisti_league.journal import store as journal
from pisti_league.tournaments import knockout, lifecycle, points, round_robin, store
from pisti_league.tournaments.rules import bracket, fixtures
from pisti_league.tournaments.rules.bracket import DecidedBy, Match
from pisti_league.tournaments.rules.entrant import DROPPED, Dropped, Entrant
from pisti_league.tournaments.rules.terms import Format
from pisti_league.tournaments.store import Stage, Tournament
from pisti_platform.auditing.checkpoint import Notes
from pisti_platform.storage.database import Transaction

Entries = Sequence[tuple[int, JournalEntry]]


def prizes_due(transaction: Transaction) -> Iterator[PrizeAwarded]:
    winners = store.entrants_where(transaction, schema.entrants.c.prize != 0)
    return map(lifecycle.award, winners)


def faults(transaction: Transaction, recounts: Notes) -> Iterator[str]:
    """`recounts` notes the scores that were found right, with the journal as it still is."""
    barring = journal.read_bans_and_deletions(transaction)
    for tournament in store.where(transaction):
        for fault in _faults(transaction, tournament, barring, recounts):
            yield f"tournament {tournament.tournament_id}: {fault}"


def _recounted(
    transaction: Transaction, tournament: Tournament, entrants: Sequence[Entrant], recounts: Notes
) -> Sequence[Entrant]:
    """One that is over reads a part of the journal that cannot grow, so once is enough."""
    its_tables = select(schema.entrants_tables).filter_by(tournament_id=tournament.tournament_id)
    read = tournament, entrants, sorted(transaction.execute(its_tables))
    digest = hashlib.sha256(repr(read).encode()).hexdigest()
    if recounts.get(tournament.tournament_id, "scores") == digest:
        return entrants
    scored = points.recounted(transaction, tournament)
    if tournament.last_position and scored == list(entrants):
        recounts.put(tournament.tournament_id, "scores", digest)
    return scored


def _faults(
    transaction: Transaction, tournament: Tournament, barring: Entries, recounts: Notes
) -> Iterator[str]:
    entrants = store.entrants_of(transaction, tournament.tournament_id)
    matches = store.matches_of(transaction, tournament.tournament_id)
    if tournament.terms.format == Format.POINTS:
        scored = _recounted(transaction, tournament, entrants, recounts)
        for stored, right in zip(entrants, scored, strict=True):
            if stored != right:
                yield f"the score of {stored.account_id} differs from a rebuild"
    elif tournament.terms.format == Format.ROUND_ROBIN:
        scored = entrants
        yield from _fixture_faults(transaction, tournament, entrants, matches)
    else:
        scored = entrants
        yield from _bracket_faults(transaction, tournament, matches)
    barred, ever_barred = _barred(tournament, barring)
    places = _places(transaction, tournament, scored, matches, barred)
    for entrant in entrants:
        if entrant.status == Dropped.DISQUALIFIED and entrant.account_id not in ever_barred:
            yield f"{entrant.account_id} is disqualified for no reason"
        if not _is_rightly_placed(transaction, tournament, entrant, places.get(entrant.account_id)):
            yield f"{entrant.account_id} has the wrong place or prize"


def _barred(tournament: Tournament, barring: Entries) -> tuple[set[str], set[str]]:
    """Who was banned or deleted when it was over, and who had ever been."""
    deleted: set[str] = set()
    ends_ms: dict[str, float] = {}
    for position, entry in barring:
        if position > (tournament.last_position or inf):
            break
        if entry.HasField("ban_began"):
            ends_ms[entry.ban_began.account_id] = entry.ban_began.until_ms or inf
        elif entry.HasField("ban_ended"):
            ends_ms[entry.ban_ended.account_id] = 0
        else:
            deleted.add(entry.account_deleted.account_id)
    banned = {one for one, end_ms in ends_ms.items() if end_ms > (tournament.decided_ms or 0)}
    return deleted | banned, deleted.union(ends_ms)


def _places(
    transaction: Transaction,
    tournament: Tournament,
    entrants: Sequence[Entrant],
    matches: Sequence[Match],
    barred: set[str],
) -> dict[str, int]:
    if tournament.stage != Stage.FINISHED:
        return {}
    # The first release placed everybody, whether they were barred or had never come.
    if tournament.decided_ms is not None:
        entrants = [
            one for one in entrants if one.status not in DROPPED and one.account_id not in barred
        ]
        entrants = knockout.who_came(transaction, entrants, matches) if matches else entrants
    if tournament.terms.format == Format.POINTS:
        return points.places(entrants)
    if tournament.terms.format == Format.ROUND_ROBIN:
        return round_robin.places(entrants, matches)
    return knockout.places(entrants, matches) if matches else {}


def _is_rightly_placed(
    transaction: Transaction, tournament: Tournament, entrant: Entrant, place: int | None
) -> bool:
    earned = lifecycle.prize_earned(tournament.terms, entrant, place) if place else 0
    if (
        earned
        and not entrant.prize
        and tournament.decided_ms is None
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


def _fixture_faults(
    transaction: Transaction,
    tournament: Tournament,
    entrants: Sequence[Entrant],
    matches: Sequence[Match],
) -> Iterator[str]:
    sides = len({one.seed for one in entrants if one.seed})
    due = fixtures.planned(tournament.tournament_id, tournament.terms, sides) if sides else []
    if [(one[:3], one.seeds) for one in matches] != [(one[:3], one.seeds) for one in due]:
        yield "its matches are not those of its draw"
        return
    for match in matches:
        if not _follows_from_its_table(transaction, tournament, match):
            yield f"round {match.round}, slot {match.slot} does not follow from its table's result"


def _follows_from_its_table(transaction: Transaction, tournament: Tournament, match: Match) -> bool:
    entered = match.table_id and journal.find(transaction, journal.match_key(match.table_id))
    if not entered:
        unplayed = (
            (None,)
            if match.table_id
            else (None, DecidedBy.BYE, DecidedBy.FORFEIT, DecidedBy.NO_SHOW)
        )
        return match.decided_by in unplayed and match.winner in (None, *match.seeds)
    outcome = entered[1].table_closed.outcome
    if not match.decided_by:
        return tournament.stage == Stage.CANCELLED
    if match.is_fixture:
        is_void = bracket.is_nobodys_fault(outcome) or round_robin.is_voided(
            transaction, match.table_id or "", tournament.last_position
        )
        return match == (fixtures.voided(match) if is_void else fixtures.judged(match, outcome))
    if bracket.is_nobodys_fault(outcome):
        return match.winner == min(match.seeds, default=None)
    has_sides = match.first_seed and (match.second_seed or match.is_roll_call)
    return bool(has_sides) and match == bracket.judged(match, outcome)
