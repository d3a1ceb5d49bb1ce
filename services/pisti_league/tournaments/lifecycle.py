"""Creating a tournament, and its two ends: cancelled, or finished with prizes."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Final

from pisti_contracts.league_pb2 import PrizeAwarded
from pisti_contracts.tournaments_pb2 import TournamentTerms
from pisti_league.invitees import store as invitees
from pisti_league.invitees import telling
from pisti_league.invitees.rules import Door
from pisti_league.journal import projections
from pisti_league.journal import store as journal
from pisti_league.moment import Moment
from pisti_league.schema import tournaments
from pisti_league.tournaments import changes, store
from pisti_league.tournaments.changes import News, Part
from pisti_league.tournaments.rules.entrant import DROPPED, Dropped, Entrant, Status
from pisti_league.tournaments.rules.terms import (
    Format,
    check_timely,
    completed,
    due_ms,
    is_repeat,
    prize_for,
)
from pisti_league.tournaments.store import Stage, Tournament
from pisti_platform.refusals import Conflict, invalid_field
from pisti_platform.storage.database import Transaction

_MAX_KEY: Final = 200
_GONE_ALREADY: Final = (*DROPPED, Status.NO_SHOW, Status.UNPAIRED)


class CancelReason(StrEnum):
    OPERATOR = "operator"
    TOO_FEW_ENTRANTS = "too_few_entrants"
    MISSED_START = "missed_start"
    UNSCHEDULED = "unscheduled"
    MAINTENANCE = "maintenance"
    HOST = "host"
    HOST_GONE = "host_gone"


def with_key(transaction: Transaction, key: str) -> Tournament | None:
    return next(iter(store.where(transaction, tournaments.c.key == key)), None)


def create(
    transaction: Transaction,
    now_ms: int,
    tournament_id: str,
    key: str,
    asked: TournamentTerms,
    host_id: str | None = None,
) -> Tournament:
    if not (0 < len(key) <= _MAX_KEY and key.isprintable()):
        raise invalid_field("key", f"must be 1 to {_MAX_KEY} printable characters")
    terms = completed(asked)
    journal.lock_service(transaction)
    if earlier := with_key(transaction, key):
        if not is_repeat(terms, earlier.terms, now_ms):
            raise Conflict("key_reused", "That key was used for another tournament.", field="key")
        return earlier
    check_timely(terms, now_ms)
    created = Tournament(tournament_id, key, terms, terms.starts_at_ms, Stage.OPEN, due_ms(terms))
    changes.put_status(transaction, now_ms, created)
    if terms.invited_only:
        invitees.put_door(transaction, Door(tournament_id, host_id, now_ms))
    return created


def cancel(
    transaction: Transaction, moment: Moment, tournament_id: str, reason: CancelReason, by: str = ""
) -> None:
    """`by` is the host, if it is their doing. They are sent no notice."""
    journal.lock_service(transaction)
    tournament = store.get(transaction, tournament_id)
    if tournament.stage == Stage.FINISHED:
        raise Conflict("tournament_over", "The tournament has finished, and its prizes are paid.")
    if tournament.stage == Stage.CANCELLED:
        return
    cancelled = tournament._replace(stage=Stage.CANCELLED, cancel_reason=reason)
    _end(transaction, moment.now_ms, cancelled)
    for match in store.matches_of(transaction, tournament_id):
        if match.seat_at_ms:
            changes.put_match(transaction, moment, match._replace(seat_at_ms=None))
    entered = store.entrants_of(transaction, tournament_id)
    told = [one for one in entered if one.status not in _GONE_ALREADY and one.account_id != by]
    changes.tell(transaction, moment.now_ms, told, News.CANCELLED)


def reopen(
    transaction: Transaction, now_ms: int, withdrawn: Tournament, asked: TournamentTerms
) -> None:
    """For one that was withdrawn with no entrants, and is on the schedule again."""
    terms, its_id = completed(asked), withdrawn.tournament_id
    again = Tournament(its_id, withdrawn.key, terms, terms.starts_at_ms, Stage.OPEN, due_ms(terms))
    changes.put_status(transaction, now_ms, again)


def without_barred(
    transaction: Transaction, now_ms: int, entrants: Sequence[Entrant], at_ms: int
) -> list[Entrant]:
    """Disqualifies those who are banned or deleted, and gives those who are still in."""
    still_in = [one for one in entrants if one.status not in DROPPED]
    barred = projections.barred_among(transaction, [one.account_id for one in still_in], at_ms)
    for one in still_in:
        if one.account_id in barred:
            disqualify(transaction, now_ms, one)
    return [one for one in still_in if one.account_id not in barred]


def disqualify(transaction: Transaction, now_ms: int, entrant: Entrant) -> None:
    is_deleted = projections.deleted_among(transaction, [entrant.account_id])
    news = None if is_deleted or entrant.status == Status.OUT else News.OUT
    changes.put_entrants(transaction, now_ms, [entrant._replace(status=Dropped.DISQUALIFIED)], news)
    changes.show(transaction, entrant.tournament_id, Part.PLACES)


def finish(
    transaction: Transaction,
    now_ms: int,
    tournament: Tournament,
    entrants: Sequence[Entrant],
    places: Mapping[str, int],
) -> None:
    """`places` is by account."""
    placed = []
    for entrant in entrants:
        if place := places.get(entrant.account_id):
            prize = prize_earned(tournament.terms, entrant, place)
            placed.append(entrant._replace(status=Status.FINISHED, place=place, prize=prize))
    changes.put_entrants(transaction, now_ms, placed, News.FINISHED)
    unplaced = [one for one in entrants if one.account_id not in places]
    changes.tell(transaction, now_ms, unplaced, News.FINISHED)
    for entrant in placed:
        if entrant.prize:
            transaction.emit(entrant.account_id, award(entrant))
    _end(transaction, now_ms, tournament._replace(stage=Stage.FINISHED))


def prize_earned(terms: TournamentTerms, entrant: Entrant, place: int) -> int:
    return 0 if terms.format == Format.POINTS and not entrant.points else prize_for(terms, place)


def award(entrant: Entrant) -> PrizeAwarded:
    return PrizeAwarded(
        key=f"tournament/{entrant.tournament_id}/{entrant.account_id}",
        account_id=entrant.account_id,
        amount=entrant.prize,
        reason="tournament",
        reference=entrant.tournament_id,
    )


def _end(transaction: Transaction, now_ms: int, ended: Tournament) -> None:
    last_position = journal.last_position(transaction)
    changes.put_status(
        transaction, now_ms, ended._replace(due_ms=None, last_position=last_position)
    )
    telling.ended(transaction, now_ms, ended)
