"""The events that the table service consumes. Any replica may hear one, so each is an order."""

from collections.abc import Callable, Sequence
from typing import Final

from pisti_contracts.matchmaking_pb2 import SeatRevoked, TableCalledOff, TableFormed
from pisti_contracts.platform_pb2 import Envelope
from pisti_contracts.table_pb2 import TableSpec
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_contracts.wallet_pb2 import HoldOverdue
from pisti_platform.bus.consumer import Consumer
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database, Transaction
from pisti_table.log import voids
from pisti_table.orders import store as orders
from pisti_table.orders.store import Kind
from pisti_table.play.opening import check_spec

# A replica of the first release moves the cursors of `table` past every event but TableFormed.
ORDERS: Final = "table.orders"


class _OrderTaker(Consumer):
    """Says when it has committed an order, so that this process need not wait to find it."""

    def __init__(
        self, name: str, database: Database, clock: Clock, on_order: Callable[[], None]
    ) -> None:
        super().__init__(name, database, clock)
        self._on_order = on_order

    async def deliver(self, source: str, envelopes: Sequence[Envelope]) -> None:
        await super().deliver(source, envelopes)
        if any(envelope.type in self._events for envelope in envelopes):
            self._on_order()


def consumers(database: Database, clock: Clock, on_order: Callable[[], None]) -> list[Consumer]:
    def order_for(transaction: Transaction, kind: Kind, spec: TableSpec) -> None:
        check_spec(spec)  # A table that can never open becomes a dead letter.
        orders.add_unless_opened(transaction, kind, spec, clock.now_ms())

    def open_table(transaction: Transaction, event: TableFormed) -> None:
        order_for(transaction, Kind.OPEN, event.spec)

    def void_unless_opened(transaction: Transaction, event: TableCalledOff | HoldOverdue) -> None:
        order_for(transaction, Kind.VOID_UNLESS_OPENED, event.spec)

    def leave(transaction: Transaction, event: SeatRevoked) -> None:
        now_ms = clock.now_ms()
        orders.add(transaction, Kind.LEAVE, event.table_id, now_ms, account_id=event.account_id)

    def mark_voided(transaction: Transaction, event: MatchVoided) -> None:
        voids.add(transaction, event.spec.table_id)
        orders.add(transaction, Kind.SHOW_VOIDED, event.spec.table_id, clock.now_ms())

    formed = _OrderTaker("table", database, clock, on_order)
    formed.on(TableFormed, open_table)
    others = _OrderTaker(ORDERS, database, clock, on_order)
    others.on(TableCalledOff, void_unless_opened)
    others.on(HoldOverdue, void_unless_opened)
    others.on(SeatRevoked, leave)
    others.on(MatchVoided, mark_voided)
    return [formed, others]
