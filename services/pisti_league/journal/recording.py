"""Entering facts in the journal as they happen, and publishing what follows from them."""

from collections.abc import Sequence
from typing import Final

from pisti_contracts.league_journal_pb2 import JournalEntry, WeekBegan
from pisti_contracts.league_pb2 import MatchCounted, WeekPlaced
from pisti_contracts.table_pb2 import TableSpec
from pisti_league.journal import projections, store
from pisti_league.moment import Moment
from pisti_league.schema import week_places
from pisti_league.weekly import rules as weekly_rules
from pisti_league.weekly import store as weekly_store
from pisti_league.weekly.rules import TIERS, Move
from pisti_platform.storage.database import Transaction

_MOVEMENTS: Final = {Move.UP: "promoted", Move.STAY: "stayed", Move.DOWN: "relegated"}


def record(transaction: Transaction, moment: Moment, entry: JournalEntry) -> bool:
    """False if the fact was known already."""
    return bool(record_all(transaction, moment, [entry]))


def record_all(
    transaction: Transaction, moment: Moment, entries: Sequence[JournalEntry]
) -> list[tuple[int, JournalEntry]]:
    """Gives those whose fact was new, with their positions."""
    store.lock_service(transaction)
    entered = store.append(transaction, moment.now_ms, entries)
    for news in projections.apply_all(transaction, entered):
        transaction.emit(news.account_id, news)
    for _, entry in entered:
        if entry.HasField("table_closed"):
            _publish_counted(transaction, entry.table_closed.spec)
        elif entry.HasField("match_voided"):
            _publish_counted(transaction, entry.match_voided.spec)
    return entered


def week_due(transaction: Transaction, moment: Moment) -> str | None:
    """The week that should begin now, if any."""
    current = weekly_store.open_week(transaction)
    if current is None:
        return weekly_rules.week_of(moment.now_ms)
    is_over = store.has_caught_up(transaction, moment, weekly_rules.end_ms(current.week))
    return weekly_rules.week_after(current.week) if is_over else None


def turn_week(transaction: Transaction, moment: Moment) -> None:
    store.lock_service(transaction)
    if week := week_due(transaction, moment):
        settings = moment.settings
        terms = WeekBegan(
            week=week,
            group_size=settings.league_group_size,
            movers=min(settings.league_movers, settings.league_group_size // 2),
            prizes=settings.league_prizes,
            heeds_bans=True,
        )
        ending = weekly_store.open_week(transaction)
        if record(transaction, moment, JournalEntry(week_began=terms)) and ending:
            _publish_places(transaction, moment.now_ms, ending.week)


def _publish_counted(transaction: Transaction, spec: TableSpec) -> None:
    for seat in spec.seats:
        if account_id := seat.account_id:
            transaction.emit(
                account_id, MatchCounted(account_id=account_id, table_id=spec.table_id)
            )


def _publish_places(transaction: Transaction, now_ms: int, week: str) -> None:
    is_placed = week_places.c.week == week, week_places.c.rank.is_not(None)
    for place in weekly_store.where(transaction, *is_placed):
        move = Move(place.move or Move.STAY)
        placed = WeekPlaced(
            account_id=place.account_id,
            at_ms=now_ms,
            place=place.rank or 0,
            tier=TIERS[place.tier + move.step],
            movement=_MOVEMENTS[move],
        )
        transaction.emit(place.account_id, placed)
