"""The counts in the database, and what is remembered of accounts to keep them up."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from datetime import date
from typing import Final

from google.protobuf.message import Message
from sqlalchemy import Table, bindparam, func, select, union

from pisti_contracts.figures_pb2 import FiguresReport
from pisti_contracts.matchmaking_pb2 import WhereaboutsChanged
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_integrity.figures.rules.day_range import Days
from pisti_integrity.figures.rules.measures import ALL_TIME, Count, Measure
from pisti_integrity.figures.rules.report import report
from pisti_integrity.figures.rules.tally import Mark, Tally, plays_in, visits_in
from pisti_integrity.schema import figure_plays, figure_visits, figure_waits, figures
from pisti_platform.bus.batch_consumer import only
from pisti_platform.calendar import monday_of
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among
from pisti_platform.topics import topics_of

CONSUMER: Final = "integrity.figures"

# The topics that the service's first consumer reads too.
_SHARED_TOPICS: Final = [topics_of(source)[0] for source in ("accounts", "table", "wallet")]
# Two consumers that are both up to date can be a batch apart.
_USUAL_LAG: Final = 2000
_COLUMNS: Final = figures.c
_VISITOR, _VISIT_DAY = figure_visits.c.account_id, figure_visits.c.day
_VISITS: Final = union(
    select(_VISITOR, func.min(_VISIT_DAY)).where(is_among(_VISITOR, "ids")).group_by(_VISITOR),
    select(_VISITOR, _VISIT_DAY).where(is_among(_VISITOR, "ids"), bindparam("day") <= _VISIT_DAY),
)
_PLAYS: Final = select(figure_plays).where(
    is_among(figure_plays.c.account_id, "ids"), figure_plays.c.day >= bindparam("day")
)
_WAITS: Final = select(figure_waits).where(is_among(figure_waits.c.account_id, "ids"))


def lock(transaction: Transaction) -> None:
    """Nearly every batch changes today's rows, so replicas take turns."""
    transaction.lock("figures")


def count(transaction: Transaction, events: Sequence[Message]) -> None:
    lock(transaction)
    visits = _visits_near(transaction, visits_in(events))
    plays = _plays_near(transaction, plays_in(events))
    movers = {one.account_id for one in only(WhereaboutsChanged, events)}
    waiting = _waiting(transaction, movers)

    tally = Tally(plays=set(plays), waiting=dict(waiting))
    for account_id, day in visits:
        tally.visits[account_id].add(day)
    for event in events:
        tally.take(event)

    kept = {(account_id, day) for account_id, days in tally.visits.items() for day in days}
    _remember(transaction, figure_visits, kept - visits)
    _remember(transaction, figure_plays, tally.plays - plays)
    _forget(transaction, figure_visits, {one.account_id for one in only(AccountDeleted, events)})
    _forget(transaction, figure_waits, waiting.keys() - tally.waiting.keys())
    transaction.insert_rows(
        figure_waits, sorted(tally.waiting.items() - waiting.items()), replacing=True
    )
    add(transaction, tally.counts)


def add(transaction: Transaction, amounts: Mapping[Count, int]) -> None:
    """The caller holds the lock."""
    rows = [(*map(str, key), amount) for key, amount in amounts.items() if amount]
    transaction.insert_rows(figures, rows, adding=True)


def read_report(transaction: Transaction, days: Days, today: date) -> FiguresReport:
    """It reads some rows for each day, however many matches and players the day had."""
    first, last = monday_of(days.first).isoformat(), days.last.isoformat()
    rows = transaction.execute(select(figures).where(_COLUMNS.day.between(first, last)))
    counts = {Count(*key): value for *key, value in rows if value}
    made = report(days, today, counts, _balances_after(transaction, last))
    made.catching_up = _lag(transaction) > _USUAL_LAG
    return made


def _balances_after(transaction: Transaction, day: str) -> dict[str, int]:
    """Counted back from the present, since recent days are asked for most."""
    present = select(_COLUMNS.part, _COLUMNS.value).filter_by(day=ALL_TIME, measure=Measure.BALANCE)
    balances = Counter(dict(transaction.execute(present).all()))
    since = (
        select(_COLUMNS.measure, _COLUMNS.part, func.sum(_COLUMNS.value))
        .where(_COLUMNS.day > day, _COLUMNS.measure.in_([Measure.CHIPS_IN, Measure.CHIPS_OUT]))
        .group_by(_COLUMNS.measure, _COLUMNS.part)
    )
    for measure, account, amount in transaction.execute(since):
        balances[account] += int(amount) if measure == Measure.CHIPS_IN else -int(amount)
    return {account: balance for account, balance in balances.items() if balance}


def _lag(transaction: Transaction) -> int:
    """How many events the first consumer has passed, and that of the figures has not."""
    lag = 0
    for topic in _SHARED_TOPICS:
        ahead = outbox.read_cursors(transaction, "integrity", topic.source)
        own = outbox.read_cursors(transaction, CONSUMER, topic.source)
        lag += sum(max(0, ahead.get(shard, 0) - own.get(shard, 0)) for shard in topic.shards)
    return lag


def _visits_near(transaction: Transaction, fresh: Set[Mark]) -> set[Mark]:
    """Each account's first day, and its days from the earliest week concerned. No other matters."""
    if not fresh:
        return set()
    monday = monday_of(min(one for _, one in fresh)).isoformat()
    near = transaction.execute(_VISITS, ids=list({one for one, _ in fresh}), day=monday)
    return {(one, date.fromisoformat(day)) for one, day in near}


def _plays_near(transaction: Transaction, marks: Set[Mark]) -> set[Mark]:
    if not marks:
        return set()
    first_day = min(day for _, day in marks).isoformat()
    near = transaction.execute(_PLAYS, ids=list({one for one, _ in marks}), day=first_day)
    return {(one, date.fromisoformat(day)) for one, day in near}


def _waiting(transaction: Transaction, account_ids: Set[str]) -> dict[str, int]:
    if not account_ids:
        return {}
    return dict(transaction.execute(_WAITS, ids=list(account_ids)).all())


def _remember(transaction: Transaction, table: Table, marks: Set[Mark]) -> None:
    transaction.insert_rows(table, sorted((one, day.isoformat()) for one, day in marks))


def _forget(transaction: Transaction, table: Table, account_ids: Set[str]) -> None:
    if account_ids:
        transaction.execute(table.delete().where(table.c.account_id.in_(account_ids)))
