"""A report as CSV. Its cells are dates, numbers and our own words, so none can be a formula."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Final

from google.protobuf.message import Message

from pisti_contracts import figures_pb2 as pb
from pisti_integrity.figures.rules.measures import WAIT_SECONDS
from pisti_platform.messages import message_json

_Rows = Iterator[Sequence[object]]


def _days(report: pb.FiguresReport) -> _Rows:
    yield list(_cells(report.total))
    for day in report.days:
        yield list(_cells(day).values())


def _cells(figures: pb.Figures) -> dict[str, object]:
    cells = {"day": figures.day, **_named("players", figures.players)}
    for matches in (figures.matches, *figures.modes):
        cells |= _named(matches.mode or "all", matches, "mode")
    cells |= _named("waits", figures.waits, "spans")
    for span in figures.waits.spans:
        bound = f"up_to_{span.up_to_seconds}" if span.up_to_seconds else f"over_{WAIT_SECONDS[-1]}"
        cells[f"waits_{bound}_s"] = span.seated
    return cells | {"chips_in": figures.chips.chips_in, "chips_out": figures.chips.chips_out}


def _named(prefix: str, message: Message, but: str = "") -> dict[str, object]:
    return {f"{prefix}_{key}": value for key, value in message_json(message).items() if key != but}


def _chips(report: pb.FiguresReport) -> _Rows:
    yield "day", "account", "chips_in", "chips_out", "balance"
    balances = Counter(dict(report.house_balances))
    for day in report.days:
        for one in day.house:
            yield day.day, one.account, one.chips_in, one.chips_out, balances[one.account]
            balances[one.account] += one.chips_in - one.chips_out


def _cohorts(report: pb.FiguresReport) -> _Rows:
    yield "period", "first_day", "players", "after", "came_back", "complete"
    for period, cohorts in (("week", report.week_cohorts), ("day", report.day_cohorts)):
        for cohort in (one for one in cohorts if one.players):
            head = (period, cohort.first_day, cohort.players)
            # So that a cohort that is too young to have come back is listed too.
            yield *head, 0, cohort.players, int(bool(cohort.returns))
            for one in cohort.returns:
                yield *head, one.after, one.players, int(one.complete)


TABLES: Final[dict[str, Callable[[pb.FiguresReport], _Rows]]] = {
    "days": _days,
    "chips": _chips,
    "cohorts": _cohorts,
}


def as_csv(report: pb.FiguresReport, table: str) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(TABLES[table](report))
    return text.getvalue().encode()
