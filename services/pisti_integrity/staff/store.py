"""The staff and their sessions."""

import hashlib
import re
from typing import Final

from sqlalchemy import select

from pisti_contracts.staff_pb2 import StaffMember
from pisti_integrity.schema import sessions, staff
from pisti_integrity.staff import rules
from pisti_integrity.staff.trail_events import StaffIds
from pisti_integrity.texts import printable
from pisti_platform.refusals import Conflict, NotFound, Unauthenticated, invalid_field
from pisti_platform.storage.database import AnyRow, Transaction
from pisti_rules.fields import plain_name

_USERNAME: Final = re.compile(r"[a-z][a-z0-9._-]{1,31}")


def username_of(typed: str) -> str:
    """`Ayşe` is `ayse`, on any keyboard."""
    return plain_name(printable(typed.strip(), 64))


def find(transaction: Transaction, username: str) -> AnyRow | None:
    return transaction.execute(select(staff).where(staff.c.username == username)).first()


def shown(transaction: Transaction, row: AnyRow) -> StaffMember:
    return StaffMember(
        staff_id=StaffIds(transaction).of(row.username),
        username=row.username,
        role=row.role,
        disabled=row.disabled,
        created_at_ms=row.created_at_ms,
        may=rules.actions_of(row.role),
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
    transaction: Transaction, username: str, changes: dict[str, object], spared_token: str = ""
) -> StaffMember:
    # Or two admins could each demote the other, and leave none.
    transaction.lock("staff")
    changed = transaction.execute(
        staff.update().where(staff.c.username == username).values(changes).returning(staff)
    ).first()
    if changed is None:
        raise NotFound("member_not_found", "There is no such member of staff.")
    admins = select(staff.c.username).where(staff.c.role == rules.ADMIN, ~staff.c.disabled)
    if transaction.execute(admins).first() is None:
        raise Conflict("last_admin", "This would leave no admin. Make another one first.")
    if changed.disabled or "password_hash" in changes:
        transaction.execute(
            sessions.delete().where(
                sessions.c.username == username, sessions.c.token_hash != _digest(spared_token)
            )
        )
    return shown(transaction, changed)


def open_session(
    transaction: Transaction, member: AnyRow, token: str, now_ms: int, expires_at_ms: int
) -> bool:
    """False if the member changed while their password was being checked."""
    transaction.lock("staff")
    if find(transaction, member.username) != member:
        return False
    transaction.execute(sessions.delete().where(sessions.c.expires_at_ms <= now_ms))
    transaction.insert_rows(sessions, [(_digest(token), member.username, expires_at_ms)])
    return True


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
