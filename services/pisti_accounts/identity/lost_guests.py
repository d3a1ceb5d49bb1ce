"""Gives a guest back the session that a ban ended under the first release."""

from itertools import pairwise
from typing import Final

from sqlalchemy import select

from pisti_accounts.identity import ban_sessions, sessions
from pisti_accounts.identity.rules.account import Account
from pisti_contracts.account_admin_pb2 import AccountBanned
from pisti_contracts.accounts_pb2 import Session, SessionEnded
from pisti_platform.ids import shard_of
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.schema import outbox

# One transaction stamped both events, so a sign-out before the ban is further off than this.
_TOGETHER_MS: Final = 100


def suspend_instead(
    transaction: Transaction, guest: Account, banned_at_ms: int, session_ms: int
) -> None:
    """Only the outbox still knows its id. A guest's one session began with the account."""
    account_id = guest.account_id
    if sessions.expiries(transaction, account_id) or ban_sessions.expiries(transaction, account_id):
        return
    own = select(outbox).filter_by(shard=shard_of(account_id), key=account_id)
    ban = AccountBanned(account_id=account_id, at_ms=banned_at_ms).SerializeToString()
    for before, row in pairwise(transaction.execute(own.order_by(outbox.c.position))):
        if (
            (before.type, row.type)
            == (SessionEnded.DESCRIPTOR.full_name, AccountBanned.DESCRIPTOR.full_name)
            and row.payload == ban
            and row.at_ms - before.at_ms < _TOGETHER_MS
        ):
            ended = SessionEnded.FromString(before.payload)
            if not ended.at_ms:
                session = Session(
                    session_id=ended.session_id,
                    account_id=account_id,
                    expires_at_ms=guest.created_at_ms + session_ms,
                )
                ban_sessions.add(transaction, session, resumes=True)
