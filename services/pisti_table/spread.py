"""What `pisti spread-logs` must know to move a shard. Rows with a `shard` go with that shard."""

from typing import Final

from pisti_table.hosting.lease_store import close_shard, living, open_shard
from pisti_table.schema import leases, orders, shard_leases, voids

__all__ = ["IN_MAIN", "KEY", "LEASES", "close_shard", "living", "open_shard"]

# Rows that have no `shard` go with the shard of this column.
KEY: Final = "table_id"
# Consumers write these, in the transaction that moves their cursors.
IN_MAIN: Final = (orders.name, voids.name)
# Not copied, but made afresh by `open_shard`.
LEASES: Final = (leases.name, shard_leases.name)
