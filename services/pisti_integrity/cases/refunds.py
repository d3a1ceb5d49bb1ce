"""Orders a refund by an event, and waits a short while for the wallet's answer."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from pisti_contracts.cases_pb2 import Refund
from pisti_contracts.wallet_pb2 import RefundAnswered
from pisti_integrity.cases import remedies
from pisti_integrity.cases.matches import Match
from pisti_integrity.time_limits import within
from pisti_platform import deadlines
from pisti_platform.clock import Clock
from pisti_platform.refusals import Conflict, Invalid, NotFound, Refusal, unavailable
from pisti_platform.storage.database import Database

# Of the request's time, so much is kept back to say that the refund is promised.
_SPARE_SECONDS: Final = 1

# A table and an account.
_Key = tuple[str, str]


class Refunds:
    def __init__(self, database: Database, clock: Clock, wait_seconds: float) -> None:
        self._database = database
        self._clock = clock
        self._wait_seconds = wait_seconds
        self._answers: dict[_Key, asyncio.Future[RefundAnswered]] = {}
        self._waiting = Counter[_Key]()

    def hear(self, answer: RefundAnswered) -> None:
        """Every replica hears each answer, as the one that consumes it may not be this one."""
        awaited = self._answers.get((answer.table_id, answer.account_id))
        if awaited and not awaited.done():
            awaited.set_result(answer)

    async def order(self, match: Match, wanted: Refund) -> Refund:
        """If the wallet does not answer in time, the refund is given as unpaid, and paid later."""
        key = (match.spec.table_id, wanted.account_id)
        with self._listening(key) as awaited:
            refund = await self._database.write(remedies.order_refund, match, wanted)
            if not refund.paid:
                refund.paid = await self._is_paid(key, awaited)
            return refund

    async def _is_paid(self, key: _Key, awaited: asyncio.Future[RefundAnswered]) -> bool:
        try:
            async with asyncio.timeout(deadlines.seconds_until() - _SPARE_SECONDS):
                answer = await within(self._clock, self._wait_seconds, asyncio.shield(awaited))
        except TimeoutError:
            # The consumer may have had an answer that this replica missed.
            if (refund := await self._database.read(remedies.refund_of, *key)) is None:
                raise unavailable("The wallet service") from None
            return refund.paid
        # Not left to the consumer, so that the next request already finds it so.
        await self._database.write(remedies.refund_answered, answer)
        if answer.refusal:
            raise _refusal(answer.refusal)
        return True

    @contextmanager
    def _listening(self, key: _Key) -> Iterator[asyncio.Future[RefundAnswered]]:
        """Requests for one refund share its one answer."""
        self._waiting[key] += 1
        try:
            yield self._answers.setdefault(key, asyncio.get_running_loop().create_future())
        finally:
            self._waiting[key] -= 1
            if not self._waiting[key]:
                del self._waiting[key], self._answers[key]


def _refusal(code: str) -> Refusal:
    if code == "account_not_found":
        return NotFound(code, "That player's account is deleted, so it takes no refund.")
    if code == "key_reused":
        return Conflict(code, "That key was used for a different grant.", field="key")
    return Invalid(code, "The wallet cannot pay this refund.")
