"""Running a knock-out: the draw, and moving winners on until the final is decided."""

from collections.abc import Iterator, Sequence
from typing import Final

from pisti_contracts.table_pb2 import TableClosed
from pisti_league.journal import projections
from pisti_league.journal import store as journal
from pisti_league.moment import Moment
from pisti_league.schema import bracket_matches, entrants
from pisti_league.standings.rules.results import Ending, results_of
from pisti_league.tournaments import changes, lifecycle, store
from pisti_league.tournaments.changes import News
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
_IS_PLAYING: Final = entrants.c.status == Status.PLAYING


def draw(transaction: Transaction, moment: Moment, tournament: Tournament) -> None:
    tournament_id, terms = tournament.tournament_id, tournament.terms
    if moment.now_ms > terms.starts_at_ms + _LATEST_DRAW_MS:
        lifecycle.cancel(transaction, moment, tournament_id, CancelReason.MISSED_START)
        return
    _withdraw_barred(transaction, moment, tournament_id)
    registered = store.entrants_of(transaction, tournament_id)
    present = [one for one in registered if one.status == Status.CHECKED_IN]
    account_ids = [one.account_id for one in present]
    ratings = projections.ratings_of(transaction, terms.players, account_ids)
    strength = {one: rating.mu for one, rating in zip(account_ids, ratings, strict=True)}
    teams = bracket.seeded_teams(present, strength, pairs=has_pairs(terms))
    if sum(map(len, teams)) < terms.min_entrants:
        lifecycle.cancel(transaction, moment, tournament_id, CancelReason.TOO_FEW_ENTRANTS)
        return

    now_ms = moment.now_ms
    changes.put_status(transaction, now_ms, tournament._replace(stage=Stage.DRAWN, due_ms=None))
    drawn = _drawn(registered, teams)
    store.put_entrants(transaction, drawn)
    for before, after in zip(registered, drawn, strict=True):
        for news, partner_id in _news_of_the_draw(before, after):
            changes.tell(transaction, now_ms, [after], news, partner_id)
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
        outcome = closed.outcome
        again = match._replace(table_id=None).due_at(_after_a_break(moment))
        again = again.with_bots(bracket.leavers(outcome))
        if not outcome.void_reason or any(again.bots_alone(len(outcome.seats))):
            decide(transaction, moment, bracket.judged(match, outcome))
        elif not bracket.is_nobodys_fault(outcome):
            # One partner left before the deal, and the other plays on with a bot.
            changes.put_match(transaction, moment, again)
        elif match.attempt < _TABLES_TRIED:
            changes.put_match(transaction, moment, again._replace(attempt=match.attempt + 1))
        else:
            by_seed = match._replace(winner=min(match.seeds), decided_by=DecidedBy.SEED)
            decide(transaction, moment, by_seed)


