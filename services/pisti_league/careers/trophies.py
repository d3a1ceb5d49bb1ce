"""A player's first three places, in tournaments that have finished and weeks that have closed."""

from collections.abc import Iterator

from sqlalchemy import select

from pisti_contracts.careers_pb2 import Trophy
from pisti_league.careers.rules import TROPHY_PLACES
from pisti_league.invitees import store as invitees
from pisti_league.schema import entrants, tournaments, week_places
from pisti_league.tournaments import store as tournament_store
from pisti_league.tournaments.rules.entrant import Status
from pisti_league.tournaments.rules.terms import Format
from pisti_league.weekly import rules as weekly_rules
from pisti_league.weekly import store as weekly_store
from pisti_platform.refusals import NotFound
from pisti_platform.storage.database import Transaction


def of(transaction: Transaction, account_id: str, viewer_id: str) -> list[Trophy]:
    """Newest first. One from a tournament for invited players shows only to those players."""
    won = [
        one
        for one in _from_tournaments(transaction, account_id)
        if viewer_id == account_id or _is_seen(transaction, one.tournament_id, viewer_id)
    ]
    won += _from_weeks(transaction, account_id)
    return sorted(won, key=lambda one: (one.at_ms, one.tournament_id), reverse=True)


def _is_seen(transaction: Transaction, tournament_id: str, viewer_id: str) -> bool:
    try:
        invitees.seen_by(transaction, tournament_id, viewer_id)
    except NotFound:
        return False
    return True


def _from_tournaments(transaction: Transaction, account_id: str) -> Iterator[Trophy]:
    is_placed = (
        entrants.c.account_id == account_id,
        entrants.c.status == Status.FINISHED,
        entrants.c.place <= TROPHY_PLACES,
    )
    placed = {
        one.tournament_id: one for one in tournament_store.entrants_where(transaction, *is_placed)
    }
    is_one = tournaments.c.tournament_id.in_(select(entrants.c.tournament_id).where(*is_placed))
    for tournament in tournament_store.where(transaction, is_one):
        terms, entrant = tournament.terms, placed.get(tournament.tournament_id)
        if entrant and (entrant.points or terms.format != Format.POINTS):
            yield Trophy(
                kind="tournament",
                place=entrant.place or 0,
                at_ms=tournament.decided_ms or terms.ends_at_ms or terms.starts_at_ms,
                tournament_id=tournament.tournament_id,
                name=terms.name or None,
                format=terms.format,
                players=terms.players,
            )


def _from_weeks(transaction: Transaction, account_id: str) -> Iterator[Trophy]:
    own = week_places.c
    for place in weekly_store.where(
        transaction, own.account_id == account_id, own.rank <= TROPHY_PLACES, own.points > 0
    ):
        yield Trophy(
            kind="week",
            place=place.rank or 0,
            at_ms=weekly_rules.end_ms(place.week),
            week=place.week,
            tier=weekly_rules.TIERS[place.tier],
        )
