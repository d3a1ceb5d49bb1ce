"""The staff and their sessions."""

import hashlib
import re
from typing import Final

from sqlalchemy import select

from pisti_contracts.staff_pb2 import StaffMember
from pisti_integrity.schema import sessions, staff
from pisti_integrity.second_factor import store as second_factors
from pisti_integrity.staff import rules
from pisti_integrity.staff.trail_events import StaffIds
from pisti_integrity.texts import printable
from pisti_platform.refusals import (
    Conflict,
    Forbidden,
    NotFound,
    Refusal,
    Unauthenticated,
    invalid_field,
)
from pisti_platform.storage.database import AnyRow, Transaction
from pisti_rules.fields import plain_name

_USERNAME: Final = re.compile(r"[a-z][a-z0-9._-]{1,31}")


def username_of(typed: str) -> str:
    """`Ayşe` is `ayse`, on any keyboard."""
    return plain_name(printable(typed.strip(), 64))


def find(transaction: Transaction, username: str) -> AnyRow | None:
    return transaction.execute(select(staff).where(staff.c.username == username)).first()


def shown(transaction: Transaction, row: AnyRow) -> StaffMember:
    has_factor = second_factors.is_on(transaction, row.username)
    needs_factor = row.second_factor_required or second_factors.is_required_of_all(transaction)
    return StaffMember(
        staff_id=StaffIds(transaction).of(row.username),
        username=row.username,
        role=row.role,
        disabled=row.disabled,
        created_at_ms=row.created_at_ms,
        may=rules.actions_of(row.role),
        second_factor=has_factor,
        second_factor_required=row.second_factor_required,
        must_set_up_second_factor=needs_factor and not has_factor,
    )


def everyone(transaction: Transaction) -> list[StaffMember]:
    rows = transaction.execute(select(staff).order_by(staff.c.username)).all()
    return [shown(transaction, row) for row in rows]


def add(
    transaction: Transaction, username: str, role: str, password_hash: str, now_ms: int
) -> StaffMember:
    if not _USERNAME.fullmatch(username):
        raise invalid_field("username", "must be a letter and 1 to 31 letters, digits, . _ or -")
    added = transaction.execute(
        transaction.insert(staff)
        .values(
            username=username,
            role=role,
            password_hash=password_hash,
            disabled=False,
            created_at_ms=now_ms,
        )
        .on_conflict_do_nothing()
        .returning(staff)
    ).first()
    if added is None:
        raise Conflict("username_taken", f"There is a member named {username} already.")
    return shown(transaction, added)


def update(
    transaction: Transaction,
    username: str,
    changes: dict[str, object],
    spared_token: str = "",
    *,
    clear_second_factor: bool = False,
) -> StaffMember:
    # Or two admins could each demote the other, and leave none.
    transaction.lock("staff")
    if changes:
        transaction.execute(staff.update().where(staff.c.username == username).values(changes))
    if (changed := find(transaction, username)) is None:
        raise NotFound("member_not_found", "There is no such member of staff.")
    admins = select(staff.c.username).where(staff.c.role == rules.ADMIN, ~staff.c.disabled)
    if transaction.execute(admins).first() is None:
        raise Conflict("last_admin", "This would leave no admin. Make another one first.")
    if clear_second_factor:
        second_factors.clear(transaction, username)
    if changed.disabled or "password_hash" in changes or clear_second_factor:
        close_sessions(transaction, username, spared_token)
    return shown(transaction, changed)


def open_session(
    transaction: Transaction, member: AnyRow, code: str, token: str, now_ms: int, expires_at_ms: int
) -> Refusal | None:
    """For a right password. A refusal is returned, so that the count of wrong codes commits."""
    transaction.lock("staff")
    # The member may have changed while their password was being checked.
    if find(transaction, member.username) != member:
        return wrong_credentials()
    if second_factors.is_on(transaction, member.username):
        if not code.strip():
            detail = "Give the code from your authenticator app as well."
            return Unauthenticated("second_factor_needed", detail, field="code")
        refusal = second_factors.spend_code(transaction, member.username, code, now_ms)
        if isinstance(refusal, Forbidden):
            return Unauthenticated(refusal.code, refusal.detail, **refusal.facts)
        if refusal:
            return refusal
    transaction.execute(sessions.delete().where(sessions.c.expires_at_ms <= now_ms))
    transaction.insert_rows(sessions, [(_digest(token), member.username, expires_at_ms)])
    return None


def wrong_credentials() -> Unauthenticated:
    return Unauthenticated("wrong_credentials", "The name or the password is wrong.")


def close_sessions(transaction: Transaction, username: str, spared_token: str) -> None:
    others = (sessions.c.username == username, sessions.c.token_hash != _digest(spared_token))
    transaction.execute(sessions.delete().where(*others))


def close_session(transaction: Transaction, token: str) -> None:
    transaction.execute(sessions.delete().where(sessions.c.token_hash == _digest(token)))


def holder_of(transaction: Transaction, token: str, now_ms: int) -> StaffMember:
    row = transaction.execute(
        select(staff)
        .join(sessions, sessions.c.username == staff.c.username)
        .where(sessions.c.token_hash == _digest(token), sessions.c.expires_at_ms > now_ms)
    ).first()
    if row is None:
        raise Unauthenticated("unauthenticated", "Sign in as a member of staff.")
    return shown(transaction, row)


def _digest(token: str) -> str:
    """Only this is stored, so a copy of the database signs nobody in."""
    return hashlib.sha256(token.encode()).hexdigest()