def decide(transaction: Transaction, moment: Moment, match: Match) -> None:
    """`match` has its winner, or nobody, and the reason."""
    tournament_id = match.tournament_id
    changes.put_match(transaction, moment, match._replace(seat_at_ms=None))
    following = store.match_at(transaction, tournament_id, match.round + 1, match.slot // 2)
    in_it = entrants.c.seed.in_(match.seeds)
    players = store.entrants_of(transaction, tournament_id, in_it, _IS_PLAYING)
    losers = [one._replace(status=Status.OUT) for one in players if one.seed != match.winner]
    changes.put_entrants(transaction, moment.now_ms, losers, _news_of_losing(match, following))
    if following and match.first_total is None:
        winners = [one for one in players if one.seed == match.winner]
        changes.tell(transaction, moment.now_ms, winners, News.WALKOVER)

    if following is None:
        _conclude(transaction, moment, match)
        return
    if match.slot % 2:
        following = following._replace(second_seed=match.winner)
    else:
        following = following._replace(first_seed=match.winner)
    neighbour = store.match_at(transaction, tournament_id, match.round, match.slot ^ 1)
    if neighbour and neighbour.decided_by:
        _call(transaction, moment, following, _after_a_break(moment))
    else:
        changes.put_match(transaction, moment, following)


def may_finish(transaction: Transaction, moment: Moment, tournament: Tournament) -> bool:
    """Its players wait for the prizes, so only a backlog, which may hold a ban, delays them."""
    decided_ms = tournament.decided_ms
    return decided_ms is not None and not journal.has_backlog(transaction, moment, decided_ms)


def finish(transaction: Transaction, moment: Moment, tournament: Tournament) -> None:
    tournament_id = tournament.tournament_id
    drawn = store.entrants_of(transaction, tournament_id, entrants.c.seed.is_not(None))
    still_in = lifecycle.without_barred(
        transaction, moment.now_ms, drawn, tournament.decided_ms or moment.now_ms
    )
    store.put_entrants(transaction, [one._replace(status=Status.OUT) for one in still_in])
    matches = store.matches_of(transaction, tournament_id)
    placed = places(who_came(transaction, still_in, matches), matches)
    lifecycle.finish(transaction, moment.now_ms, tournament, still_in, placed)


def who_came(
    transaction: Transaction, drawn: Sequence[Entrant], matches: Sequence[Match]
) -> list[Entrant]:
    """Those who stayed to the end of a match, or sat at a table that somebody else left."""
    stayed, excused = set(_stayers(transaction, matches)), bracket.excused(matches)
    return [one for one in drawn if one.account_id in stayed or one.seed in excused]


def places(drawn: Sequence[Entrant], matches: Sequence[Match]) -> dict[str, int]:
    by_seed = bracket.places(matches)
    return {one.account_id: by_seed[one.seed] for one in drawn if one.seed in by_seed}


def _stayers(transaction: Transaction, matches: Sequence[Match]) -> Iterator[str]:
    for match in matches:
        if match.table_id and (
            entered := journal.find(transaction, journal.match_key(match.table_id))
        ):
            closed = entered[1].table_closed
            yield from (closed.spec.seats[seat].account_id for seat in closed.present_seats)
            for result in results_of(closed):
                if result.ending in (Ending.WON, Ending.LOST):
                    yield result.account_id


def _withdraw_barred(transaction: Transaction, moment: Moment, tournament_id: str) -> None:
    registered = {one.account_id: one for one in store.entrants_of(transaction, tournament_id)}
    deleted = projections.deleted_among(transaction, list(registered))
    for account_id in projections.barred_among(transaction, list(registered), moment.now_ms):
        news = None if account_id in deleted else News.ENTRY_REMOVED
        changes.remove_entrant(transaction, moment.now_ms, registered[account_id], news)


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


def _news_of_the_draw(before: Entrant, after: Entrant) -> Iterator[tuple[News, str | None]]:
    """Each with the partner that it is about."""
    if after.status == Status.NO_SHOW:
        yield News.MISSED_CHECK_IN, None
        return
    if before.partner_id and before.partner_id != after.partner_id:
        yield News.PARTNER_ABSENT, before.partner_id
    if after.status == Status.UNPAIRED:
        yield News.UNPAIRED, None
    elif after.partner_id != before.partner_id:
        yield News.PARTNER_ASSIGNED, after.partner_id


def _news_of_losing(match: Match, following: Match | None) -> News | None:
    if match.decided_by == DecidedBy.NO_SHOW:
        return News.NO_SHOW
    # The final's losers hear of their place in a moment.
    return News.OUT if following else None


def _call(transaction: Transaction, moment: Moment, match: Match, seat_at_ms: int) -> None:
    """For a match whose sides are as known as they will ever be."""
    if match.first_seed and match.second_seed:
        changes.put_match(transaction, moment, match.due_at(seat_at_ms))
    else:
        nobody_absent = [False] * len(match.seeds)
        decide(transaction, moment, bracket.walkover(match, nobody_absent, DecidedBy.BYE))


def _after_a_break(moment: Moment) -> int:
    return moment.now_ms + to_ms(moment.settings.tournament_break_seconds)


def _conclude(transaction: Transaction, moment: Moment, last: Match) -> None:
    tournament = store.get(transaction, last.tournament_id)
    winners = store.entrants_of(transaction, last.tournament_id, _IS_PLAYING)
    matches = store.matches_of(transaction, last.tournament_id)
    if winners and not last.is_roll_call and not who_came(transaction, winners, matches):
        called = bracket.roll_call(last, tournament.terms.players)
        changes.put_match(transaction, moment, called.due_at(_after_a_break(moment)))
        return
    tournament = tournament._replace(decided_ms=moment.now_ms)
    store.put(transaction, tournament)
    if may_finish(transaction, moment, tournament):
        finish(transaction, moment, tournament)
