"""Beginning, checking and ending a session, whether or not its account is banned."""

from sqlalchemy import select

from pisti_accounts import schema
from pisti_accounts.friends import announcements
from pisti_accounts.identity import activity, ban_events, ban_sessions, ban_store, sessions, store
from pisti_accounts.identity.rules import bans
from pisti_accounts.identity.rules.account import Account
from pisti_contracts import accounts_pb2 as pb
from pisti_platform.ids import is_id
from pisti_platform.storage.database import Database, Transaction


def sign_in(
    transaction: Transaction,
    confirmed: Account,
    session: pb.Session,
    now_ms: int,
    *,
    allow_banned: bool,
) -> pb.SignInResponse | None:
    """None if the password has changed since it was confirmed."""
    if not store.has_same_password(transaction, confirmed):
        return None
    return begin(transaction, session, now_ms, allow_banned=allow_banned)


def begin(
    transaction: Transaction, session: pb.Session, now_ms: int, *, allow_banned: bool
) -> pb.SignInResponse:
    """For a player who has shown who they are. The caller holds the account's lock.

    After the commit, `Presence.tell` shows them as online.
    """
    ban = ban_store.current(transaction, session.account_id, now_ms)
    if ban and allow_banned:
        ban_sessions.add(transaction, session)
        return pb.SignInResponse(session=session, ban=bans.refusal(ban).to_message())
    bans.require_none(ban)
    sessions.add(transaction, session, now_ms)
    activity.note(transaction, [activity.use_at(session.account_id, now_ms)])
    return pb.SignInResponse(session=session)


def sign_out(transaction: Transaction, session_id: str, now_ms: int) -> None:
    if not is_id(session_id):
        return
    open_one, banned_one = (
        select(table.c.account_id).filter_by(session_id=session_id)
        for table in (schema.sessions, schema.ban_sessions)
    )
    if account_id := transaction.execute(open_one.union(banned_one)).scalar():
        # A ban, or its end, moves the session from one table to the other.
        store.lock(transaction, account_id)
        sessions.end(transaction, session_id, now_ms)
        ban_sessions.end(transaction, session_id, now_ms)
        announcements.to_friends(transaction, account_id, now_ms)


def sign_out_others(
    transaction: Transaction, account_id: str, session_id: str, now_ms: int
) -> list[pb.SessionEnded]:
    """The caller holds the account's lock."""
    if ended := sessions.end_all(transaction, account_id, now_ms, but=session_id):
        announcements.to_friends(transaction, account_id, now_ms)
    return ended


def end_every_session(
    transaction: Transaction, account_id: str, now_ms: int
) -> list[pb.SessionEnded]:
    """Also those that a ban has set aside. It tells no friend."""
    ended = sessions.end_all(transaction, account_id, now_ms)
    return ended + ban_sessions.end_all(transaction, account_id, now_ms)


async def check_banned(
    database: Database, request: pb.CheckSessionRequest, now_ms: int
) -> pb.CheckSessionResponse | None:
    """For a session that was not found open. None if it has ended."""
    if kept := await database.read(ban_sessions.find, request.session_id, now_ms):
        if ban := await database.read(ban_store.current, kept.account_id, now_ms):
            if request.allow_banned:
                return pb.CheckSessionResponse(session=kept.as_message(), banned=True)
            if kept.resumes:
                raise bans.refusal(ban)
            return None
        # The ban has just run out, and the player need not wait for the sweep.
        await database.write(ban_events.publish_due, [kept.account_id], now_ms)
    # It may have opened again since it was first looked for.
    session = await database.read(sessions.find, request.session_id, now_ms)
    return pb.CheckSessionResponse(session=session) if session else None
