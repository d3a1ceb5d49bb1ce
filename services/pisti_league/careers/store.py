"""Reads a player's career from the history, the weeks and the tournaments."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import Final

from sqlalchemy import func, select

from pisti_contracts import careers_pb2 as pb
from pisti_contracts.league_journal_pb2 import JournalEntry
from pisti_contracts.table_pb2 import TableClosed
from pisti_league.careers import rules, trophies
from pisti_league.schema import history, journal
from pisti_league.standings import views
from pisti_platform.calendar import HOUR_MS, day_of
from pisti_platform.storage.database import Transaction

# When SP moved, and by how much. A void moves them on the day of the void.
_MOVES: Final = (
    (history.c.ended_at_ms, history.c.sp_change),
    (history.c.voided_at_ms, -history.c.sp_undone),
)


def career(transaction: Transaction, account_id: str, viewer_id: str) -> pb.PlayerProfile:
    standing = views.standing(transaction, account_id)
    won = trophies.of(transaction, account_id, viewer_id)
    places = Counter(trophy.place for trophy in won)
    between = None
    if viewer_id != account_id:
        shared = _shared_matches(transaction, viewer_id, account_id)
        between = rules.head_to_head(shared, viewer_id, account_id)
    return pb.PlayerProfile(
        sp=standing.sp,
        rank=standing.rank or None,
        tier=standing.tier,
        matches_played=standing.statistics.played,
        matches_won=standing.statistics.won,
        hands_won=standing.statistics.hands_won,
        pistis=standing.statistics.pistis,
        sp_history=rules.sp_history(_sp_changes(transaction, account_id)),
        medals=[places[place + 1] for place in range(rules.TROPHY_PLACES)],
        trophies=won[: rules.SHOWN_TROPHIES],
        head_to_head=between,
    )


def _sp_changes(transaction: Transaction, account_id: str) -> Counter[date]:
    """SQL sums by the hour, since the two databases know time zones differently."""
    is_rated = (history.c.account_id == account_id) & history.c.week.is_not(None)
    by_day: Counter[date] = Counter()
    for at_ms, change in _MOVES:
        moves = (
            select((at_ms // HOUR_MS).label("hour"), change.label("change"))
            .where(is_rated, at_ms.is_not(None))
            .subquery()
        )
        hourly = select(moves.c.hour, func.sum(moves.c.change)).group_by(moves.c.hour)
        for hour, total in transaction.execute(hourly):
            by_day[day_of(hour * HOUR_MS)] += int(total)
    return by_day


def _shared_matches(transaction: Transaction, my_id: str, their_id: str) -> Iterator[TableClosed]:
    """Newest first, without those that support voided."""
    mine, theirs = history.alias("mine"), history.alias("theirs")
    is_same = (theirs.c.ended_at_ms == mine.c.ended_at_ms) & (theirs.c.position == mine.c.position)
    shared = (
        select(journal.c.entry)
        .select_from(mine)
        .join(theirs, is_same & (theirs.c.account_id == their_id))
        .join(journal, journal.c.position == mine.c.position)
        .where(mine.c.account_id == my_id, mine.c.voided_at_ms.is_(None))
        .order_by(mine.c.ended_at_ms.desc(), mine.c.position.desc())
    )
    for entry in transaction.execute(shared).scalars().all():
        yield JournalEntry.FromString(entry).table_closed
