"""What one table did to its players' standings, for staff."""

from pisti_contracts import league_pb2 as pb
from pisti_league.journal import store as journal
from pisti_league.standings import history, history_lines
from pisti_league.standings.rules.results import results_of
from pisti_league.tournaments import points
from pisti_league.weekly import rules as weekly_rules
from pisti_platform.storage.database import Transaction


def of_table(transaction: Transaction, table_id: str) -> pb.GetTableEffectsResponse:
    _, closed = history.counted(transaction, table_id)
    void = journal.find(transaction, journal.void_key(table_id))
    void_position = void[0] if void else None
    effects = pb.GetTableEffectsResponse(voided_at_ms=void[1].match_voided.at_ms if void else None)
    counted = history_lines.of_table(transaction, closed)
    for result in results_of(closed):
        if line := counted.get(result.account_id):
            effects.seats.add(
                account_id=result.account_id,
                seat=result.seat,
                result=result.ending,
                hands_won=result.hands_won,
                pistis=result.pistis,
                sp_change=line.sp_change,
                sp_after=line.sp_after,
                sp_undone=line.sp_undone,
                rating_change=line.mu_change,
                week=line.week,
                week_undone=_left_the_week(transaction, line.week, void_position),
                tournaments=points.effects(
                    transaction, closed, result, line.position, void_position
                ),
            )
    return effects


def _left_the_week(transaction: Transaction, week: str | None, void_position: int | None) -> bool:
    if not (week and void_position):
        return False
    closed_at = journal.position_of(transaction, journal.week_key(weekly_rules.week_after(week)))
    return closed_at is None or void_position < closed_at
