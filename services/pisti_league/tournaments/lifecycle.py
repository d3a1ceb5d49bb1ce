"""Creating a tournament, and its two ends: cancelled, or finished with prizes."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Final

from pisti_contracts.league_pb2 import PrizeAwarded
from pisti_contracts.tournaments_pb2 import TournamentTerms
from pisti_league.journal import projections
from pisti_league.journal import store as journal
from pisti_league.schema import bracket_matches, tournaments
from pisti_league.tournaments import store
from pisti_league.tournaments.rules.entrant import DROPPED, Dropped, Entrant, Status
from pisti_league.tournaments.rules.terms import Format, check_timely, completed, due_ms, prize_for
from pisti_league.tournaments.store import Stage, Tournament
from pisti_platform.refusals import Conflict, invalid_field
from pisti_platform.storage.database import Transaction

_MAX_KEY: Final = 200


class CancelReason(StrEnum):
    OPERATOR = "operator"
    TOO_FEW_ENTRANTS = "too_few_entrants"
    MISSED_START = "missed_start"


def with_key(transaction: Transaction, key: str) -> Tournament | None:
    return next(iter(store.where(transaction, tournaments.c.key == key)), None)


def create(
    transaction: Transaction, now_ms: int, tournament_id: str, key: str, asked: TournamentTerms
) -> Tournament:
    if not (0 < len(key) <= _MAX_KEY and key.isprintable()):
        raise invalid_field("key", f"must be 1 to {_MAX_KEY} printable characters")
    terms = completed(asked)
    journal.lock_service(transaction)
    if earlier := with_key(transaction, key):
        if earlier.terms != terms:
            raise Conflict("key_reused", "That key was used for another tournament.", field="key")
        return earlier
    check_timely(terms, now_ms)
    created = Tournament(tournament_id, key, terms, terms.starts_at_ms, Stage.OPEN, due_ms(terms))
    store.put(transaction, created)
    return created


def cancel(transaction: Transaction, tournament_id: str, reason: CancelReason) -> None:
    journal.lock_service(transaction)
    tournament = store.get(transaction, tournament_id)
    if tournament.stage == Stage.FINISHED:
        raise Conflict("tournament_over", "The tournament has finished, and its prizes are paid.")
    if tournament.stage != Stage.CANCELLED:
        _end(transaction, tournament._replace(stage=Stage.CANCELLED, cancel_reason=reason))
        its_matches = bracket_matches.c.tournament_id == tournament_id
        transaction.execute(bracket_matches.update().where(its_matches).values(seat_at_ms=None))


def without_barred(
    transaction: Transaction, entrants: Sequence[Entrant], at_ms: int
) -> list[Entrant]:
    """Disqualifies those who are banned or deleted, and gives those who are still in."""
    still_in = [one for one in entrants if one.status not in DROPPED]
    barred = projections.barred_among(transaction, [one.account_id for one in still_in], at_ms)
    store.put_entrants(
        transaction,
        (one._replace(status=Dropped.DISQUALIFIED) for one in still_in if one.account_id in barred),
    )
    return [one for one in still_in if one.account_id not in barred]


def finish(
    transaction: Transaction,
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
    store.put_entrants(transaction, placed)
    for entrant in placed:
        if entrant.prize:
            transaction.emit(entrant.account_id, award(entrant))
    _end(transaction, tournament._replace(stage=Stage.FINISHED))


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


def _end(transaction: Transaction, ended: Tournament) -> None:
    last_position = journal.last_position(transaction)
    store.put(transaction, ended._replace(due_ms=None, last_position=last_position))
