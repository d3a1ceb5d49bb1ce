"""Checks claims against the tables, stakes against the wallet, and copies against their sources."""

from collections.abc import AsyncIterator
from typing import Final, NamedTuple

from sqlalchemy import select

from pisti_contracts.maintenance_pb2 import MaintenanceChanged
from pisti_contracts.matchmaking_pb2 import StakesRequested, TableCalledOff, TableFormed
from pisti_contracts.table_pb2 import MODE_LOUNGE, TableClosed, TableSpec
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_contracts.wallet_pb2 import StakesHeld, StakesRefused
from pisti_matchmaking import schema
from pisti_matchmaking.consumers import PLAYERS_CONSUMER
from pisti_matchmaking.formation import claims
from pisti_matchmaking.formation import store as formations
from pisti_matchmaking.formation.claims import Claim, Kind
from pisti_matchmaking.formation.rules import Stage
from pisti_matchmaking.lounges import same_opponents
from pisti_matchmaking.maintenance import store as maintenance
from pisti_matchmaking.rebuild import PROJECTIONS
from pisti_platform.auditing.scopes import (
    Scope,
    about_tables,
    rows_by,
    whole,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.auditing.slicing import faults_in
from pisti_platform.inspection import Inspection
from pisti_platform.projections import (
    projection_faults,
)
from pisti_platform.storage.database import Transaction

_AT_A_TABLE: Final = schema.claims.c.kind.in_((Kind.STAKING, Kind.SEAT))
_TABLES: Final = Scope(
    "tables",
    [
        rows_by(schema.claims.c.place, where=_AT_A_TABLE),
        rows_by(schema.formations.c.table_id),
        rows_by(schema.meetings.c.table_id),
    ],
    about_tables(
        StakesRequested,
        StakesHeld,
        StakesRefused,
        TableFormed,
        TableCalledOff,
        TableClosed,
        MatchVoided,
    ),
)
_MAINTENANCE: Final = Scope(
    "maintenance", [whole(schema.maintenance)], {MaintenanceChanged: lambda _: ""}
)


class _Snapshot(NamedTuple):
    tables_with_seats: set[str]
    tables_staking: set[str]
    unfounded: list[Claim]
    tables_uncounted: set[str]


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    for scope, check in ((_TABLES, _table_faults), (_MAINTENANCE, _maintenance_faults)):
        async for fault in faults_in(inspection, scope, check):
            yield fault
    async for fault in projection_faults(inspection, PROJECTIONS):
        yield fault


async def _table_faults(heard: Slice) -> AsyncIterator[str]:
    snapshot = heard.read(_snapshot)
    for check in (_tables, _stakes):
        async for fault in check(snapshot, heard):
            yield fault
    counted = heard.read(same_opponents.counted)
    async for voided in heard.events(MatchVoided, PLAYERS_CONSUMER):
        if voided.spec.table_id in counted:
            yield f"voided table {voided.spec.table_id} counts toward the same-opponent rule"


async def _maintenance_faults(heard: Slice) -> AsyncIterator[str]:
    on = heard.read(maintenance.current)
    published = [False, *[changed.on async for changed in heard.events(MaintenanceChanged)]]
    if published[-1] != bool(on):
        yield f"maintenance is {'on' if on else 'off'}, but that was not published"


async def _tables(snapshot: _Snapshot, heard: Slice) -> AsyncIterator[str]:
    for claim in snapshot.unfounded:
        yield f"account {claim.account_id} has a seat at {claim.place}, which has none for it"
    uncounted = set(snapshot.tables_uncounted)
    async for closed in heard.events(TableClosed):
        if closed.spec.table_id in snapshot.tables_with_seats:
            yield f"table {closed.spec.table_id} is over, but seats there are still held"
    # Heard or not: a table can also be asked for its outcome.
    async for closed in heard.published(TableClosed):
        if closed.outcome.void_reason:
            uncounted.discard(closed.spec.table_id)
    async for voided in heard.published(MatchVoided):
        uncounted.discard(voided.spec.table_id)
    for table_id in sorted(uncounted):
        yield f"table {table_id} does not count toward the same-opponent rule"


async def _stakes(snapshot: _Snapshot, heard: Slice) -> AsyncIterator[str]:
    requested = {event.spec.table_id: event.spec async for event in heard.events(StakesRequested)}
    held = {event.table_id async for event in heard.events(StakesHeld)}
    refused = {event.table_id async for event in heard.events(StakesRefused)}
    for table_id in sorted(snapshot.tables_staking & (held | refused)):
        yield f"table {table_id} still waits for stakes that the wallet has answered for"

    formed = set()
    async for event in heard.events(TableFormed):
        spec, table_id = event.spec, event.spec.table_id
        if table_id in formed:
            yield f"table {table_id} was formed twice"
        formed.add(table_id)
        if bool(spec.stake) != (spec.mode == MODE_LOUNGE and not spec.repeat_opponent):
            yield f"table {table_id} has a stake of {spec.stake}, which does not fit its mode"
        if spec.stake and table_id not in held:
            yield f"table {table_id} was formed before its stakes were held"
        elif spec.stake and not _is_as_requested(spec, requested.get(table_id)):
            yield f"table {table_id} was not formed as its stakes were requested"
    async for off in heard.events(TableCalledOff):
        if (table_id := off.spec.table_id) in formed:
            yield f"table {table_id} was both formed and called off"
        elif table_id not in held or off.spec != requested.get(table_id):
            yield f"table {table_id} was called off, but no such stakes were held"


def _is_as_requested(formed: TableSpec, requested: TableSpec | None) -> bool:
    if requested and not formed.open_by_ms:  # How the first release calls a table off.
        requested.ClearField("open_by_ms")
    return formed == requested


def _snapshot(transaction: Transaction) -> _Snapshot:
    at_tables = claims.where(transaction, _AT_A_TABLE)
    staking = select(schema.formations.c.table_id).where(schema.formations.c.stage == Stage.STAKING)
    return _Snapshot(
        tables_with_seats={claim.place for claim in at_tables},
        tables_staking=set(transaction.execute(staking).scalars()),
        unfounded=[claim for claim in at_tables if not _is_founded(transaction, claim)],
        tables_uncounted=same_opponents.uncounted(transaction),
    )


def _is_founded(transaction: Transaction, claim: Claim) -> bool:
    formation = formations.find(transaction, claim.place)
    stage = Stage.STAKING if claim.kind == Kind.STAKING else Stage.FORMED
    return bool(
        formation and formation.stage == stage and claim.account_id in formation.account_ids
    )
