"""Finds live tables for onlookers."""

from collections.abc import Sequence
from typing import Final

from sqlalchemy import select

from pisti_contracts import matchmaking_pb2 as pb
from pisti_contracts.table_pb2 import TableSpec
from pisti_matchmaking.formation.claims import Kind
from pisti_matchmaking.formation.rules import Stage
from pisti_matchmaking.lounges.rules import HAS_ODA
from pisti_matchmaking.schema import claims, formations
from pisti_matchmaking.watching import rules
from pisti_platform.storage.database import Transaction

# Only the newest tables are looked at, so that the cost does not grow with the site.
_NEWEST: Final = 200
_RECENT_MS: Final = 3_600_000
_LISTED: Final = 20
_LIVE: Final = select(formations.c.spec).filter_by(stage=Stage.FORMED, closed_at_ms=None)


def seated(transaction: Transaction, account_ids: Sequence[str]) -> pb.ListSeatedResponse:
    query = (
        select(claims.c.account_id, formations.c.spec)
        .join(formations, formations.c.table_id == claims.c.place)
        .where(claims.c.account_id.in_(account_ids), claims.c.kind == Kind.SEAT)
        .order_by(claims.c.since_ms, claims.c.account_id)
    )
    specs = {row.account_id: TableSpec.FromString(row.spec) for row in transaction.execute(query)}
    watchable = {account_id: spec for account_id, spec in specs.items() if spec.watchable}
    return pb.ListSeatedResponse(account_ids=list(specs), watchable_tables=watchable)


def to_feature(transaction: Transaction, kept_ids: Sequence[str], now_ms: int) -> list[TableSpec]:
    kept = _LIVE.where(formations.c.table_id.in_(kept_ids))
    newest = (
        _LIVE.where(formations.c.open_by_ms > now_ms - _RECENT_MS)
        .order_by(formations.c.open_by_ms.desc())
        .limit(_NEWEST)
    )
    stored = {spec for query in (kept, newest) for spec in transaction.execute(query).scalars()}
    ranked = rules.to_feature(map(TableSpec.FromString, stored), HAS_ODA)
    return [spec for at, spec in enumerate(ranked) if at < _LISTED or spec.table_id in kept_ids]
