"""Checks each reservation's VIP flag, which fixes the commission."""

from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from typing import Final

from sqlalchemy import select

from pisti_accounts.idempotent_calls import Kind
from pisti_accounts.protection.reservations import Reservation
from pisti_accounts.schema import reports, reservations
from pisti_contracts.protection_pb2 import StakesReserved
from pisti_platform.auditing.scopes import (
    Scope,
    about_tables,
    rows_by,
    rows_from,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.storage.database import Transaction

# A change of VIP and a reservation that are this close may have committed in either order.
_RACE_MS: Final = 1000

# When VIP was set, and until when.
_Change = tuple[int, int]


# Each reservation's table, with the changes of its account's VIP that can bear on it.
_CHANGES: Final = select(reservations.c.table_id).join_from(
    reports,
    reservations,
    (reservations.c.account_id == reports.c.account_id)
    & (reports.c.kind == Kind.VIP.value)
    & (reports.c.at_ms <= reservations.c.at_ms + _RACE_MS),
)
SCOPE: Final = Scope(
    "vip",
    [rows_by(reservations.c.table_id), rows_from(reports, _CHANGES)],
    about_tables(StakesReserved),
)


async def vip_faults(heard: Slice) -> AsyncIterator[str]:
    stored, changes = heard.read(_read)
    said = {
        (event.spec.table_id, one.account_id): one.vip
        async for event in heard.events(StakesReserved)
        if not any(one.refusal for one in event.reservations)
        for one in event.reservations
    }
    for one in stored:
        # One that was made by a call has no event.
        key = (one.table_id, one.account_id)
        possible = {said[key]} if key in said else _possible(changes[one.account_id], one.at_ms)
        if one.vip not in possible:
            state = "as a VIP, but was none" if one.vip else "as no VIP, but was one"
            yield f"account {one.account_id} staked at {one.table_id} {state}"


def _read(transaction: Transaction) -> tuple[list[Reservation], dict[str, list[_Change]]]:
    changes = defaultdict(list)
    for row in transaction.execute(select(reports).distinct()):
        changes[row.account_id].append((row.at_ms, row.amount))
    return [Reservation(*row) for row in transaction.execute(select(reservations))], changes


def _possible(changes: Sequence[_Change], at_ms: int) -> set[bool]:
    last_ms = max((set_ms for set_ms, _ in changes if set_ms < at_ms - _RACE_MS), default=None)
    since_ms = at_ms - _RACE_MS if last_ms is None else last_ms - _RACE_MS
    possible = {
        at_ms < until for set_ms, until in changes if since_ms <= set_ms <= at_ms + _RACE_MS
    }
    return possible | {False} if last_ms is None else possible
