"""Seals the matches whose replica did not: it stopped just then, or was of the first release.

It follows TableClosed through the service's own outbox, so it looks at each match once.
"""

from contextlib import suppress
from typing import Final

import structlog
from google.protobuf.message import DecodeError
from sqlalchemy import bindparam, exists, select, text

from pisti_contracts.table_pb2 import TableClosed
from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable
from pisti_platform.storage import outbox, schema
from pisti_platform.storage.database import Database, Transaction
from pisti_platform.topics import topic_of
from pisti_table.log.sealer import Sealer
from pisti_table.schema import seals, seals_checked

log = structlog.get_logger()

_IDLE_MS: Final = 30_000
_MATCHES_A_STEP: Final = 10
_EVENTS_A_SHARD: Final = 1000
# After each step it rests so many times as long as the step took.
_RESTS: Final = 4
_LONGEST_REST_MS: Final = 1000

_CLOSED: Final = TableClosed.DESCRIPTOR.full_name
_EVENT: Final = schema.outbox.c
_UNSEALED: Final = (
    select(_EVENT.position, _EVENT.key, _EVENT.payload)
    .where(
        _EVENT.shard == bindparam("shard"),
        _EVENT.position.between(bindparam("first"), bindparam("last")),
        _EVENT.type == _CLOSED,
        ~exists().where(seals.c.table_id == _EVENT.key),
    )
    .order_by(_EVENT.position)
    .limit(bindparam("most"))
)
_CHECKED: Final = select(seals_checked)
_ADVANCE: Final = text(
    "INSERT INTO seals_checked (shard, position) VALUES (:shard, :position) "
    "ON CONFLICT (shard) DO UPDATE SET position = excluded.position "
    "WHERE seals_checked.position < excluded.position"
)


class LateSeals:
    def __init__(self, database: Database, sealer: Sealer, clock: Clock) -> None:
        self._sealer = sealer
        self._database = database
        self._clock = clock

    async def keep_sealing(self) -> None:
        while True:
            began_ms, is_more = self._clock.steady_ms(), False
            with suppress(Unavailable):
                is_more = await self._step()
            spent_ms = self._clock.steady_ms() - began_ms
            if rest_ms := min(_RESTS * spent_ms, _LONGEST_REST_MS) if is_more else _IDLE_MS:
                await self._clock.sleep(rest_ms / 1000)

    async def _step(self) -> bool:
        """Gives whether more is left."""
        unsealed, reached, is_more = await self._database.read(_next_unsealed)
        if reached:
            closed = [_closed(table_id, payload) for table_id, payload in unsealed]
            if played := [one for one in closed if one and not one.outcome.void_reason]:
                await self._sealer.seal(played)
            await self._database.write(_advance, reached)
        return is_more


def _closed(table_id: str, payload: bytes) -> TableClosed | None:
    with suppress(DecodeError):
        if (closed := TableClosed.FromString(payload)).spec.table_id == table_id:
            return closed
    log.error("a match cannot be sealed, as its TableClosed is damaged", table_id=table_id)
    return None


def checked(transaction: Transaction) -> outbox.Positions:
    """Each played match whose TableClosed lies up to here has its seal."""
    return dict(transaction.execute(_CHECKED).all())


def _next_unsealed(
    transaction: Transaction,
) -> tuple[list[tuple[str, bytes]], outbox.Positions, bool]:
    """Table ids with their TableClosed, how far the search came, and whether more is left."""
    passed, heads = checked(transaction), outbox.heads(transaction)
    behind = [one for one in topic_of(TableClosed).shards if heads.get(one, 0) > passed.get(one, 0)]
    trimmed = outbox.trimmed(transaction) if behind else {}
    unsealed: list[tuple[str, bytes]] = []
    reached: outbox.Positions = {}
    for shard in behind:
        if not (room := _MATCHES_A_STEP - len(unsealed)):
            break
        first = passed.get(shard, 0) + 1
        if first <= trimmed.get(shard, 0):  # Only after a rebuild has set the search back.
            found, reached[shard] = _unsealed_in_archive(transaction, shard, first)
            unsealed += found
            break
        last = min(heads[shard], first + _EVENTS_A_SHARD)
        rows = transaction.execute(_UNSEALED, shard=shard, first=first, last=last, most=room).all()
        unsealed += [(row.key, row.payload) for row in rows]
        reached[shard] = rows[-1].position if len(rows) == room else last
    return unsealed, reached, any(reached.get(shard) != heads[shard] for shard in behind)


def _unsealed_in_archive(
    transaction: Transaction, shard: int, first: int
) -> tuple[list[tuple[str, bytes]], int]:
    batch = outbox.read_after(
        transaction, topic_of(TableClosed).source, {shard: first - 1}, [shard]
    )
    closed = {one.key: one.payload for one in batch if one.type == _CLOSED}
    marked = set(transaction.execute(select(seals).where(seals.c.table_id.in_(closed))).scalars())
    return [one for one in closed.items() if one[0] not in marked], batch[-1].position


def _advance(transaction: Transaction, reached: outbox.Positions) -> None:
    for shard, position in sorted(reached.items()):
        transaction.execute(_ADVANCE, shard=shard, position=position)
