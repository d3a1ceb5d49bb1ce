"""Running a round robin: its rounds one after another, and its places at the end.

All its matches are planned at the draw. Only those of the current round have a `seat_at_ms`, which
for a planned one is when its players are called.
"""

from collections.abc import Sequence

from pisti_league.journal import store as journal
from pisti_league.moment import Moment
from pisti_league.schema import bracket_matches, entrants
from pisti_league.tournaments import changes, drawing, knockout, store
from pisti_league.tournaments.changes import News, Part
from pisti_league.tournaments.rules import fixtures, ranking
from pisti_league.tournaments.rules.bracket import DecidedBy, Match
from pisti_league.tournaments.rules.entrant import Entrant, Status
from pisti_league.tournaments.rules.terms import is_season
from pisti_league.tournaments.store import Stage, Tournament
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Transaction


def draw(transaction: Transaction, moment: Moment, tournament: Tournament) -> None:
    tournament_id, terms = tournament.tournament_id, tournament.terms
    if sides := drawing.seed_sides(transaction, moment, tournament):
        matches = fixtures.planned(tournament_id, terms, sides)
        store.put_matches(transaction, *matches)
        # Those who have checked in are waiting. A season's players get a moment's warning.
        call_ms = _after_a_break(moment, moment.now_ms) if is_season(terms) else moment.now_ms
        first_round = [match for match in matches if match.round == 1]
        _open(transaction, moment, first_round, terms.starts_at_ms, call_ms)


def decide(transaction: Transaction, moment: Moment, match: Match, at_ms: int) -> None:
    """`match` has its winner, or nobody, and the reason. It ended at `at_ms`."""
    note_result(transaction, moment, match)
    go_on(transaction, moment, match.tournament_id, at_ms)


def note_result(transaction: Transaction, moment: Moment, match: Match) -> None:
    changes.put_match(transaction, moment, match._replace(seat_at_ms=None, is_planned=False))
    changes.show(transaction, match.tournament_id, Part.PLACES)
    for one in _playing(transaction, match.tournament_id, match.seeds):
        changes.tell(transaction, moment.now_ms, [one], _news_of(match, one))


def go_on(transaction: Transaction, moment: Moment, tournament_id: str, at_ms: int) -> None:
    """Opens the next round, or ends the tournament, if the current round was over at `at_ms`."""
    undecided = _undecided(transaction, tournament_id)
    if not undecided:
        tournament = store.get(transaction, tournament_id)._replace(decided_ms=moment.now_ms)
        store.put(transaction, tournament)
        if knockout.may_finish(transaction, moment, tournament):
            finish(transaction, moment, tournament)
        return
    current = [match for match in undecided if match.round == undecided[0].round]
    if all(match.is_planned and not match.seat_at_ms for match in current):
        starts_ms = max(current[0].round_ms or 0, _after_a_break(moment, at_ms))
        _open(transaction, moment, current, starts_ms, _after_a_break(moment, moment.now_ms))


def call(transaction: Transaction, moment: Moment, match: Match) -> None:
    """For a planned match whose night is near."""
    _call(transaction, moment, match, _after_a_break(moment, moment.now_ms))


def is_too_late(transaction: Transaction, match: Match, at_ms: int) -> bool:
    return match.is_fixture and fixtures.is_too_late(
        store.get(transaction, match.tournament_id).terms, match, at_ms
    )


def postpone(transaction: Transaction, moment: Moment, late: Match) -> None:
    """Moves what is left of a season's round to the next night, and the later rounds with it."""
    tournament_id = late.tournament_id
    terms = store.get(transaction, tournament_id).terms
    lost = fixtures.nights_lost(terms, late.round, moment.now_ms)
    starts_ms = fixtures.round_ms(terms, late.round, lost)
    for match in store.matches_of(transaction, tournament_id):
        if match.round > late.round:
            moved = match._replace(round_ms=fixtures.round_ms(terms, match.round, lost))
            store.put_matches(transaction, moved)
        elif match.round == late.round and match.is_unasked:
            changes.put_match(transaction, moment, _planned_for(match, starts_ms))
    playing = _playing(transaction, tournament_id)
    changes.tell(transaction, moment.now_ms, playing, News.ROUND_POSTPONED, starts_at_ms=starts_ms)


