"""A player's past matches."""

from sqlalchemy import select, tuple_

from pisti_contracts import league_pb2 as pb
from pisti_contracts.league_journal_pb2 import JournalEntry
from pisti_contracts.table_pb2 import TableClosed, TableSpec
from pisti_league import schema
from pisti_league.journal import store as journal
from pisti_league.schema import history
from pisti_league.settings import PAGING
from pisti_league.standings.rules.results import Ending, is_public, mode_of, results_of
from pisti_league.tournaments import past_matches
from pisti_matchlog.forfeits import wins_by_forfeit
from pisti_platform.ids import is_id
from pisti_platform.refusals import NotFound
from pisti_platform.storage.database import AnyRow, Transaction

_ORDER = (history.c.ended_at_ms, history.c.position)
_LINES = select(history, schema.journal.c.entry).join(
    schema.journal, schema.journal.c.position == history.c.position
)


def page(transaction: Transaction, account_id: str, wanted: pb.Paging) -> pb.ListMatchesResponse:
    own = _LINES.where(history.c.account_id == account_id)
    lines, next_cursor = PAGING.read_page(transaction, own, _ORDER, wanted)
    listed = pb.ListMatchesResponse(history=pb.MatchHistory(next=next_cursor))
    for line in lines:
        one = _match(transaction, line)
        listed.history.matches.append(one.match)
        listed.account_ids.extend(one.account_ids)
    return listed


def match(transaction: Transaction, account_id: str, table_id: str) -> pb.GetMatchResponse:
    position, closed = counted(transaction, table_id)
    is_at_place = tuple_(*_ORDER) == (closed.outcome.ended_at_ms, position)
    own = _LINES.where(history.c.account_id == account_id, is_at_place)
    if (line := transaction.execute(own).first()) is None:
        raise _not_found()
    return _match(transaction, line)


def counted(transaction: Transaction, table_id: str) -> tuple[int, TableClosed]:
    """A table's result, and its position in the journal."""
    entered = is_id(table_id) and journal.find(transaction, journal.match_key(table_id))
    if not entered:
        raise _not_found()
    return entered[0], entered[1].table_closed


def _not_found() -> NotFound:
    return NotFound("match_not_found", "No such result has been counted yet.")


def _match(transaction: Transaction, line: AnyRow) -> pb.GetMatchResponse:
    closed = JournalEntry.FromString(line.entry).table_closed
    shown = _shown(closed, line.account_id)
    shown.sp_after = line.sp_after
    if line.voided_at_ms is not None:
        shown.result, shown.hands_won, shown.pistis = Ending.VOID, 0, 0
        shown.voided_at_ms, shown.sp_after = line.voided_at_ms, line.sp_after - line.sp_change
    elif line.week:
        shown.rated, shown.sp_change, shown.week = True, line.sp_change, line.week
    elif wins_by_forfeit(closed.spec, closed.outcome, shown.seat):
        shown.result, shown.by_forfeit = Ending.WON, True
    if shown.tournament_id and (
        knockout := past_matches.bracket_result(transaction, line.table_id, shown.seat)
    ):
        shown.knockout = knockout
    elif shown.tournament_id:
        points = past_matches.fixture_points(transaction, line.table_id, shown.seat)
        if points is not None:
            shown.round_robin_points = points
    return pb.GetMatchResponse(match=shown, account_ids=_named(closed.spec, line.account_id))


def _shown(closed: TableClosed, account_id: str) -> pb.PastMatch:
    spec, outcome = closed.spec, closed.outcome
    own = next(result for result in results_of(closed) if result.account_id == account_id)
    return pb.PastMatch(
        table_id=spec.table_id,
        mode=mode_of(spec),
        rules=spec.rules,
        lounge=spec.lounge or None,
        stake=spec.stake,
        repeat_opponent=spec.repeat_opponent,
        tournament_id=spec.tournament_id or None,
        ended_at_ms=outcome.ended_at_ms,
        seat=own.seat,
        seats=[pb.PastSeat(left=seat.left) for seat in outcome.seats],
        totals=outcome.totals,
        result=own.ending,
        hands_won=own.hands_won,
        pistis=own.pistis,
    )


def _named(spec: TableSpec, account_id: str) -> list[str]:
    """At a public table, a seat with no name would be a bot's."""
    seated = [seat.account_id for seat in spec.seats]
    return [one if one == account_id or not is_public(spec) else "" for one in seated]
