"""Puts the counts of a range of days into the shape that staff are given."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import Final

from pisti_contracts import figures_pb2 as pb
from pisti_contracts.table_pb2 import Mode
from pisti_integrity.figures.rules.day_range import Days
from pisti_integrity.figures.rules.measures import (
    LONGER,
    RETURN_DAYS,
    RETURN_WEEKS,
    WAIT_SECONDS,
    Count,
    Measure,
)
from pisti_platform.calendar import monday_of
from pisti_platform.messages import enum_words

MODES: Final = enum_words(Mode.DESCRIPTOR)

# The counts of a day or of several, by measure and part.
_Sums = Counter[tuple[str, str]]


def report(
    days: Days, today: date, counts: Mapping[Count, int], balances: Mapping[str, int]
) -> pb.FiguresReport:
    """`counts` begin with the Monday of the first day. `balances` are those after the last."""
    by_day = defaultdict[str, _Sums](Counter)
    for (day, measure, part), value in counts.items():
        by_day[day][measure, part] = value
    shown = {day: by_day[day.isoformat()] for day in days.newest_first()}
    total: _Sums = Counter()
    for sums in shown.values():
        total.update(sums)
    weeks = {monday: by_day[monday.isoformat()] for monday in map(monday_of, shown)}
    return pb.FiguresReport(
        first_day=days.first.isoformat(),
        last_day=days.last.isoformat(),
        today=today.isoformat(),
        days=[_figures(sums, day.isoformat()) for day, sums in shown.items()],
        total=_figures(total, None),
        day_cohorts=[
            pb.Cohort(
                first_day=day.isoformat(),
                players=sums[Measure.NEW, ""],
                returns=_returns(sums, Measure.BACK_ON_DAY, RETURN_DAYS, (today - day).days),
            )
            for day, sums in shown.items()
        ],
        week_cohorts=[
            pb.Cohort(
                first_day=day.isoformat(),
                players=sums[Measure.BACK_IN_WEEK, "0"],
                returns=_returns(
                    sums, Measure.BACK_IN_WEEK, RETURN_WEEKS, (today - day) // timedelta(weeks=1)
                ),
            )
            for day, sums in weeks.items()
        ],
        house_balances=balances,
        chips_in_game=-sum(balances.values()),
    )


def _returns(
    sums: _Sums, measure: Measure, steps: Iterable[int], age: int
) -> Iterator[pb.CohortReturn]:
    for after in steps:
        if after <= age:
            players = sums[measure, str(after)]
            yield pb.CohortReturn(after=after, players=players, complete=after < age)


def _figures(sums: _Sums, day: str | None) -> pb.Figures:
    ways = (Measure.CHIPS_IN, Measure.CHIPS_OUT)
    accounts = sorted({part for measure, part in sums if measure in ways})
    new, returning = sums[Measure.NEW, ""], sums[Measure.RETURNING, ""]
    return pb.Figures(
        day=day,
        players=pb.PlayerFigures(
            active=new + returning,
            new=new,
            returning=returning,
            played=sums[Measure.PLAYED, ""],
            guests_created=sums[Measure.GUESTS_CREATED, ""],
            sign_ups=sums[Measure.SIGN_UPS, ""],
            deleted=sums[Measure.DELETED, ""],
        ),
        matches=_matches(sums, MODES),
        modes=[_matches(sums, [mode], mode) for mode in MODES],
        waits=_waits(sums),
        chips=_chips(sums, accounts),
        house=[_chips(sums, [account], account) for account in accounts],
    )


def _matches(sums: _Sums, modes: Sequence[str], name: str | None = None) -> pb.MatchFigures:
    seats, bot_seats = _sum(sums, Measure.SEATS, modes), _sum(sums, Measure.BOT_SEATS, modes)
    return pb.MatchFigures(
        mode=name,
        finished=_sum(sums, Measure.FINISHED, modes),
        voided=_sum(sums, Measure.VOIDED, modes),
        unfinished=_sum(sums, Measure.UNFINISHED, modes),
        seats=seats,
        bot_seats=bot_seats,
        left_seats=_sum(sums, Measure.LEFT_SEATS, modes),
        bot_share=round(bot_seats / seats, 4) if seats else None,
        mean_wait_ms=_mean_wait_ms(sums, modes),
    )


def _waits(sums: _Sums) -> pb.WaitFigures:
    return pb.WaitFigures(
        seated=_sum(sums, Measure.SEATED, MODES),
        unseated=sums[Measure.UNSEATED, ""],
        mean_ms=_mean_wait_ms(sums, MODES),
        spans=[
            pb.WaitSpan(up_to_seconds=one, seated=sums[Measure.SEATED_WITHIN, str(one or LONGER)])
            for one in (*WAIT_SECONDS, None)
        ],
    )


def _mean_wait_ms(sums: _Sums, modes: Sequence[str]) -> int | None:
    seated = _sum(sums, Measure.SEATED, modes)
    return round(_sum(sums, Measure.WAITED_MS, modes) / seated) if seated else None


def _chips(sums: _Sums, accounts: Sequence[str], name: str | None = None) -> pb.ChipFigures:
    return pb.ChipFigures(
        account=name,
        chips_in=_sum(sums, Measure.CHIPS_IN, accounts),
        chips_out=_sum(sums, Measure.CHIPS_OUT, accounts),
    )


def _sum(sums: _Sums, measure: Measure, parts: Iterable[str]) -> int:
    return sum(sums.get((measure, part), 0) for part in parts)
