"""Open sessions in the database."""

from collections.abc import Sequence
from random import Random
from typing import Final

from sqlalchemy import ColumnElement, select

from pisti_accounts.moment import Moment
from pisti_accounts.schema import ban_sessions, sessions
from pisti_contracts.accounts_pb2 import Session, SessionEnded
from pisti_platform.calendar import DAY_MS
from pisti_platform.ids import is_id, new_id
from pisti_platform.refusals import Unauthenticated
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.one_statement import one_statement

_DEVICE_LENGTH: Final = 64
_SHOWN: Final = sessions.c["session_id", "account_id", "expires_at_ms", "device"]


def new(account_id: str, device: str, moment: Moment, random: Random) -> Session:
    """`sign_ins.begin` opens it, or `store.create` for a new account."""
    return Session(
        session_id=new_id(moment.now_ms, random),
        account_id=account_id,
        expires_at_ms=moment.now_ms + moment.settings.session_days * DAY_MS,
        device="".join(filter(str.isprintable, device[:_DEVICE_LENGTH])).strip(),
    )


def add(transaction: Transaction, session: Session, seen_ms: int) -> None:
    row = (
        session.session_id,
        session.account_id,
        session.expires_at_ms,
        seen_ms,
        0,
        session.device,
    )
    transaction.insert_rows(sessions, [row])


@one_statement
def find(transaction: Transaction, session_id: str, now_ms: int) -> Session | None:
    is_open = sessions.c.expires_at_ms > now_ms
    row = transaction.execute(select(*_SHOWN).where(_named(session_id), is_open)).first()
    return Session(**row._asdict()) if row else None


def open_among(transaction: Transaction, session_ids: Sequence[str], now_ms: int) -> list[str]:
    return list(owners(transaction, session_ids, now_ms))


def owners(transaction: Transaction, session_ids: Sequence[str], now_ms: int) -> dict[str, str]:
    """The account of each session that is open."""
    named = sessions.c.session_id.in_(list(filter(is_id, session_ids)))
    found = select(*sessions.c["session_id", "account_id"])
    return dict(transaction.execute(found.where(named, sessions.c.expires_at_ms > now_ms)).all())


def expiries(transaction: Transaction, account_id: str) -> list[int]:
    own = select(sessions.c.expires_at_ms).filter_by(account_id=account_id)
    return list(transaction.execute(own).scalars())


def devices(transaction: Transaction, account_id: str) -> list[str]:
    """Also those of the sessions that a ban has set aside."""
    open_ones, banned_ones = (
        select(table.c.device).filter_by(account_id=account_id)
        for table in (sessions, ban_sessions)
    )
    return sorted(filter(None, transaction.execute(open_ones.union_all(banned_ones)).scalars()))


def has_ended() -> Unauthenticated:
    return Unauthenticated("unauthenticated", "The session has ended. Sign in again.")


def end(transaction: Transaction, session_id: str, now_ms: int) -> list[SessionEnded]:
    taken = _take(transaction, _named(session_id))
    return [announce_end(transaction, session, now_ms) for session in taken]


def end_all(
    transaction: Transaction, account_id: str, now_ms: int, *, but: str = ""
) -> list[SessionEnded]:
    taken = take_all(transaction, account_id, but=but)
    return [announce_end(transaction, session, now_ms) for session in taken]


def take_all(transaction: Transaction, account_id: str, *, but: str = "") -> list[Session]:
    return _take(transaction, (sessions.c.account_id == account_id) & ~_named(but))


def announce_end(transaction: Transaction, session: Session, now_ms: int) -> SessionEnded:
    ended = SessionEnded(session_id=session.session_id, account_id=session.account_id, at_ms=now_ms)
    transaction.emit(session.account_id, ended)
    return ended


def forget_expired(transaction: Transaction, now_ms: int) -> None:
    transaction.execute(sessions.delete().where(sessions.c.expires_at_ms <= now_ms))


def _named(session_id: str) -> ColumnElement[bool]:
    # PostgreSQL fails on text with a NUL in it, where it should find nothing.
    return sessions.c.session_id == (session_id if is_id(session_id) else "")


def _take(transaction: Transaction, which: ColumnElement[bool]) -> list[Session]:
    gone = transaction.execute(sessions.delete().where(which).returning(*_SHOWN))
    return [Session(**row._asdict()) for row in gone]
