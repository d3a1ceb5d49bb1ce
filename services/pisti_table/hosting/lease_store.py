"""The leases and the living replicas, as one database stores them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Final

from sqlalchemy import BigInteger, ColumnElement, cast, func, select

from pisti_platform.storage.database import Transaction
from pisti_platform.storage.one_statement import one_statement
from pisti_table.hosting import shares
from pisti_table.hosting.shares import Lease, Move
from pisti_table.schema import leases, replicas, shard_leases
from pisti_table_link.leases import leases_in

# An epoch by lease.
Epochs = dict[int, int]

LEASE_SECONDS: Final = 4
# The database's clock, as it is the only one that all replicas share.
_NOW_MS: Final[ColumnElement[int]] = cast(
    func.extract("epoch", func.clock_timestamp()) * 1000, BigInteger
)
# Whoever locks several does so in this order.
_LEASES: Final = select(leases).order_by(leases.c.shard, leases.c.lease)


@one_statement
def owners(transaction: Transaction) -> dict[int, str]:
    """By lease."""
    owned = select(leases).join(replicas, replicas.c.address == leases.c.owner).where(_is_alive())
    return {row.lease: row.owner for row in transaction.execute(owned).all()}


def living(transaction: Transaction) -> list[str]:
    return sorted(transaction.execute(select(replicas.c.address).where(_is_alive())).scalars())


@one_statement
def has_old_replica(transaction: Transaction) -> bool:
    """Whether a replica of a release that leased only whole shards is alive."""
    old = select(replicas).where(replicas.c.splits_shards.is_(None))
    # SQLite has no clock of that kind, and its one process has no row.
    return transaction.is_postgres and bool(transaction.execute(old.where(_is_alive())).first())


def take_all(transaction: Transaction) -> Epochs:
    raised = leases.update().values(epoch=leases.c.epoch + 1)
    return dict(transaction.execute(raised.returning(leases.c.lease, leases.c.epoch)).all())


def renew(
    transaction: Transaction,
    address: str,
    shards: Collection[int],
    held: Mapping[int, int],
    *,
    may_split: bool,
) -> Epochs:
    """Keeps this replica alive, and moves it toward an even share of the shards' leases."""
    own = {"expires_at_ms": _NOW_MS + LEASE_SECONDS * 1000, "splits_shards": may_split}
    transaction.execute(
        transaction.insert(replicas)
        .values(address=address, **own)
        .on_conflict_do_update(index_elements=[replicas.c.address], set_=own)
    )
    # Or a step of the clock could bring one back to life.
    dead = select(replicas.c.address).where(~_is_alive()).with_for_update(skip_locked=True)
    transaction.execute(replicas.delete().where(replicas.c.address.in_(dead)))
    others = select(replicas.c.address, replicas.c.splits_shards).where(_is_alive())
    alive = {address: may_split} | dict(transaction.execute(others).all())

    rows = [Lease(*row) for row in transaction.execute(_LEASES).all() if row.shard in shards]
    moves = shares.moves(rows, held, address, sorted(alive), whole_shards=not all(alive.values()))
    kept = {row.lease: row.epoch for row in rows if held.get(row.lease) == row.epoch}
    for move in moves:
        for one in move.leases:
            kept.pop(one.lease, None)
    handed = _hand_over(transaction, moves) if moves else []
    return kept | {one.lease: one.epoch for one in handed if one.owner}


def resign(transaction: Transaction, address: str) -> None:
    transaction.execute(replicas.delete().where(replicas.c.address == address))


def close_shard(transaction: Transaction, shard: int) -> None:
    """Waits for the appends under way. After it no replica can write the shard's logs here."""
    for table in (shard_leases, leases):
        transaction.execute(table.delete().where(table.c.shard == shard))


def open_shard(transaction: Transaction, shard: int) -> None:
    close_shard(transaction, shard)
    # Above every epoch that the shard has had, here or elsewhere.
    epoch = transaction.execute(select(_NOW_MS)).scalar_one()
    transaction.insert_rows(shard_leases, [(shard, None, epoch, epoch)])
    transaction.insert_rows(leases, [(lease, shard, None, epoch) for lease in leases_in(shard)])


def sole_owner(owners: Iterable[str | None]) -> str | None:
    first, *others = set(owners)
    return None if others else first


def _is_alive() -> ColumnElement[bool]:
    # One that ends too far ahead dates from before a step back of the clock, or a failover.
    return replicas.c.expires_at_ms.between(_NOW_MS + 1, _NOW_MS + 2 * LEASE_SECONDS * 1000)


def _hand_over(transaction: Transaction, moves: Sequence[Move]) -> list[Lease]:
    """Gives the leases that changed hands. A move is left out if another replica came first."""
    shards = {one.shard for move in moves for one in move.leases}
    # While a shard's row is locked, none of its leases changes hands.
    locked = select(shard_leases.c.shard, shard_leases.c.epoch).order_by(shard_leases.c.shard)
    locked = locked.where(shard_leases.c.shard.in_(shards)).with_for_update()
    shard_epochs = dict(transaction.execute(locked).all())
    rows = transaction.execute(_LEASES.where(leases.c.shard.in_(shards))).all()
    current = {row.lease: Lease(*row) for row in rows}
    handed = [
        one._replace(owner=move.owner, epoch=one.epoch + 1)
        for move in moves
        if all(current.get(one.lease) == one for one in move.leases)
        for one in move.leases
    ]
    transaction.insert_rows(leases, handed, replacing=True)

    current |= {one.lease: one for one in handed}
    copies: list[tuple[object, ...]] = []
    for shard in sorted({one.shard for one in handed}):
        owner = sole_owner(current[lease].owner for lease in leases_in(shard))
        copies.append((shard, owner, shard_epochs[shard] + 1, shard_epochs[shard] + 1))
    transaction.insert_rows(shard_leases, copies, replacing=True)
    return handed
