"""Tournaments during maintenance: a draw is postponed, and a match waits. Nobody forfeits."""

from sqlalchemy import select

from pisti_contracts.tournaments_pb2 import TournamentTerms
from pisti_league.journal import store as journal
from pisti_league.moment import Moment
from pisti_league.schema import bracket_matches, tournaments
from pisti_league.tournaments import changes, lifecycle, maintenance, round_robin, store
from pisti_league.tournaments.changes import News
from pisti_league.tournaments.lifecycle import CancelReason
from pisti_league.tournaments.rules.bracket import Match
from pisti_league.tournaments.rules.fixtures import is_too_late
from pisti_league.tournaments.rules.pauses import RETURN_MS, Maintenance
from pisti_league.tournaments.rules.terms import is_season
from pisti_league.tournaments.store import Stage, Tournament
from pisti_platform.storage.database import Transaction


def put_off_draw(transaction: Transaction, moment: Moment, tournament: Tournament) -> bool:
    """For a draw that is due. Says whether maintenance keeps it from being made."""
    if is_season(tournament.terms):
        # Its nights keep their time of day. Its first round waits instead.
        return False
    state, now_ms = maintenance.current(transaction), moment.now_ms
    tournament_id = tournament.tournament_id
    if state.is_too_long(now_ms):
        lifecycle.cancel(transaction, moment, tournament_id, CancelReason.MAINTENANCE)
        return True
    if (at_ms := state.later_start_ms(now_ms)) is None:
        return False
    terms = TournamentTerms()
    terms.CopyFrom(tournament.terms)
    terms.starts_at_ms = at_ms
    later = tournament._replace(terms=terms, starts_at_ms=at_ms, due_ms=at_ms)
    changes.put_status(transaction, now_ms, later)
    entered = store.entrants_of(transaction, tournament_id, store.STANDS)
    changes.tell(transaction, now_ms, entered, News.POSTPONED)
    return True


def out_of_step(transaction: Transaction, now_ms: int) -> list[Match]:
    """The matches that must be paused, be called again, or be given up."""
    state, columns = maintenance.current(transaction), bracket_matches.c
    if not state.since_ms:
        return []
    running = select(tournaments.c.tournament_id).where(tournaments.c.stage == Stage.DRAWN)
    unseated = store.matches_where(
        transaction,
        columns.tournament_id.in_(running),
        columns.decided_by.is_(None),
        columns.table_id.is_(None),
        columns.asked_at_ms.is_(None),
        ~columns.is_planned,
    )
    if not state.is_on:
        return [match for match in unseated if match.is_paused]
    return [
        match
        for match in unseated
        if match.seat_at_ms or _cannot_wait(transaction, state, match, now_ms)
    ]


def follow(transaction: Transaction, moment: Moment) -> None:
    journal.lock_service(transaction)
    state, now_ms = maintenance.current(transaction), moment.now_ms
    for match in out_of_step(transaction, now_ms):
        if store.match_at(transaction, *match[:3]) != match:
            # Its round has just been postponed, or its tournament cancelled.
            continue
        if not _cannot_wait(transaction, state, match, now_ms):
            # During maintenance, this pauses it.
            due_ms = max(now_ms + RETURN_MS, match.round_ms or 0)
            changes.put_match(transaction, moment, match.due_at(due_ms))
        elif is_season(store.get(transaction, match.tournament_id).terms):
            round_robin.postpone(transaction, moment, match)
        else:
            lifecycle.cancel(transaction, moment, match.tournament_id, CancelReason.MAINTENANCE)


def _cannot_wait(transaction: Transaction, state: Maintenance, match: Match, now_ms: int) -> bool:
    if match.is_fixture and is_season(terms := store.get(transaction, match.tournament_id).terms):
        return is_too_late(terms, match, now_ms + RETURN_MS)
    return state.is_too_long(now_ms)
