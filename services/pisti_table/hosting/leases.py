"""The leases that this replica holds. Each database grants those of its own shards."""

import asyncio
import math
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Final

import structlog

from pisti_contracts.table_link_pb2 import ListOwnersRequest, ListOwnersResponse
from pisti_platform import deadlines
from pisti_platform.ids import SHARDS
from pisti_platform.refusals import Unavailable, unavailable
from pisti_platform.storage.database import Database
from pisti_platform.tasks import leave_running
from pisti_table import metrics
from pisti_table.hosting import lease_store
from pisti_table.hosting.lease_store import Epochs
from pisti_table_link.leases import LEASES, LEASES_A_SHARD, leases_in, shard_of_lease

log = structlog.get_logger()

_RENEW_SECONDS: Final = 1
_HURRIED_SECONDS: Final = 0.1
# A caller that routes by shard may ask only when it has lost its way.
_WHOLE_SHARDS_SECONDS: Final = 3600
# In one renewal the replicas give up their parts of a shard, and in the next one takes it.
_GATHER_SECONDS: Final = 3
# Less than a router waits for the owners.
_LOOK_UP_SECONDS: Final = 1


class Leases:
    def __init__(self, database: Database, on_change: Callable[[set[int], set[int]], None]) -> None:
        """`on_change` is given the leases lost and those gained."""
        self._on_change = on_change
        homes = [database.part_of(shard) for shard in range(SHARDS)]
        grants = {
            part: _Grant(part, {n for n, home in enumerate(homes) if home is part}, self._changed)
            for part in homes
        }
        self._grants = list(grants.values())
        self._by_lease = [grants[homes[shard_of_lease(lease)]] for lease in range(LEASES)]
        self._whole_until = self._gathered_by = -math.inf

    def epoch_of(self, lease: int) -> int | None:
        return self._by_lease[lease].valid().get(lease)

    def held(self) -> list[int]:
        return [lease for grant in self._grants for lease in grant.valid()]

    async def problem(self) -> str | None:
        if not (lapsed := [grant for grant in self._grants if grant.has_lapsed]):
            return None
        if lapsed == self._grants:
            return "This replica cannot renew its leases, and so holds no table."
        shards = ", ".join(str(shard) for grant in lapsed for shard in sorted(grant.shards))
        return f"This replica cannot renew its leases in the shards {shards}."

    async def take_all(self) -> None:
        """For one process, which the lock on its data folder keeps alone."""
        for grant in self._grants:
            grant.hold(await grant.database.write(lease_store.take_all))

    async def share(self, address: str) -> None:
        async with asyncio.TaskGroup() as group:
            for grant in self._grants:
                group.create_task(self._keep_renewing(grant, address))

    def hurry(self) -> None:
        """For when somebody is waiting for a lease that has no owner."""
        for grant in self._grants:
            grant.is_wanted.set()

    async def renew(self, address: str) -> None:
        for grant in self._grants:
            await self._renew(grant, address)

    async def give_up(self, address: str) -> None:
        await asyncio.gather(*(grant.give_up(address) for grant in self._grants))

    async def list_owners(self, request: ListOwnersRequest) -> ListOwnersResponse:
        """A caller that knows only shards makes the replicas keep each shard with one owner."""
        owners = await (self._owners() if request.by_lease else self._gather_shards())
        if len(owners) < LEASES:
            self.hurry()
        return ListOwnersResponse(
            addresses=_by_shard(owners), lease_addresses=owners if request.by_lease else {}
        )

    async def _gather_shards(self) -> dict[int, str]:
        """Such a caller expects a sound cluster to list every shard, so it waits for split ones."""
        if self._may_split:
            log.info("shards are kept whole, as a caller routes by shard")
        self._whole_until = time.monotonic() + _WHOLE_SHARDS_SECONDS
        owners = await self._owners()
        if _splits_a_shard(owners):
            self._gathered_by = time.monotonic() + _GATHER_SECONDS
        last_look_at = min(self._gathered_by, deadlines.current()) - 2 * _HURRIED_SECONDS
        while len(_by_shard(owners)) < SHARDS and time.monotonic() < last_look_at:
            self.hurry()
            await asyncio.sleep(_HURRIED_SECONDS)
            owners = await self._owners()
        return owners

    @property
    def _may_split(self) -> bool:
        return time.monotonic() > self._whole_until

    async def _owners(self) -> dict[int, str]:
        """For a database that does not answer, what was known before stands."""
        if len(self._grants) == 1:
            return await self._grants[0].database.read(lease_store.owners)
        answering = [grant for grant in self._grants if not grant.has_lapsed] or self._grants
        looks = [asyncio.create_task(grant.look_up_owners()) for grant in answering]
        for look in looks:
            leave_running(look)
        done, _ = await asyncio.wait(looks, timeout=_LOOK_UP_SECONDS)
        if all(look.exception() for look in done):
            raise unavailable("The database")
        return {lease: owner for grant in self._grants for lease, owner in grant.owners.items()}

    async def _keep_renewing(self, grant: "_Grant", address: str) -> None:
        while True:
            grant.is_wanted.clear()
            with suppress(Unavailable):
                await self._renew(grant, address)
            await asyncio.sleep(_HURRIED_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(_RENEW_SECONDS - _HURRIED_SECONDS):
                    await grant.is_wanted.wait()

    async def _renew(self, grant: "_Grant", address: str) -> None:
        began = time.monotonic()
        try:
            held = await grant.database.write(
                lease_store.renew, address, grant.shards, grant.valid(), may_split=self._may_split
            )
        except Unavailable:
            if grant.valid_until == math.inf:  # It has never answered.
                grant.valid_until = began
            raise
        grant.valid_until = began + lease_store.LEASE_SECONDS
        grant.hold(held)

    def _changed(self, lost: set[int], gained: set[int]) -> None:
        held = sum(len(grant.held) for grant in self._grants)
        metrics.LEASES_OWNED.set(held)
        metrics.SHARDS_OWNED.set(held / LEASES_A_SHARD)
        metrics.LEASE_CHANGES.inc((len(lost) + len(gained)) / LEASES_A_SHARD)
        log.debug("leases changed", lost=sorted(lost), gained=sorted(gained))
        self._on_change(lost, gained)


def _by_shard(owners: Mapping[int, str]) -> dict[int, str]:
    return {
        shard: owner
        for shard in range(SHARDS)
        if (owner := lease_store.sole_owner(map(owners.get, leases_in(shard))))
    }


def _splits_a_shard(owners: Mapping[int, str]) -> bool:
    return any(len(set(map(owners.get, leases_in(shard)))) > 1 for shard in range(SHARDS))


class _Grant:
    """What one database has granted. It lapses by itself, whatever the others do."""

    def __init__(
        self,
        database: Database,
        shards: Collection[int],
        on_change: Callable[[set[int], set[int]], None],
    ) -> None:
        self.database = database
        self.shards = shards
        self.held: Epochs = {}
        self.valid_until = math.inf
        self.is_wanted = asyncio.Event()
        self.owners: dict[int, str] = {}
        self._on_change = on_change

    @property
    def has_lapsed(self) -> bool:
        return time.monotonic() > self.valid_until

    def valid(self) -> Epochs:
        if time.monotonic() > self.valid_until:
            self.hold({})
        return self.held

    def hold(self, held: Epochs) -> None:
        lost = {lease for lease, _ in self.held.items() - held.items()}
        gained = {lease for lease, _ in held.items() - self.held.items()}
        self.held = held
        if lost or gained:
            self._on_change(lost, gained)

    async def look_up_owners(self) -> None:
        self.owners = await self.database.read(lease_store.owners)

    async def give_up(self, address: str) -> None:
        self.hold({})
        with suppress(Unavailable):
            await self.database.write(lease_store.resign, address)
