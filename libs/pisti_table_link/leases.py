"""The lease that each table falls in. A lease has one owner."""

import zlib
from typing import Final

from pisti_platform.ids import SHARDS

# A multiple of the shards, so that each lease lies within one of them.
LEASES: Final = 256
LEASES_A_SHARD: Final = LEASES // SHARDS


def lease_of(table_id: str) -> int:
    return zlib.crc32(table_id.encode()) % LEASES


def shard_of_lease(lease: int) -> int:
    return lease % SHARDS


def leases_in(shard: int) -> range:
    return range(shard, LEASES, SHARDS)
