"""When a subscriber is handed its records."""

from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from pisti_platform.bus import kafka_polling
from pisti_platform.bus.kafka_polling import Poller
from pisti_platform.bus.pacing import BURST


class Records:
    """Each poll finds the next word. A `-` is a poll that ran out of time."""

    def __init__(self, words):
        self._words = iter(words.split())

    async def getmany(self, timeout_ms, max_records):
        word = next(self._words)
        return {} if word == "-" else {"partition": [SimpleNamespace(value=word.encode())]}


@pytest.fixture(autouse=True)
def no_time_runs_out(monkeypatch):
    monkeypatch.setattr(kafka_polling, "GATHER_SECONDS", 3600)
    monkeypatch.setattr(kafka_polling, "GAP_SECONDS", 3600)


async def batches(count, words, is_wanted=bytes.isupper):
    poller, records = Poller(is_wanted), Records(words)
    found = [await poller.next_batch(records) for _ in range(count)]
    return [" ".join(record.value.decode() for record in batch) for batch in found]


async def test_records_gather_until_a_wanted_one_comes_or_the_time_is_up():
    assert await batches(3, "a b - - c D e") == ["a b", "", "c D"]


async def test_after_a_burst_of_batches_a_consumer_rests_and_takes_what_has_come(monkeypatch):
    monkeypatch.setattr(kafka_polling.asyncio, "sleep", sleep := AsyncMock())
    poller, records = Poller(bytes.isupper, rest_seconds=3600), Records("A " * BURST + "B C D")

    sizes = [len(await poller.next_batch(records)) for _ in range(BURST + 1)]

    assert (sizes, sleep.await_count) == ([1] * BURST + [2], 1)


async def test_a_consumer_with_a_backlog_never_rests(monkeypatch):
    monkeypatch.setattr(kafka_polling, "_MAX_RECORDS", 1)
    monkeypatch.setattr(kafka_polling.asyncio, "sleep", sleep := AsyncMock())
    poller, records = Poller(bytes.isupper, rest_seconds=3600), Records("A " * 2 * BURST)

    for _ in range(2 * BURST):
        await poller.next_batch(records)

    assert sleep.await_count == 0


async def test_signals_never_wait():
    assert await batches(3, "a b c", is_wanted=None) == ["a", "b", "c"]


@pytest.mark.parametrize(("most", "rests"), [(500, 1), (1, 0)])
async def test_an_observer_rests_after_a_batch_unless_it_was_full(monkeypatch, most, rests):
    monkeypatch.setattr(kafka_polling, "_MAX_RECORDS", most)
    monkeypatch.setattr(kafka_polling.asyncio, "sleep", sleep := AsyncMock())
    poller, records = Poller(None, rest_seconds=3600), Records("- a b")

    for _ in range(3):
        await poller.next_batch(records)

    assert sleep.await_count == rests


async def test_a_batch_has_at_most_500_records():
    assert await batches(1, "a " * 600) == [" ".join("a" * 500)]
