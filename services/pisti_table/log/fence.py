"""Keeps a replica that has lost a lease from writing to its tables."""

from collections.abc import Iterable
from typing import Final

import orjson
from sqlalchemy import ARRAY, Integer, any_, bindparam, select

from pisti_platform.storage.database import Transaction
from pisti_table.schema import leases, shard_leases
from pisti_table_link.leases import lease_of, shard_of_lease

_EPOCHS: Final = select(leases.c.lease, leases.c.epoch)
# One value in, so that the statement is the same however many are asked for. One row out, as the
# driver gives up the interpreter lock for each row, and in a busy process waits to get it back.
_SQLITE_EPOCHS: Final = (
    "SELECT json_group_array(json_array(lease, epoch)) FROM table_leases "
    "WHERE lease IN (SELECT value FROM json_each(?))"
)
# The share lock makes a takeover wait for this commit, or this commit see the takeover.
_LOCKED_EPOCHS: Final = (
    _EPOCHS.where(leases.c.lease == any_(bindparam("leases", type_=ARRAY(Integer))))
    .order_by(leases.c.shard, leases.c.lease)
    .with_for_update(read=True)
)


def epochs(transaction: Transaction, table_ids: Iterable[str]) -> dict[str, int | None]:
    """They hold until the commit. None for a table whose shard lies in another database."""
    wanted = {table_id: lease_of(table_id) for table_id in table_ids}
    numbers = list(set(wanted.values()))
    if transaction.is_postgres:
        found = dict(transaction.execute(_LOCKED_EPOCHS, leases=numbers).all())
    else:
        pairs = transaction.connection.exec_driver_sql(_SQLITE_EPOCHS, (str(numbers),))
        found = dict(orjson.loads(pairs.scalar_one()))
    return {table_id: found.get(lease) for table_id, lease in wanted.items()}


def lock_out_appends(transaction: Transaction, table_id: str) -> None:
    """Until the commit. A replica of an earlier release locks the shard's row instead."""
    lease = lease_of(table_id)
    transaction.execute(
        select(shard_leases).filter_by(shard=shard_of_lease(lease)).with_for_update()
    )
    transaction.execute(select(leases).filter_by(lease=lease).with_for_update())
