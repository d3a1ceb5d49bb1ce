"""Rows are stored by shard, and a replica may own only some of a shard's leases."""

from collections.abc import Collection
from itertools import count
from typing import Any

from sqlalchemy import Select, bindparam

from pisti_platform.storage.database import AnyRow, Transaction
from pisti_table_link.leases import lease_of, shard_of_lease


def paged(query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    """Makes an ordered query with `table_id` and `shard` fit for `first_owned`."""
    in_shards = query.selected_columns.shard.in_(bindparam("shards", expanding=True))
    return query.where(in_shards).limit(bindparam("most")).offset(bindparam("skipped"))


def first_owned(
    transaction: Transaction,
    query: Select[*tuple[Any, ...]],
    leases: Collection[int],
    most: int,
    **values: object,
) -> list[AnyRow]:
    owned, shards = set(leases), sorted(set(map(shard_of_lease, leases)))
    found: list[AnyRow] = []
    for skipped in count(step=most):
        rows = transaction.execute(query, shards=shards, most=most, skipped=skipped, **values).all()
        found += [row for row in rows if lease_of(row.table_id) in owned]
        if len(rows) < most or len(found) >= most:
            break
    return found[:most]
