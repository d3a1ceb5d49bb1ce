"""Keeps the announced tournaments in step with the operator's schedule."""

from collections.abc import Iterable, Sequence
from random import Random

from sqlalchemy import select

from pisti_contracts.tournaments_pb2 import TournamentTerms
from pisti_league.journal import store as journal
from pisti_league.moment import Moment
from pisti_league.schema import entrants, tournaments
from pisti_league.tournaments import lifecycle, store
from pisti_league.tournaments.lifecycle import CancelReason
from pisti_league.tournaments.rules.schedule import Fixture, key_of, next_terms
from pisti_league.tournaments.store import Stage, Tournament
from pisti_platform.ids import made_at_ms, new_id
from pisti_platform.storage.database import Transaction


def create_missing(
    transaction: Transaction, now_ms: int, coming: Iterable[TournamentTerms]
) -> None:
    journal.lock_service(transaction)
    for terms in coming:
        key = key_of(terms)
        if not (earlier := lifecycle.with_key(transaction, key)):
            lifecycle.create(transaction, now_ms, _id_of(key, now_ms), key, terms)
        elif earlier.cancel_reason == CancelReason.UNSCHEDULED:
            lifecycle.reopen(transaction, now_ms, earlier, terms)


def unscheduled(transaction: Transaction, moment: Moment) -> list[Tournament]:
    """Those of an earlier schedule. One that somebody has entered was promised, and is held."""
    is_entered = select(entrants).where(entrants.c.tournament_id == tournaments.c.tournament_id)
    unwanted = store.where(
        transaction,
        (tournaments.c.stage == Stage.OPEN)
        & (tournaments.c.starts_at_ms > moment.now_ms)
        & ~is_entered.exists(),
    )
    return [
        one
        for one in unwanted
        if _is_as_announced(one) and not _is_on(moment.settings.tournament_schedule, one)
    ]


def withdraw_unscheduled(transaction: Transaction, moment: Moment) -> None:
    journal.lock_service(transaction)
    for one in unscheduled(transaction, moment):
        lifecycle.cancel(transaction, moment, one.tournament_id, CancelReason.UNSCHEDULED)


def _id_of(key: str, now_ms: int) -> str:
    return new_id(now_ms, Random(key))


def _is_as_announced(tournament: Tournament) -> bool:
    """Staff may choose any key, but never the id."""
    key, its_id = tournament.key, tournament.tournament_id
    return key == key_of(tournament.terms) and its_id == _id_of(key, made_at_ms(its_id))


def _is_on(schedule: Sequence[Fixture], tournament: Tournament) -> bool:
    just_before_ms = tournament.starts_at_ms - 1
    return any(key_of(next_terms(one, just_before_ms, ())) == tournament.key for one in schedule)
