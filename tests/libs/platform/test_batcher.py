import asyncio

import pytest

from pisti_platform import deadlines
from pisti_platform.batcher import Batcher
from pisti_platform.refusals import Conflict, Unavailable
from pisti_platform.storage.database import WORK_SECONDS
from tests.support.system import settle


class Doubler:
    """Refuses 13, fails on 666, and works only while its gate is open."""

    def __init__(self, **options):
        self.batches = []
        self.began, self.gate = asyncio.Event(), asyncio.Event()
        self.gate.set()
        self.ask = Batcher(self._work, **options).ask

    async def _work(self, numbers):
        deadlines.check(deadlines.current() - WORK_SECONDS)
        self.batches.append(numbers)
        self.began.set()
        await self.gate.wait()
        if 666 in numbers:
            raise RuntimeError
        return [Conflict("unlucky", "") if one == 13 else 2 * one for one in numbers]

    async def held_up(self):
        self.gate.clear()
        first = asyncio.create_task(self.ask(0))
        await self.began.wait()
        return first

    async def ask_within(self, seconds, number):
        with deadlines.within(seconds):
            return await self.ask(number)


async def test_requests_that_come_together_share_batches_of_a_bounded_size():
    doubler = Doubler(most=3)

    assert await asyncio.gather(*map(doubler.ask, range(5))) == [0, 2, 4, 6, 8]
    assert doubler.batches == [[0, 1, 2], [3, 4]]


async def test_only_a_steady_trickle_waits_for_company(monkeypatch):
    async def work(numbers):
        batches.append(numbers)
        asked.append(asyncio.create_task(batcher.ask(len(batches))))
        await asyncio.sleep(0)
        return numbers

    monkeypatch.setattr("pisti_platform.batcher._GATHER_SECONDS", 3600)
    batcher, batches, asked, before = Batcher(work), [], [], asyncio.all_tasks()

    await batcher.ask(0)
    await settle([])

    assert batches == [[0], [1]]
    for task in asyncio.all_tasks() - before:
        task.cancel()


async def test_a_refusal_is_for_its_own_request_only():
    refused, answered = await asyncio.gather(*map(Doubler().ask, (13, 1)), return_exceptions=True)

    assert (refused.code, answered) == ("unlucky", 2)


async def test_a_batch_that_fails_does_not_stop_the_next():
    doubler = Doubler()

    with pytest.raises(RuntimeError):
        await doubler.ask(666)
    assert await doubler.ask(1) == 2


async def test_a_request_that_breaks_its_batch_fails_alone():
    asked = map(Doubler().ask, (1, 666, 13, 2))

    first, broken, refused, last = await asyncio.gather(*asked, return_exceptions=True)

    assert (first, type(broken), refused.code, last) == (2, RuntimeError, "unlucky", 4)


async def test_nothing_is_done_for_one_who_ran_out_of_time_or_left_while_waiting():
    doubler = Doubler()
    first = await doubler.held_up()
    leaver, stayer = (asyncio.create_task(doubler.ask(number)) for number in (1, 2))

    with pytest.raises(Unavailable):
        await doubler.ask_within(0.01, 3)
    leaver.cancel()
    await asyncio.wait([leaver])
    doubler.gate.set()

    assert (await first, await stayer) == (0, 4)
    assert doubler.batches == [[0], [2]]


async def test_nobody_is_refused_for_the_deadline_of_another():
    doubler = Doubler()

    hurried, patient = await asyncio.gather(
        doubler.ask_within(WORK_SECONDS / 2, 1), doubler.ask_within(60, 2), return_exceptions=True
    )

    assert isinstance(hurried, Unavailable)
    assert (patient, doubler.batches) == (4, [[2]])
