"""SP by day, what earns a trophy, and the score between two players."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from itertools import accumulate
from typing import Final

from pisti_contracts.careers_pb2 import HeadToHead, SpDay
from pisti_contracts.table_pb2 import TableClosed
from pisti_league.standings.rules.results import Ending, Result, results_of
from pisti_matchlog.forfeits import wins_by_forfeit
from pisti_rules.hand import side_of

CHARTED_DAYS: Final = 365
TROPHY_PLACES: Final = 3
SHOWN_TROPHIES: Final = 24
LATEST_RESULTS: Final = 5


def sp_history(changes: Mapping[date, int]) -> list[SpDay]:
    """By day and not by match, so that it tells nobody when the player was at a table."""
    if not changes:
        return []
    days = sorted(changes)
    # A result that was counted late can take a day's sum below zero, where SP never was.
    totals = [max(total, 0) for total in accumulate((changes[day] for day in days), initial=0)]
    charted = days[-CHARTED_DAYS:]
    points = zip(
        [charted[0] - timedelta(days=1), *charted], totals[-len(charted) - 1 :], strict=True
    )
    return [SpDay(day=day.isoformat(), sp=sp) for day, sp in points]


def head_to_head(newest_first: Iterable[TableClosed], my_id: str, their_id: str) -> HeadToHead:
    score = HeadToHead()
    for closed in newest_first:
        if closed.outcome.void_reason:
            continue
        results = {result.account_id: result for result in results_of(closed)}
        mine, theirs = results[my_id], results[their_id]
        i_won, they_won = _has_won(closed, mine), _has_won(closed, theirs)
        if side_of(mine.seat) == side_of(theirs.seat):
            score.played_together += 1
            score.won_together += i_won and they_won
            continue
        score.played += 1
        score.my_wins += i_won
        score.their_wins += they_won
        if len(score.latest) < LATEST_RESULTS:
            score.latest.append(Ending.WON if i_won else Ending.LOST)
    return score


def _has_won(closed: TableClosed, result: Result) -> bool:
    return result.ending is Ending.WON or wins_by_forfeit(closed.spec, closed.outcome, result.seat)
