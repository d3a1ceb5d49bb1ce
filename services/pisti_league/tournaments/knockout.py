"""Running a knock-out: the draw, and moving winners on until the final is decided."""

from collections.abc import Sequence
from typing import Final

from pisti_contracts.table_pb2 import TableClosed
from pisti_league.journal import projections
from pisti_league.moment import Moment
from pisti_league.schema import bracket_matches, entrants
from pisti_league.tournaments import lifecycle, store
from pisti_league.tournaments.lifecycle import CancelReason
from pisti_league.tournaments.rules import bracket
from pisti_league.tournaments.rules.bracket import DecidedBy, Match, Team
from pisti_league.tournaments.rules.entrant import Entrant, Status
from pisti_league.tournaments.rules.terms import has_pairs
from pisti_league.tournaments.store import Stage, Tournament
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Transaction

# Later than this, those who checked in will have gone.
_LATEST_DRAW_MS: Final = 900_000
_TABLES_TRIED: Final = 5


def draw(transaction: Transaction, moment: Moment, tournament: Tournament) -> None:
    tournament_id, terms = tournament.tournament_id, tournament.terms
    if moment.now_ms > terms.starts_at_ms + _LATEST_DRAW_MS:
        lifecycle.cancel(transaction, tournament_id, CancelReason.MISSED_START)
        return
    registered = store.entrants_of(transaction, tournament_id)
    present = [one for one in registered if one.status == Status.CHECKED_IN]
    account_ids = [one.account_id for one in present]
    ratings = projections.ratings_of(transaction, terms.players, account_ids)
    strength = {one: rating.mu for one, rating in zip(account_ids, ratings, strict=True)}
    teams = bracket.seeded_teams(present, strength, pairs=has_pairs(terms))
    if sum(map(len, teams)) < terms.min_entrants:
        lifecycle.cancel(transaction, tournament_id, CancelReason.TOO_FEW_ENTRANTS)
        return

    store.put(transaction, tournament._replace(stage=Stage.DRAWN, due_ms=None))
    store.put_entrants(transaction, _drawn(registered, teams))
    matches = bracket.empty_matches(tournament_id, len(teams))
    store.put_matches(transaction, *matches)
    for match in matches:
        if match.round == 1:
            _call(transaction, moment, match, moment.now_ms)


def count(transaction: Transaction, moment: Moment, closed: TableClosed) -> None:
    if not closed.spec.tournament_id:
        return
    is_at_table = bracket_matches.c.table_id == closed.spec.table_id
    for match in store.matches_where(transaction, is_at_table):
        if store.get(transaction, match.tournament_id).stage != Stage.DRAWN:
            continue
        if not bracket.is_nobodys_fault(closed.outcome):
            decide(transaction, moment, bracket.judged(match, closed.outcome))
        elif match.attempt < _TABLES_TRIED:
            again = match._replace(attempt=match.attempt + 1, table_id=None, busy_since_ms=None)
            _call(transaction, moment, again, _after_a_break(moment))
        else:
            by_seed = match._replace(winner=min(match.seeds), decided_by=DecidedBy.SEED)
            decide(transaction, moment, by_seed)


def decide(transaction: Transaction, moment: Moment, match: Match) -> None:
    """`match` has its winner, or nobody, and the reason."""
    tournament_id = match.tournament_id
    store.put_matches(transaction, match._replace(seat_at_ms=None))
    has_lost = entrants.c.seed.in_([seed for seed in match.seeds if seed != match.winner])
    losers = store.entrants_of(transaction, tournament_id, has_lost)
    store.put_entrants(transaction, [one._replace(status=Status.OUT) for one in losers])

    following = store.match_at(transaction, tournament_id, match.round + 1, match.slot // 2)
    if following is None:
        _finish(transaction, tournament_id)
        return
    if match.slot % 2:
        following = following._replace(second_seed=match.winner)
    else:
        following = following._replace(first_seed=match.winner)
    neighbour = store.match_at(transaction, tournament_id, match.round, match.slot ^ 1)
    if neighbour and neighbour.decided_by:
        _call(transaction, moment, following, _after_a_break(moment))
    else:
        store.put_matches(transaction, following)


def places(drawn: Sequence[Entrant], matches: Sequence[Match]) -> dict[str, int]:
    by_seed = bracket.places(matches)
    return {one.account_id: by_seed[one.seed] for one in drawn if one.seed in by_seed}


def _drawn(registered: Sequence[Entrant], teams: Sequence[Team]) -> list[Entrant]:
    drawn = {
        one.account_id: one._replace(
            status=Status.UNPAIRED if one.status == Status.CHECKED_IN else Status.NO_SHOW,
            partner_id=None,
        )
        for one in registered
    }
    for seed, team in enumerate(teams, 1):
        for one in team:
            partner_id = next((other.account_id for other in team if other != one), None)
            playing = one._replace(status=Status.PLAYING, seed=seed, partner_id=partner_id)
            drawn[one.account_id] = playing
    return list(drawn.values())


def _call(transaction: Transaction, moment: Moment, match: Match, seat_at_ms: int) -> None:
    """For a match whose sides are as known as they will ever be."""
    if match.first_seed and match.second_seed:
        store.put_matches(transaction, match._replace(seat_at_ms=seat_at_ms))
    else:
        nobody_absent = [False] * len(match.seeds)
        decide(transaction, moment, bracket.walkover(match, nobody_absent, DecidedBy.BYE))


def _after_a_break(moment: Moment) -> int:
    return moment.now_ms + to_ms(moment.settings.tournament_break_seconds)


def _finish(transaction: Transaction, tournament_id: str) -> None:
    drawn = store.entrants_of(transaction, tournament_id)
    placed = places(drawn, store.matches_of(transaction, tournament_id))
    lifecycle.finish(transaction, store.get(transaction, tournament_id), drawn, placed)
