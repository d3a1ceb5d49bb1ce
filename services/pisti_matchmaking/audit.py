"""Checks claims against the tables, stakes against the wallet, and copies against their sources."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from sqlalchemy import select

from pisti_contracts.matchmaking_pb2 import StakesRequested, TableFormed
from pisti_contracts.table_pb2 import MODE_LOUNGE, TableClosed, TableSpec
from pisti_contracts.wallet_pb2 import StakesHeld, StakesRefused
from pisti_matchmaking import rebuild, schema
from pisti_matchmaking.formation import claims
from pisti_matchmaking.formation import store as formations
from pisti_matchmaking.formation.claims import Claim, Kind
from pisti_matchmaking.formation.rules import Stage
from pisti_matchmaking.lounges import same_opponents
from pisti_matchmaking.queue.separations_projection import wrong_separations
from pisti_platform.inspection import Inspection
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction


class _Snapshot(NamedTuple):
    published: outbox.Positions
    # By the service that published them.
    heard: dict[str, outbox.Positions]
    tables_with_seats: set[str]
    tables_staking: set[str]
    unfounded: list[Claim]
    tables_uncounted: set[str]


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    snapshot = await inspection.database.read(_snapshot)
    for check in (_seats, _stakes, _meetings):
        async for fault in check(inspection, snapshot):
            yield fault
    for wrong in await rebuild.wrong_ratings(inspection):
        yield f"account {wrong.account_id} is paired by a rating that is not the league's"
    for (one, other, cause), _, _ in await wrong_separations(inspection):
        yield f"the {cause} of accounts {one} and {other} is not stored as it was published"


async def _seats(inspection: Inspection, snapshot: _Snapshot) -> AsyncIterator[str]:
    for claim in snapshot.unfounded:
        yield f"account {claim.account_id} has a seat at {claim.place}, which has none for it"
    async for closed in inspection.published(TableClosed, up_to=snapshot.heard["table"]):
        if closed.spec.table_id in snapshot.tables_with_seats:
            yield f"table {closed.spec.table_id} is over, but seats there are still held"


async def _stakes(inspection: Inspection, snapshot: _Snapshot) -> AsyncIterator[str]:
    ours, wallet = snapshot.published, snapshot.heard["wallet"]
    requested = {
        event.spec.table_id: event.spec
        async for event in inspection.published(StakesRequested, up_to=ours)
    }
    held = {event.table_id async for event in inspection.published(StakesHeld, up_to=wallet)}
    refused = {event.table_id async for event in inspection.published(StakesRefused, up_to=wallet)}
    for table_id in sorted(snapshot.tables_staking & (held | refused)):
        yield f"table {table_id} still waits for stakes that the wallet has answered for"

    formed = set()
    async for event in inspection.published(TableFormed, up_to=ours):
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


async def _meetings(inspection: Inspection, snapshot: _Snapshot) -> AsyncIterator[str]:
    # Not only those heard: a table can also be asked for its outcome.
    closed = inspection.published(TableClosed)
    void = {one.spec.table_id async for one in closed if one.outcome.void_reason}
    for table_id in sorted(snapshot.tables_uncounted - void):
        yield f"table {table_id} does not count toward the same-opponent rule"


def _is_as_requested(formed: TableSpec, requested: TableSpec | None) -> bool:
    if requested and not formed.open_by_ms:  # called off
        requested.ClearField("open_by_ms")
    return formed == requested


def _snapshot(transaction: Transaction) -> _Snapshot:
    at_tables = claims.where(transaction, schema.claims.c.kind.in_((Kind.STAKING, Kind.SEAT)))
    staking = select(schema.formations.c.table_id).where(schema.formations.c.stage == Stage.STAKING)
    return _Snapshot(
        published=outbox.heads(transaction),
        heard={
            source: outbox.read_cursors(transaction, "matchmaking", source)
            for source in ("table", "wallet")
        },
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