def take_back(transaction: Transaction, moment: Moment, table_id: str) -> None:
    """A match that support voids scores for nobody, unless the places are final."""
    for match in store.matches_where(transaction, bracket_matches.c.table_id == table_id):
        is_running = store.get(transaction, match.tournament_id).stage == Stage.DRAWN
        if match.is_fixture and is_running and match.decided_by not in (None, DecidedBy.VOID):
            note_result(transaction, moment, fixtures.voided(match))


def is_voided(transaction: Transaction, table_id: str, up_to: int | None = None) -> bool:
    position = journal.position_of(transaction, journal.void_key(table_id))
    return position is not None and position <= (up_to or position)


def finish(transaction: Transaction, moment: Moment, tournament: Tournament) -> None:
    knockout.finish(transaction, moment, tournament, places)


def places(came: Sequence[Entrant], matches: Sequence[Match]) -> dict[str, int]:
    """By account. A side with none of those who came has no place, and the next moves up."""
    table = ranking.table(matches, {one.seed for one in came if one.seed})
    by_seed = {score.seed: score.place for score in table}
    return {one.account_id: place for one in came if (place := by_seed.get(one.seed or 0))}


def _open(
    transaction: Transaction, moment: Moment, current: Sequence[Match], starts_ms: int, call_ms: int
) -> None:
    """`call_ms` is the earliest that its players can be wanted."""
    tournament_id, round_number, *_ = current[0]
    planned = [_planned_for(match, starts_ms) for match in current]
    store.put_matches(transaction, *planned)
    changes.show(transaction, tournament_id, Part.BRACKET)
    if is_too_late(transaction, planned[0], call_ms):
        postpone(transaction, moment, planned[0])
    elif starts_ms <= max(call_ms, moment.now_ms + fixtures.NOTICE_MS):
        for match in planned:
            _call(transaction, moment, match, call_ms)
    columns = bracket_matches.c
    whole_round = store.matches_where(
        transaction, columns.tournament_id == tournament_id, columns.round == round_number
    )
    paired = {seed for match in whole_round for seed in match.seeds}
    for one in _playing(transaction, tournament_id):
        changes.tell(transaction, moment.now_ms, [one], None if one.seed in paired else News.BYE)


def _call(transaction: Transaction, moment: Moment, match: Match, call_ms: int) -> None:
    if is_too_late(transaction, match, call_ms):
        postpone(transaction, moment, match)
    else:
        called = match._replace(is_planned=False).due_at(max(match.round_ms or 0, call_ms))
        changes.put_match(transaction, moment, called)


def _planned_for(match: Match, starts_ms: int) -> Match:
    return match._replace(
        is_planned=True,
        round_ms=starts_ms,
        seat_at_ms=starts_ms - fixtures.NOTICE_MS,
        busy_since_ms=None,
        busy_seats=0,
    )


def _news_of(match: Match, entrant: Entrant) -> News | None:
    """A match that was dealt has told its players itself."""
    if match.decided_by == DecidedBy.VOID:
        return News.MATCH_VOID
    if match.first_total is not None:
        return None
    if entrant.seed == match.winner:
        return News.MATCH_CONCEDED
    return News.MATCH_MISSED if match.decided_by == DecidedBy.NO_SHOW else None


def _undecided(transaction: Transaction, tournament_id: str) -> list[Match]:
    columns = bracket_matches.c
    return store.matches_where(
        transaction, columns.tournament_id == tournament_id, columns.decided_by.is_(None)
    )


def _playing(
    transaction: Transaction, tournament_id: str, seeds: Sequence[int] | None = None
) -> list[Entrant]:
    among = [] if seeds is None else [entrants.c.seed.in_(seeds)]
    return store.entrants_of(
        transaction, tournament_id, entrants.c.status == Status.PLAYING, *among
    )


def _after_a_break(moment: Moment, from_ms: int) -> int:
    return from_ms + to_ms(moment.settings.tournament_break_seconds)
