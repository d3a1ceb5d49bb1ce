"""Codes in the database, as digests. Whoever changes an account's codes holds its lock."""

import secrets
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, exists, func, select

from pisti_accounts.recovery.rules import codes
from pisti_accounts.recovery.rules.codes import Code, Kind
from pisti_accounts.schema import ban_sessions, last_resets, recovery_codes, sessions
from pisti_accounts.typed_codes import digest, written
from pisti_platform.storage.database import Transaction


class LastReset(NamedTuple):
    account_id: str
    digest: str
    session_id: str
    salt: str | None
    expires_at_ms: int


def draw() -> str:
    return written(secrets.token_bytes(codes.LENGTH))


def add(
    transaction: Transaction, code: str, account_id: str, kind: Kind, now_ms: int, until_ms: int
) -> None:
    row = Code(digest(code), account_id, kind.value, now_ms, until_ms)
    transaction.insert_rows(recovery_codes, [row])


def find(transaction: Transaction, typed: str, kinds: Collection[Kind], now_ms: int) -> Code | None:
    named = recovery_codes.c.digest == digest(typed), recovery_codes.c.kind.in_(kinds)
    return _first_good(transaction, now_ms, *named)


def of_account(transaction: Transaction, account_id: str, kind: Kind, now_ms: int) -> Code | None:
    own = recovery_codes.c.account_id == account_id, recovery_codes.c.kind == kind
    return _first_good(transaction, now_ms, *own)


def void(transaction: Transaction, account_id: str, *kinds: Kind) -> None:
    own = recovery_codes.delete().filter_by(account_id=account_id)
    transaction.execute(own.where(recovery_codes.c.kind.in_(kinds)))


def can_open(account_id: ColumnElement[str], now_ms: int) -> ColumnElement[bool]:
    """Whether the account has a code with which its player may yet come back."""
    code = recovery_codes.c
    return exists().where(code.account_id == account_id, code.expires_at_ms > now_ms)


def note_reset(transaction: Transaction, reset: LastReset) -> None:
    transaction.insert_rows(last_resets, [reset])


def find_reset(transaction: Transaction, repeat_digest: str, now_ms: int) -> LastReset | None:
    named = select(last_resets).filter_by(digest=repeat_digest)
    row = transaction.execute(named.where(last_resets.c.expires_at_ms > now_ms)).first()
    return LastReset(*row) if row else None


def forget_reset(transaction: Transaction, account_id: str) -> None:
    transaction.execute(last_resets.delete().filter_by(account_id=account_id))


def renew_kept(transaction: Transaction, life_ms: int, now_ms: int) -> None:
    """A code on paper must not run out while its player plays, so a new session lengthens it."""
    code = recovery_codes.c
    for table in (sessions, ban_sessions):
        own = table.c.account_id == code.account_id
        until_ms = select(func.max(table.c.expires_at_ms) + life_ms).where(own).scalar_subquery()
        good = recovery_codes.update().where(code.kind == Kind.KEPT, code.expires_at_ms > now_ms)
        transaction.execute(
            good.where(code.expires_at_ms < until_ms).values(expires_at_ms=until_ms)
        )


def forget_expired(transaction: Transaction, now_ms: int) -> None:
    for table in (recovery_codes, last_resets):
        transaction.execute(table.delete().where(table.c.expires_at_ms <= now_ms))


def _first_good(transaction: Transaction, now_ms: int, *which: ColumnElement[bool]) -> Code | None:
    good = select(recovery_codes).where(*which, recovery_codes.c.expires_at_ms > now_ms)
    row = transaction.execute(good.limit(1)).first()
    return Code(*row) if row else None
