from random import Random
from statistics import mean, median

from pisti_table.play.bot_turns import thinking_ms
from pisti_table.settings import TableSettings


def thinking_times_ms(**settings):
    timing, random = TableSettings(**settings).timing(), Random(1)
    return [thinking_ms(timing, random) for _ in range(1000)]


def test_a_bot_is_mostly_quick_and_now_and_then_slow():
    times_ms = thinking_times_ms()

    assert 300 < min(times_ms) < median(times_ms) < mean(times_ms) < 2000 < max(times_ms) < 3000


def test_a_bot_never_thinks_for_longer_than_a_person_may():
    assert max(thinking_times_ms(turn_seconds=1)) < 1000


def test_with_no_pace_a_bot_does_not_pause():
    assert set(thinking_times_ms(pace=0)) == {0}
