"""Turns events into counts. Only the events of one key need to come in their order."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Final

from google.protobuf.message import Message

from pisti_contracts.accounts_pb2 import AccountActive, AccountRegistered, GuestCreated
from pisti_contracts.matchmaking_pb2 import WhereaboutsChanged
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.table_pb2 import Mode, TableClosed, TableSpec
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_contracts.wallet_pb2 import LedgerPosted
from pisti_integrity.figures.rules.measures import (
    ALL_TIME,
    LONGER,
    RETURN_DAYS,
    RETURN_WEEKS,
    WAIT_SECONDS,
    Count,
    Measure,
)
from pisti_platform.calendar import day_of, monday_of
from pisti_platform.messages import enum_word

# A recount takes them type by type, so a deletion must come after the account's other events.
EVENTS: Final[tuple[type[Message], ...]] = (
    GuestCreated,
    AccountRegistered,
    AccountActive,
    AccountDeleted,
    TableClosed,
    MatchVoided,
    WhereaboutsChanged,
    LedgerPosted,
)
QUEUED_MODES: Final = ("quick", "lounge")

_HOUSE: Final = "house:"

# An account id and a day.
Mark = tuple[str, date]


@dataclass
class Tally:
    """What must be remembered of accounts to count each once, and the counts that were added."""

    # The days on which each account was used.
    visits: defaultdict[str, set[date]] = field(default_factory=lambda: defaultdict(set))
    plays: set[Mark] = field(default_factory=set)
    # Since when each has been in a queue.
    waiting: dict[str, int] = field(default_factory=dict)
    counts: Counter[Count] = field(default_factory=Counter)

    def take(self, event: Message) -> None:
        for account_id, day in visits_in([event]):
            self._visit(self.visits[account_id], day)
        for play in plays_in([event]) - self.plays:
            self.plays.add(play)
            self.counts[Count(play[1].isoformat(), Measure.PLAYED)] += 1
        match event:
            case GuestCreated():
                self._add(event.at_ms, Measure.GUESTS_CREATED)
            case AccountRegistered():
                self._add(event.at_ms, Measure.SIGN_UPS)
            case AccountDeleted():
                self._add(event.at_ms, Measure.DELETED)
                self.visits.pop(event.account_id, None)
            case TableClosed():
                self._close(event)
            case MatchVoided():
                self._add(event.outcome.ended_at_ms, Measure.VOIDED, _mode_of(event.spec))
            case WhereaboutsChanged():
                self._move(event)
            case LedgerPosted():
                self._post(event)

    def _add(self, at_ms: int, measure: Measure, part: str = "", amount: int = 1) -> None:
        self.counts[Count(day_of(at_ms).isoformat(), measure, part)] += amount

    def _visit(self, days: set[date], day: date) -> None:
        """History can come late. An earlier first day then moves the account to another cohort."""
        first = min(days, default=day)
        week = (monday_of(day) + timedelta(offset) for offset in range(7))
        concerned = days if day <= first else {first, *days.intersection(week)}
        self.counts.subtract(_counts_of_visits(concerned))
        self.counts.update(_counts_of_visits(concerned | {day}))
        days.add(day)

    def _close(self, closed: TableClosed) -> None:
        seats, outcome, mode = closed.spec.seats, closed.outcome, _mode_of(closed.spec)
        if outcome.void_reason:
            self._add(outcome.ended_at_ms, Measure.UNFINISHED, mode)
            return
        for measure, amount in (
            (Measure.FINISHED, 1),
            (Measure.SEATS, len(seats)),
            (Measure.BOT_SEATS, sum(not seat.account_id for seat in seats)),
            (Measure.LEFT_SEATS, sum(seat.left for seat in outcome.seats)),
        ):
            self._add(outcome.ended_at_ms, measure, mode, amount)

    def _move(self, moved: WhereaboutsChanged) -> None:
        if moved.place == "queue" and not moved.for_rematch:
            self.waiting[moved.account_id] = moved.at_ms
        elif (since_ms := self.waiting.pop(moved.account_id, None)) is None:
            return
        elif moved.mode in QUEUED_MODES:
            # The machine's clock may have been set back meanwhile.
            waited_ms = max(0, moved.at_ms - since_ms)
            span = next((str(one) for one in WAIT_SECONDS if waited_ms <= one * 1000), LONGER)
            self._add(moved.at_ms, Measure.SEATED, moved.mode)
            self._add(moved.at_ms, Measure.WAITED_MS, moved.mode, waited_ms)
            self._add(moved.at_ms, Measure.SEATED_WITHIN, span)
        else:
            self._add(moved.at_ms, Measure.UNSEATED)

    def _post(self, posted: LedgerPosted) -> None:
        for entry in posted.entries:
            if entry.account.startswith(_HOUSE):
                way = Measure.CHIPS_IN if entry.amount < 0 else Measure.CHIPS_OUT
                self._add(posted.at_ms, way, entry.account, abs(entry.amount))
                self.counts[Count(ALL_TIME, Measure.BALANCE, entry.account)] += entry.amount


def visits_in(events: Iterable[Message]) -> set[Mark]:
    """Making an account is a use of it. The first release published only that."""
    visits = set()
    for event in events:
        if isinstance(event, AccountActive):
            visits.add((event.account_id, date.fromisoformat(event.day)))
        elif isinstance(event, GuestCreated | AccountRegistered):
            visits.add((event.account_id, day_of(event.at_ms)))
    return visits


def plays_in(events: Iterable[Message]) -> set[Mark]:
    return {
        (seat.account_id, day_of(event.outcome.ended_at_ms))
        for event in events
        if isinstance(event, TableClosed) and not event.outcome.void_reason
        for seat in event.spec.seats
        if seat.account_id
    }


def _counts_of_visits(days: Set[date]) -> Iterator[Count]:
    """What one account counts for, if it was used on these days."""
    if not days:
        return
    first = min(days)
    for day in days:
        yield Count(day.isoformat(), Measure.NEW if day == first else Measure.RETURNING)
        if (after := (day - first).days) in RETURN_DAYS:
            yield Count(first.isoformat(), Measure.BACK_ON_DAY, str(after))
    monday = monday_of(first)
    for week in {(day - monday).days // 7 for day in days}:
        if week <= RETURN_WEEKS[-1]:
            yield Count(monday.isoformat(), Measure.BACK_IN_WEEK, str(week))


def _mode_of(spec: TableSpec) -> str:
    return enum_word(Mode.DESCRIPTOR, spec.mode) or ""
