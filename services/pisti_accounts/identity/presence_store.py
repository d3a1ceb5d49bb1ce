"""When each session was last seen, and which have a line open."""

from collections.abc import Mapping, Sequence
from typing import Final

from sqlalchemy import bindparam, exists, select

from pisti_accounts.schema import lines, sessions
from pisti_contracts.accounts_pb2 import NoteLinesRequest
from pisti_platform.ids import is_id
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among

# A minute between checks, a minute between the polls of a tab in the background, and some slack.
ONLINE_MS: Final = 150_000
# For this long after a session's last line has closed, a check is one that was already on its way.
LATE_CHECK_MS: Final = 15_000

# By session, its account.
Owners = Mapping[str, str]

_SEE: Final = (
    sessions.update()
    .where(sessions.c.session_id.in_(bindparam("session_ids", expanding=True)))
    .values(seen_ms=bindparam("now_ms"))
    .returning(sessions.c.session_id, sessions.c.account_id)
)
_STAY: Final = _SEE.where(sessions.c.seen_ms > bindparam("since_ms"))
_COME: Final = _SEE.where(sessions.c.left_ms <= bindparam("left_by_ms"))
_LAST_SEEN: Final = select(sessions.c.account_id, sessions.c.seen_ms).where(
    is_among(sessions.c.account_id, "ids")
)


def online_among(transaction: Transaction, account_ids: Sequence[str], now_ms: int) -> set[str]:
    seen = transaction.execute(_LAST_SEEN, ids=list(account_ids))
    # Not in the query, which might then go through the index of everybody who is online.
    return {one for one, seen_ms in seen if seen_ms > now_ms - ONLINE_MS}


def mark_seen(
    transaction: Transaction, session_ids: Sequence[str], now_ms: int
) -> tuple[Owners, Owners]:
    """Gives the sessions that were online already, and those that have just come."""
    stayed = _stay(transaction, session_ids, now_ms)
    if not (rest := [one for one in session_ids if one not in stayed]):
        return stayed, {}
    left_by_ms = now_ms - LATE_CHECK_MS
    came = transaction.execute(_COME, session_ids=rest, now_ms=now_ms, left_by_ms=left_by_ms)
    return stayed, dict(came.all())


def note_lines(transaction: Transaction, noted: NoteLinesRequest, now_ms: int) -> set[str]:
    """Gives the accounts of the sessions that came or went."""
    opened = set(filter(is_id, noted.opened_session_ids))
    closed = set(filter(is_id, noted.closed_session_ids)) - opened
    # The lock keeps the sessions from ending, and orders this with another gateway's note.
    named = select(sessions).where(sessions.c.session_id.in_(opened | closed))
    rows = transaction.execute(named.order_by(sessions.c.session_id).with_for_update()).all()
    here = lines.delete().filter_by(gateway=noted.gateway)
    transaction.execute(here.where(lines.c.session_id.in_(opened | closed)))

    came = [row for row in rows if row.session_id in opened]
    transaction.insert_rows(lines, [(row.session_id, noted.gateway) for row in came])
    transaction.execute(_SEE, session_ids=[row.session_id for row in came], now_ms=now_ms)
    has_line = exists().where(lines.c.session_id == sessions.c.session_id)
    leave = sessions.update().where(sessions.c.session_id.in_(closed), ~has_line)
    went = transaction.execute(
        leave.values(seen_ms=0, left_ms=now_ms).returning(sessions.c.account_id)
    )
    return {*went.scalars(), *(row.account_id for row in came if row.seen_ms <= now_ms - ONLINE_MS)}


def lapsed(transaction: Transaction, after_ms: int, now_ms: int) -> Owners:
    """The sessions that went offline between the two times, for want of a sign."""
    found = select(sessions.c.session_id, sessions.c.account_id).where(
        sessions.c.seen_ms > after_ms - ONLINE_MS, sessions.c.seen_ms <= now_ms - ONLINE_MS
    )
    return dict(transaction.execute(found).all())


def forget_lines(transaction: Transaction, session_ids: Sequence[str]) -> None:
    transaction.execute(lines.delete().where(lines.c.session_id.in_(session_ids)))


def _stay(transaction: Transaction, session_ids: Sequence[str], now_ms: int) -> Owners:
    since_ms = now_ms - ONLINE_MS
    stayed = transaction.execute(_STAY, session_ids=session_ids, now_ms=now_ms, since_ms=since_ms)
    return dict(stayed.all())
