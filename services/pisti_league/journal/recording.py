"""Entering facts in the journal as they happen, and publishing what follows from them."""

from pisti_contracts.league_journal_pb2 import JournalEntry, WeekBegan
from pisti_league.journal import projections, store
from pisti_league.moment import Moment
from pisti_league.weekly import rules as weekly_rules
from pisti_league.weekly import store as weekly_store
from pisti_platform.storage.database import Transaction


def record(transaction: Transaction, moment: Moment, entry: JournalEntry) -> bool:
    """False if the fact was known already."""
    store.lock_service(transaction)
    position = store.append(transaction, moment.now_ms, entry)
    if position is None:
        return False
    for news in projections.apply(transaction, position, entry):
        transaction.emit(news.account_id, news)
    return True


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
        record(transaction, moment, JournalEntry(week_began=terms))
