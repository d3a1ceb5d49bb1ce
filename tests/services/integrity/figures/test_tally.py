"""The counting and the report, with no database."""

from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from pisti_contracts.accounts_pb2 import AccountActive
from pisti_contracts.figures_pb2 import DayRange
from pisti_integrity.figures.rules.day_range import Days, read_range
from pisti_integrity.figures.rules.report import report
from pisti_integrity.figures.rules.tally import Tally
from pisti_platform.refusals import Invalid
from tests.services.integrity.figures.events import at, closed, moved

pytestmark = pytest.mark.quick

TODAY = date(2026, 3, 4)


def report_of(events, first=TODAY):
    tally = Tally()
    for event in events:
        tally.take(event)
    return report(Days(first, TODAY), TODAY, tally.counts, {})


def active(account_id, *days):
    return [AccountActive(account_id=account_id, day=str(day)) for day in days]


def came_back(cohort):
    return [(one.after, one.players, one.complete) for one in cohort.returns]


@pytest.mark.parametrize("seed", range(5))
def test_visits_in_any_order_give_what_a_plain_count_gives(seed):
    random, first = Random(seed), date(2025, 11, 3)
    span = [first + timedelta(n) for n in range((TODAY - first).days + 1)]
    visits = {str(n): set(random.sample(span, random.choice([1, 3, 40]))) for n in range(60)}
    events = [event for one, days in visits.items() for event in active(one, *days)] * 2
    random.shuffle(events)

    made = report_of(events, first)

    firsts = Counter(str(min(days)) for days in visits.values())
    comers = Counter(str(day) for days in visits.values() for day in days)
    for day in made.days:
        assert (day.players.new, day.players.active) == (firsts[day.day], comers[day.day])
    for cohorts, length in ((made.day_cohorts, 1), (made.week_cohorts, 7)):
        for cohort in cohorts:
            start = date.fromisoformat(cohort.first_day)
            periods = [{(day - start).days // length for day in days} for days in visits.values()]
            members = [own for own in periods if min(own) == 0]
            assert cohort.players == len(members)
            for one in cohort.returns:
                assert one.players == sum(one.after in own for own in members)


def test_a_cohort_lists_only_the_days_and_weeks_that_have_begun():
    made = report_of(active("ada", "2026-02-25", "2026-02-26", TODAY), date(2026, 2, 25))

    assert came_back(made.day_cohorts[-1]) == [(1, 1, True), (7, 1, False)]
    assert [(one.first_day, one.players, came_back(one)) for one in made.week_cohorts] == [
        ("2026-03-02", 0, []),
        ("2026-02-23", 1, [(1, 1, False)]),
    ]


def test_a_day_ends_at_midnight_in_istanbul():
    events = [closed(at("2026-03-03 23:59:59.999"), "ada", ""), closed(at("2026-03-04"), "ada", "")]

    made = report_of(events, date(2026, 3, 2))

    assert [(day.day, day.matches.finished, day.players.played) for day in made.days] == [
        ("2026-03-04", 1, 1),
        ("2026-03-03", 1, 1),
        ("2026-03-02", 0, 0),
    ]


def test_bots_share_is_of_the_seats_of_finished_matches():
    noon = at("2026-03-04 12:00")
    events = [
        closed(noon, "ada", "", "", ""),
        closed(noon, "ada", "can", left=[1]),
        closed(noon, "eda", "", void=True),
    ]

    total = report_of(events).total

    quick = next(one for one in total.modes if one.mode == "quick")
    assert (quick.finished, quick.unfinished) == (2, 1)
    assert (quick.seats, quick.bot_seats, quick.left_seats, quick.bot_share) == (6, 3, 1, 0.5)
    assert total.players.played == 2
    assert not total.modes[0].HasField("bot_share")


def test_a_wait_runs_from_the_ticket_to_the_seat():
    noon = at("2026-03-04 12:00")
    events = [
        *(moved(one, noon, "queue") for one in ("ada", "can", "eda", "efe")),
        moved("ada", noon + 5000, "table", "quick"),
        moved("can", noon + 61_000, "table", "lounge"),
        moved("eda", noon + 9000, "nowhere"),
        # The clock was set back.
        moved("efe", noon - 9000, "table", "quick"),
        # A rematch has no queue.
        moved("ada", noon + 600_000, "nowhere"),
        moved("ada", noon + 601_000, "table", "quick"),
    ]

    total = report_of(events).total

    assert (total.waits.seated, total.waits.unseated, total.waits.mean_ms) == (3, 1, 22_000)
    assert [span.seated for span in total.waits.spans] == [2, 0, 0, 0, 1]
    waits = {one.mode: one.mean_wait_ms for one in total.modes if one.HasField("mean_wait_ms")}
    assert waits == {"quick": 2500, "lounge": 61_000}


@pytest.mark.parametrize(
    ("asked", "first", "last"),
    [
        ({}, "2026-02-03", "2026-03-04"),
        ({"days": 1}, "2026-03-04", "2026-03-04"),
        ({"first_day": " Yesterday ", "last_day": "YESTERDAY"}, "2026-03-03", "2026-03-03"),
        ({"first_day": "2026-01-01"}, "2026-01-01", "2026-03-04"),
        ({"first_day": "2026-01-01", "days": 7}, "2026-01-01", "2026-01-07"),
        ({"last_day": "2026-01-07", "days": 7}, "2026-01-01", "2026-01-07"),
        ({"first_day": "2026-03-01", "last_day": "9999-12-31"}, "2026-03-01", "2026-03-04"),
        ({"days": 1100}, "2023-03-01", "2026-03-04"),
    ],
)
def test_a_range_is_given_by_any_two_of_its_ends_and_its_length(asked, first, last):
    assert [str(day) for day in read_range(DayRange(**asked), TODAY)] == [first, last]


@pytest.mark.parametrize(
    ("asked", "complaint"),
    [
        ({"first_day": "2026-02-30"}, "or a date as in"),
        ({"last_day": "\0"}, "or a date as in"),
        ({"last_day": "0001-01-01"}, "is before 1970"),
        ({"first_day": "2026-03-05"}, "is after today"),
        ({"first_day": "today", "last_day": "yesterday"}, "is after the last day"),
        ({"first_day": "2023-02-28"}, "more than 1100 days"),
        ({"days": 0}, "from 1 to 1100"),
        ({"days": 2**31 - 1}, "from 1 to 1100"),
        ({"first_day": "today", "last_day": "today", "days": 2}, "cannot be given with both"),
    ],
)
def test_a_bad_range_is_refused_with_its_cause(asked, complaint):
    with pytest.raises(Invalid, match=complaint):
        read_range(DayRange(**asked), TODAY)
