"""Suspicions of cheating. A detector calls `raise_flag`; a person decides."""

from collections.abc import Collection, Mapping
from typing import Final

import orjson
from sqlalchemy import select

from pisti_contracts.disputes_pb2 import Person
from pisti_contracts.flags_pb2 import Flag
from pisti_contracts.staff_pb2 import Page
from pisti_integrity.schema import flagged_accounts, flags
from pisti_integrity.settings import PAGING
from pisti_platform.paging import serial
from pisti_platform.refusals import Conflict, NotFound
from pisti_platform.storage.database import AnyRow, Transaction

OPEN: Final = "open"
DECISIONS: Final = ("dismissed", "confirmed")
# So that a full page of flags fits in one gRPC message.
MAX_EVIDENCE_BYTES: Final = 16 * 1024


def raise_flag(
    transaction: Transaction,
    kind: str,
    account_ids: Collection[str],
    evidence: Mapping[str, object],
    now_ms: int,
) -> Flag:
    """Opens a flag, or renews the evidence of the open one of this kind on these accounts.

    After a decision it opens a new one, so a detector should ask `latest_flag` first and count
    only what happened since. Evidence is read by staff: it holds ids, and only finished matches.
    """
    document = orjson.dumps(evidence)
    assert account_ids and len(document) <= MAX_EVIDENCE_BYTES
    accounts = _joined(account_ids)
    transaction.lock(f"flag {kind} {accounts}")
    news = {"evidence": document.decode(), "updated_at_ms": now_ms}
    is_open = (flags.c.kind == kind, flags.c.accounts == accounts, flags.c.status == OPEN)
    renewal = flags.update().where(*is_open).values(news).returning(flags)
    if renewed := transaction.execute(renewal).first():
        return _shown(renewed)
    row = transaction.execute(
        flags.insert()
        .values(kind=kind, accounts=accounts, status=OPEN, raised_at_ms=now_ms, **news)
        .returning(flags)
    ).one()
    transaction.insert_rows(flagged_accounts, [(one, row.id) for one in set(account_ids)])
    return _shown(row)


def latest_flag(transaction: Transaction, kind: str, account_ids: Collection[str]) -> Flag | None:
    """Of a decided one, `updated_at_ms` is the time of the decision."""
    query = select(flags).where(flags.c.kind == kind, flags.c.accounts == _joined(account_ids))
    row = transaction.execute(query.order_by(flags.c.id.desc()).limit(1)).first()
    return _shown(row) if row else None


def get(transaction: Transaction, flag_id: str) -> Flag:
    row = transaction.execute(select(flags).where(flags.c.id == serial(flag_id.strip()))).first()
    if row is None:
        raise NotFound("flag_not_found", "There is no such flag.")
    return _shown(row)


def decide(
    transaction: Transaction, flag_id: str, decision: str, note: str, staff: str, now_ms: int
) -> Flag:
    transaction.execute(
        flags.update()
        .where(flags.c.id == serial(flag_id.strip()), flags.c.status == OPEN)
        .values(status=decision, decided_by=staff, note=note or None, updated_at_ms=now_ms)
    )
    if (flag := get(transaction, flag_id)).status != decision:
        raise Conflict("flag_decided", f"{flag.decided_by} has {flag.status} it already.")
    return flag


def listed(
    transaction: Transaction, status: str, kind: str, account_id: str, page: Page
) -> tuple[list[Flag], str | None]:
    query = select(flags)
    if status:
        query = query.where(flags.c.status == status)
    if kind:
        query = query.where(flags.c.kind == kind)
    if account_id:
        theirs = select(flagged_accounts.c.flag_id).filter_by(account_id=account_id)
        query = query.where(flags.c.id.in_(theirs))
    rows, cursor = PAGING.read_page(
        transaction, query, flags.c.id, page, oldest_first=status == OPEN
    )
    return [_shown(row) for row in rows], cursor


def _joined(account_ids: Collection[str]) -> str:
    return ",".join(sorted(set(account_ids)))


def _shown(row: AnyRow) -> Flag:
    fields = row._asdict()
    accounts = [Person(account_id=one) for one in fields.pop("accounts").split(",")]
    return Flag(flag_id=str(fields.pop("id")), accounts=accounts, **fields)
