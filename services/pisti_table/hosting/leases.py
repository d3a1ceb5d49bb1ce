"""Which replica owns which shard of the tables."""

import asyncio
import math
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Final

import structlog
from sqlalchemy import BigInteger, ColumnElement, cast, func, select

from pisti_platform.ids import SHARDS
from pisti_platform.refusals import Unavailable
from pisti_platform.storage.database import Database, Transaction
from pisti_table import metrics
from pisti_table.schema import leases, replicas

log = structlog.get_logger()

# An epoch by shard.
Epochs = dict[int, int]

_RENEW_SECONDS: Final = 1
_HURRIED_SECONDS: Final = 0.1
_LEASE_SECONDS: Final = 4
# The database's clock, as it is the only one that all replicas share.
_NOW_MS: Final[ColumnElement[int]] = cast(
    func.extract("epoch", func.clock_timestamp()) * 1000, BigInteger
)
_LEASES: Final = select(leases).order_by(leases.c.shard)


class Leases:
    def __init__(self, database: Database, on_change: Callable[[set[int], set[int]], None]) -> None:
        """`on_change` is given the shards lost and those gained."""
        self._database = database
        self._on_change = on_change
        self._held: Epochs = {}
        self._valid_until = math.inf
        self._is_wanted = asyncio.Event()

    def epoch_of(self, shard: int) -> int | None:
        if time.monotonic() > self._valid_until:
            self._hold({})
        return self._held.get(shard)

    async def problem(self) -> str | None:
        if time.monotonic() > self._valid_until:
            return "This replica cannot renew its leases, and so holds no table."
        return None

    async def take_all(self) -> None:
        """For one process, which the lock on its data folder keeps alone."""
        self._hold(await self._database.write(_take_all))

    async def share(self, address: str) -> None:
        while True:
            self._is_wanted.clear()
            with suppress(Unavailable):
                await self.renew(address)
            await asyncio.sleep(_HURRIED_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(_RENEW_SECONDS - _HURRIED_SECONDS):
                    await self._is_wanted.wait()

    def hurry(self) -> None:
        """For when somebody is waiting for a shard that has no owner."""
        self._is_wanted.set()

    async def renew(self, address: str) -> None:
        began = time.monotonic()
        if began > self._valid_until:
            self._hold({})
        held = await self._database.write(_renew, address, self._held)
        self._valid_until = began + _LEASE_SECONDS
        self._hold(held)

    async def give_up(self, address: str) -> None:
        self._hold({})
        with suppress(Unavailable):
            await self._database.write(_resign, address)

    def _hold(self, held: Epochs) -> None:
        lost = {shard for shard, _ in self._held.items() - held.items()}
        gained = {shard for shard, _ in held.items() - self._held.items()}
        self._held = held
        if lost or gained:
            metrics.SHARDS_OWNED.set(len(held))
            metrics.LEASE_CHANGES.inc(len(lost) + len(gained))
            log.debug("shards changed", lost=sorted(lost), gained=sorted(gained))
            self._on_change(lost, gained)


def owners(transaction: Transaction) -> dict[int, str]:
    owned = select(leases).join(replicas, replicas.c.address == leases.c.owner).where(_is_alive())
    return {row.shard: row.owner for row in transaction.execute(owned).all()}


def _is_alive() -> ColumnElement[bool]:
    # One that ends too far ahead dates from before a step back of the clock, or a failover.
    return replicas.c.expires_at_ms.between(_NOW_MS + 1, _NOW_MS + 2 * _LEASE_SECONDS * 1000)


def _take_all(transaction: Transaction) -> Epochs:
    rows = transaction.execute(
        leases.update().values(epoch=leases.c.epoch + 1).returning(leases.c.shard, leases.c.epoch)
    )
    return {row.shard: row.epoch for row in rows}


def _renew(transaction: Transaction, address: str, held: Mapping[int, int]) -> Epochs:
    """Keeps this replica alive, and moves it toward an even share of the shards."""
    expiry = {"expires_at_ms": _NOW_MS + _LEASE_SECONDS * 1000}
    transaction.execute(
        transaction.insert(replicas)
        .values(address=address, **expiry)
        .on_conflict_do_update(index_elements=[replicas.c.address], set_=expiry)
    )
    # Or a step of the clock could bring one back to life.
    addresses = select(replicas.c.address)
    dead = addresses.where(~_is_alive()).with_for_update(skip_locked=True)
    transaction.execute(replicas.delete().where(replicas.c.address.in_(dead)))
    alive = sorted({address, *transaction.execute(addresses.where(_is_alive())).scalars()})
    share = SHARDS // len(alive) + (alive.index(address) < SHARDS % len(alive))

    rows = transaction.execute(_LEASES).all()
    room = share - min(share, sum(held.get(row.shard) == row.epoch for row in rows))
    kept: Epochs = {}
    for shard, owner, epoch in rows:
        if held.get(shard) == epoch:
            if len(kept) < share:
                kept[shard] = epoch
            else:
                _hand_over(transaction, shard, epoch, None)
        # One under our address that we do not hold was an earlier process's, or lapsed with us.
        elif owner == address or owner not in alive:
            if room and _hand_over(transaction, shard, epoch, address):
                kept[shard] = epoch + 1
                room -= 1
            elif owner == address:
                _hand_over(transaction, shard, epoch, None)
    return kept


def _hand_over(transaction: Transaction, shard: int, epoch: int, owner: str | None) -> bool:
    """False if another replica came first."""
    changed = transaction.execute(
        leases.update()
        .where(leases.c.shard == shard, leases.c.epoch == epoch)
        .values(owner=owner, epoch=epoch + 1)
    )
    return changed.rowcount == 1


def _resign(transaction: Transaction, address: str) -> None:
    transaction.execute(replicas.delete().where(replicas.c.address == address))
