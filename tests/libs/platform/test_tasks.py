import asyncio
from contextlib import suppress

import pytest
from prometheus_client import REGISTRY

from pisti_platform.clock import Repeating
from pisti_platform.tasks import Tasks
from tests.support.clock import ManualClock


async def raises():
    raise ValueError("a bug")


async def awaits_what_was_cancelled():
    future = asyncio.get_running_loop().create_future()
    future.cancel()
    await future


@pytest.mark.parametrize("fail", [raises, awaits_what_was_cancelled])
async def test_a_loop_that_fails_is_logged_and_begun_again(fail, logged):
    tasks, runs = Tasks(), []

    async def work():
        runs.append("run")
        if len(runs) == 1:
            await fail()

    tasks.keep_running("sweeper", work)
    await tasks.finish()

    assert runs == ["run", "run"]
    assert [(line["log_level"], line["task"]) for line in logged] == [("error", "sweeper")]
    logged.clear()


async def test_a_loop_that_is_stopped_is_not_begun_again(logged):
    tasks, running = Tasks(), asyncio.Event()

    async def work():
        running.set()
        await asyncio.Event().wait()

    tasks.keep_running("sweeper", work)
    await running.wait()
    await tasks.cancel()

    assert logged == []


async def test_periodic_work_that_fails_is_counted_and_goes_on(logged):
    clock = ManualClock()

    async def pairing():
        raise KeyError

    repeating = Repeating(clock, 1000, pairing)
    await clock.advance(2, clock.tasks.finish)
    repeating.cancel()

    assert REGISTRY.get_sample_value("pisti_task_failures_total", {"task": "pairing"}) == 2
    assert [logged.pop()["task"] for _ in range(2)] == ["pairing"] * 2


async def test_a_task_that_loses_its_cancellation_is_cancelled_again(monkeypatch):
    async def loses_the_first():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    monkeypatch.setattr("pisti_platform.tasks._CANCEL_AGAIN_SECONDS", 0)
    tasks = Tasks()
    task = tasks.spawn(loses_the_first())
    await asyncio.sleep(0)

    await tasks.cancel()

    assert task.cancelled()
