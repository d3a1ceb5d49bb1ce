"""Requests for a link by mail.

One is only written down while its sender waits, and is matched with accounts later. So neither the
answer nor its time depends on whether an account matched.
"""

from typing import Final, NamedTuple

from sqlalchemy import select

from pisti_accounts.identity import store as accounts
from pisti_accounts.recovery import mail_store
from pisti_accounts.recovery.rules import mails
from pisti_accounts.renaming import store as renames
from pisti_accounts.schema import reset_requests
from pisti_platform.calendar import HOUR_MS
from pisti_platform.storage.database import Transaction

_BATCH: Final = 100


class ResetRequest(NamedTuple):
    request_id: str
    username: str | None
    mailbox: str | None
    language: str | None
    at_ms: int


def add(transaction: Transaction, request: ResetRequest) -> None:
    transaction.insert_rows(reset_requests, [request])


def any_waits(transaction: Transaction) -> bool:
    return transaction.execute(select(reset_requests.c.request_id).limit(1)).first() is not None


def turn_into_mail(transaction: Transaction, now_ms: int) -> None:
    oldest = select(reset_requests.c.request_id).order_by(reset_requests.c.request_id).limit(_BATCH)
    transaction.lock("accounts: reset requests")
    taken = reset_requests.delete().where(reset_requests.c.request_id.in_(oldest))
    requests = [ResetRequest(*row) for row in transaction.execute(taken.returning(reset_requests))]
    matches = [(one, owner) for one in requests for owner in _owners(transaction, one)]
    accounts.lock_all(transaction, (owner for _, owner in matches))
    for request, owner in matches:
        to = mail_store.address_of(transaction, owner)
        if not to or request.mailbox not in (None, to.mailbox):
            continue
        sent = mail_store.asked_at(
            transaction, mails.Kind.RESET, now_ms - HOUR_MS, account_id=owner
        )
        if len(sent) < mails.RESETS_PER_HOUR:
            to = to._replace(language=request.language or to.language)
            mail_store.queue(transaction, mails.Kind.RESET, to, request.at_ms)


def forget_old(transaction: Transaction, now_ms: int) -> None:
    """Those that were left when mail was switched off."""
    transaction.execute(reset_requests.delete().where(reset_requests.c.at_ms <= now_ms - HOUR_MS))


def _owners(transaction: Transaction, request: ResetRequest) -> list[str]:
    if request.mailbox:
        return mail_store.owners_of(transaction, request.mailbox)
    named = renames.find_to_sign_in(transaction, request.username or "")
    return [named.account_id] if named else []
