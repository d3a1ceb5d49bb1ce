"""Lets the requests that come together share one transaction or one call.

A lone request is served at once. Those that come meanwhile are the next batch, so nobody is given
what was read before they asked.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable, Sequence
from contextvars import Context, copy_context
from itertools import islice
from typing import Final, Generic, NamedTuple, TypeVar

from pisti_platform import deadlines
from pisti_platform.refusals import Refusal, Unavailable
from pisti_platform.storage.database import WORK_SECONDS
from pisti_platform.tasks import leave_running

Q = TypeVar("Q")
A = TypeVar("A")

_MOST: Final = 100
# Those who are answered all go on in the loop's next turn, and a play waits for that turn.
_ANSWERS_A_TURN: Final = 8
# Work without a pause slows the loop, so that a crowd trickles in and its batches stay small.
_GATHER_SECONDS: Final = 0.05
_BATCHES_WITHOUT_A_PAUSE: Final = 2


class _Request(NamedTuple, Generic[Q]):
    question: Q
    deadline: float
    context: Context


class Batcher(Generic[Q, A]):
    def __init__(
        self,
        work: Callable[[list[Q]], Awaitable[Sequence[A | Refusal]]],
        most: int = _MOST,
        gather_seconds: float = _GATHER_SECONDS,
    ) -> None:
        """`work` gives an answer or a refusal for each question. A refusal raised goes to all.

        After any other error each question is tried alone, so work that fails must leave no effect.
        """
        self._work = work
        self._most = most
        self._gather_seconds = gather_seconds
        self._waiting: dict[asyncio.Future[A], _Request[Q]] = {}
        self._is_working = False

    async def ask(self, question: Q) -> A:
        deadlines.check()
        loop, seconds = asyncio.get_running_loop(), deadlines.seconds_until()
        answer: asyncio.Future[A] = loop.create_future()
        self._waiting[answer] = _Request(question, deadlines.current(), copy_context())
        if not self._is_working:
            self._is_working = True
            leave_running(asyncio.create_task(self._serve_all(), context=Context()))
        timer = None if math.isinf(seconds) else loop.call_later(seconds, self._give_up, answer)
        try:
            return await answer
        finally:
            self._waiting.pop(answer, None)
            if timer:
                timer.cancel()

    def _give_up(self, answer: asyncio.Future[A]) -> None:
        """One whose batch has begun hears how it ends, as that may be with a commit."""
        if self._waiting.pop(answer, None) and not answer.done():
            answer.set_exception(deadlines.missed())

    async def _serve_all(self) -> None:
        try:
            served = 0
            while batch := dict(islice(self._waiting.items(), self._most)):
                for answer in batch:
                    del self._waiting[answer]
                await self._serve(batch)
                served += 1
                if served >= _BATCHES_WITHOUT_A_PAUSE and 0 < len(self._waiting) < self._most:
                    await asyncio.sleep(self._gather_seconds)
        finally:
            self._is_working = False

    async def _serve(self, batch: dict[asyncio.Future[A], _Request[Q]]) -> None:
        """The batch has the earliest of its deadlines, so nothing is done for one who has gone."""
        deadline = min(request.deadline for request in batch.values())

        async def work() -> Sequence[A | Refusal]:
            with deadlines.within(deadlines.seconds_until(deadline)):
                return await self._work([request.question for request in batch.values()])

        # Only a batch of one can go on with its request's trace.
        context = next(iter(batch.values())).context if len(batch) == 1 else Context()
        outcomes: Sequence[A | Exception]
        try:
            outcomes = await asyncio.create_task(work(), context=context)
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, Refusal):
                await self._serve_each(batch)
                return
            if isinstance(error, Unavailable) and deadlines.seconds_until(deadline) <= WORK_SECONDS:
                batch = self._put_back_those_with_time(batch)
            outcomes = [error] * len(batch)
        for number, (answer, outcome) in enumerate(zip(batch, outcomes, strict=True)):
            if number and not number % _ANSWERS_A_TURN:
                await asyncio.sleep(0)
            if answer.done():
                continue
            if isinstance(outcome, Exception):
                answer.set_exception(outcome)
            else:
                answer.set_result(outcome)

    async def _serve_each(self, batch: dict[asyncio.Future[A], _Request[Q]]) -> None:
        for answer, request in batch.items():
            if not answer.done():
                await self._serve({answer: request})

    def _put_back_those_with_time(
        self, batch: dict[asyncio.Future[A], _Request[Q]]
    ) -> dict[asyncio.Future[A], _Request[Q]]:
        """Nobody is refused for another's deadline. Gives the rest."""
        again = {
            answer: request
            for answer, request in batch.items()
            if deadlines.seconds_until(request.deadline) > WORK_SECONDS and not answer.done()
        }
        self._waiting = again | self._waiting
        return {answer: request for answer, request in batch.items() if answer not in again}
