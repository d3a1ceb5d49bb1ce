"""A banned account's sessions. They are good only for reading why, exporting and deleting."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from pisti_accounts.identity import sessions
from pisti_accounts.identity.rules.account import Account
from pisti_accounts.schema import ban_sessions
from pisti_contracts.accounts_pb2 import Session, SessionEnded
from pisti_platform.ids import is_id
from pisti_platform.storage.database import Transaction


class BanSession(NamedTuple):
    session_id: str
    account_id: str
    expires_at_ms: int
    # A guest has no other way back in, so that session opens again when the ban ends.
    resumes: bool
    device: str

    def as_message(self) -> Session:
        return Session(
            session_id=self.session_id,
            account_id=self.account_id,
            expires_at_ms=self.expires_at_ms,
            device=self.device,
        )


def add(transaction: Transaction, session: Session, *, resumes: bool = False) -> None:
    row = BanSession(
        session.session_id, session.account_id, session.expires_at_ms, resumes, session.device
    )
    transaction.insert_rows(ban_sessions, [row])


def find(transaction: Transaction, session_id: str, now_ms: int) -> BanSession | None:
    if not is_id(session_id):
        return None
    named = select(ban_sessions).filter_by(session_id=session_id)
    row = transaction.execute(named.where(ban_sessions.c.expires_at_ms > now_ms)).first()
    return BanSession(*row) if row else None


def suspended_among(transaction: Transaction, session_ids: Iterable[str]) -> list[str]:
    named = ban_sessions.c.session_id.in_(list(filter(is_id, session_ids)))
    found = select(ban_sessions.c.session_id).where(named, ban_sessions.c.resumes)
    return list(transaction.execute(found).scalars())


def expiries(transaction: Transaction, account_id: str) -> list[int]:
    own = select(ban_sessions.c.expires_at_ms).filter_by(account_id=account_id)
    return list(transaction.execute(own).scalars())


def begin_ban(transaction: Transaction, account: Account, now_ms: int) -> None:
    for session in sessions.take_all(transaction, account.account_id):
        add(transaction, session, resumes=account.is_guest)
        if not account.is_guest:
            sessions.announce_end(transaction, session, now_ms)


def keep_until(transaction: Transaction, account_id: str, until_ms: int, now_ms: int) -> None:
    """Lengthens a guest's suspended session, if it would expire sooner."""
    own = ban_sessions.update().filter_by(account_id=account_id, resumes=True)
    too_short = own.where(ban_sessions.c.expires_at_ms.between(now_ms + 1, until_ms))
    transaction.execute(too_short.values(expires_at_ms=until_ms))


def end_ban(transaction: Transaction, account_id: str) -> None:
    for session in _take_resuming(transaction, ban_sessions.c.account_id == account_id):
        sessions.add(transaction, session, seen_ms=0)


def end(transaction: Transaction, session_id: str, now_ms: int) -> None:
    for session in _take_resuming(transaction, ban_sessions.c.session_id == session_id):
        sessions.announce_end(transaction, session, now_ms)


def end_all(transaction: Transaction, account_id: str, now_ms: int) -> list[SessionEnded]:
    taken = _take_resuming(transaction, ban_sessions.c.account_id == account_id)
    return [sessions.announce_end(transaction, session, now_ms) for session in taken]


def forget_expired(transaction: Transaction, now_ms: int) -> None:
    transaction.execute(ban_sessions.delete().where(ban_sessions.c.expires_at_ms <= now_ms))


def _take_resuming(transaction: Transaction, which: ColumnElement[bool]) -> list[Session]:
    """Deletes them all. Those that do not resume have ended already, or were never open."""
    rows = transaction.execute(ban_sessions.delete().where(which).returning(ban_sessions)).all()
    return [BanSession(*row).as_message() for row in rows if row.resumes]
