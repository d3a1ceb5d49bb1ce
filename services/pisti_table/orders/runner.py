"""Carries out the stored orders for the tables that this replica owns."""

import asyncio
from contextlib import suppress
from typing import Final

import structlog

from pisti_contracts.table_pb2 import TableSpec
from pisti_matchlog.state import Phase
from pisti_platform import tracing
from pisti_platform.clock import Clock
from pisti_platform.refusals import Conflict, NotFound, Refusal, Unavailable
from pisti_platform.storage.database import Database
from pisti_platform.tasks import FAILURES, Tasks
from pisti_table.hosting.host import Host
from pisti_table.orders import store
from pisti_table.orders.store import Kind, Order
from pisti_table.play.rules import commands as do
from pisti_table_link.leases import lease_of

log = structlog.get_logger()

_AT_ONCE: Final = 40


class _TooEarly(Exception):
    """The order's table has not opened yet."""


class OrderRunner:
    def __init__(self, host: Host, database: Database, clock: Clock, tasks: Tasks) -> None:
        self._host = host
        self._database = database
        self._clock = clock
        self._tasks = tasks
        self._failures = FAILURES.labels("carry_out_orders")
        self._is_working = self._may_be_more = False

    def hurry(self) -> None:
        """For when this process has stored an order."""
        self._tasks.spawn(self.carry_out_orders())

    async def carry_out_orders(self) -> None:
        self._may_be_more = True
        if self._is_working:
            return
        self._is_working = True
        try:
            with suppress(Unavailable):  # The orders stay, and the next look finds them.
                while self._may_be_more and (leases := self._host.held_leases()):
                    self._may_be_more = False
                    await self._carry_out_some(leases)
        finally:
            self._is_working = False

    async def _carry_out_some(self, leases: list[int]) -> None:
        due = await self._database.read(store.due, leases, self._clock.now_ms(), _AT_ONCE)
        self._may_be_more |= len(due) == _AT_ONCE
        # Together, so that they share commits.
        errors = await asyncio.gather(*map(self._attempt, due))
        owned = set(self._host.held_leases())
        results = [
            (order, error)
            for order, error in zip(due, errors, strict=True)
            if error is None or lease_of(order.table_id) in owned
        ]
        if results:
            await self._database.write(store.note_results, results, self._clock.now_ms())

    async def _attempt(self, order: Order) -> str | None:
        """Gives why it failed, if it did."""
        try:
            with tracing.follow(f"order {order.kind}", order.trace):
                await self._carry_out(order)
        except _TooEarly:
            return store.TOO_EARLY
        except Exception as failure:
            # No message: it can name a card.
            error = failure.code if isinstance(failure, Refusal) else type(failure).__name__
            is_stuck = order.failures + 1 >= store.STUCK_AFTER_FAILURES
            if is_stuck or not isinstance(failure, Unavailable):
                self._failures.inc()
                log.error("order failed", table_id=order.table_id, kind=order.kind, error=error)
            return error
        return None

    async def _carry_out(self, order: Order) -> None:
        match Kind(order.kind):
            case Kind.OPEN:
                await self._host.open(TableSpec.FromString(order.spec))
            case Kind.VOID_UNLESS_OPENED:
                await self._host.open(TableSpec.FromString(order.spec), as_void=True)
            case Kind.LEAVE:
                await self._leave(order)
            case Kind.SHOW_VOIDED:
                if table := await self._host.in_memory(order.table_id):
                    table.show_voided()

    async def _leave(self, order: Order) -> None:
        table_id = order.table_id
        try:
            table = await self._host.find(table_id)
        except NotFound:
            if self._clock.now_ms() - order.ordered_at_ms <= store.WAIT_FOR_TABLE_MS:
                raise _TooEarly from None
            log.warning("a seat was revoked at a table that never opened", table_id=table_id)
            return
        seat = table.state.seat_of(order.account_id)
        if seat is None:
            log.warning("a seat was revoked that the table does not have", table_id=table_id)
        elif table.state.phase is not Phase.OVER:
            with suppress(Conflict):  # The player has left, or the match ended just now.
                await table.execute(do.Leave(seat, removed=True))
