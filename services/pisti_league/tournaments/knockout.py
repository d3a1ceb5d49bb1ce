"""Running a knock-out: the draw, and moving winners on until the final is decided."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

from pisti_league.journal import store as journal
from pisti_league.moment import Moment
from pisti_league.schema import entrants
from pisti_league.standings.rules.results import Ending, results_of
from pisti_league.tournaments import changes, drawing, lifecycle, store
from pisti_league.tournaments.changes import News
from pisti_league.tournaments.rules import bracket
from pisti_league.tournaments.rules.bracket import DecidedBy, Match
from pisti_league.tournaments.rules.entrant import Entrant, Status
from pisti_league.tournaments.store import Tournament
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Transaction

_IS_PLAYING: Final = entrants.c.status == Status.PLAYING
# From those who came and from the matches, the places by account.
Placing = Callable[[Sequence[Entrant], Sequence[Match]], dict[str, int]]


def draw(transaction: Transaction, moment: Moment, tournament: Tournament) -> None:
    if not (sides := drawing.seed_sides(transaction, moment, tournament)):
        return
    matches = bracket.empty_matches(tournament.tournament_id, sides)
    store.put_matches(transaction, *matches)
    for match in matches:
        if match.round == 1:
            _call(transaction, moment, match, moment.now_ms)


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


def finish(
    transaction: Transaction, moment: Moment, tournament: Tournament, placing: Placing
) -> None:
    """A round robin ends in the same way, with its own `placing`."""
    tournament_id = tournament.tournament_id
    drawn = store.entrants_of(transaction, tournament_id, entrants.c.seed.is_not(None))
    still_in = lifecycle.without_barred(
        transaction, moment.now_ms, drawn, tournament.decided_ms or moment.now_ms
    )
    store.put_entrants(transaction, [one._replace(status=Status.OUT) for one in still_in])
    matches = store.matches_of(transaction, tournament_id)
    placed = placing(who_came(transaction, still_in, matches), matches)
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
        finish(transaction, moment, tournament, places)
