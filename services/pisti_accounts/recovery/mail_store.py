"""Confirmed addresses, and the mail that waits to be sent, in the database.

Whoever changes an account's rows holds its lock.
"""

from collections.abc import Sequence
from random import SystemRandom
from typing import Final

from sqlalchemy import ColumnElement, select

from pisti_accounts.recovery.rules import mails as rules
from pisti_accounts.recovery.rules.addresses import Recipient
from pisti_accounts.recovery.rules.mails import Kind, Mail, State
from pisti_accounts.schema import email_addresses, mails
from pisti_platform.ids import new_id
from pisti_platform.storage.database import Transaction

_RECIPIENTS: Final = select(*email_addresses.c[Recipient._fields])


def address_of(
    transaction: Transaction, account_id: str, *, confirmed_after_ms: int = 0
) -> Recipient | None:
    own = _RECIPIENTS.filter_by(account_id=account_id)
    is_late_enough = email_addresses.c.confirmed_at_ms > confirmed_after_ms
    row = transaction.execute(own.where(is_late_enough)).first()
    return Recipient(*row) if row else None


def owners_of(transaction: Transaction, mailbox: str) -> list[str]:
    own = select(email_addresses.c.account_id).filter_by(mailbox=mailbox)
    newest = own.order_by(email_addresses.c.confirmed_at_ms.desc())
    return list(transaction.execute(newest.limit(rules.ACCOUNTS_PER_ADDRESS)).scalars())


def add_address(transaction: Transaction, recipient: Recipient, now_ms: int) -> None:
    transaction.insert_rows(email_addresses, [(*recipient, now_ms)], replacing=True)


def remove_address(transaction: Transaction, account_id: str) -> None:
    transaction.execute(email_addresses.delete().filter_by(account_id=account_id))


def queue(transaction: Transaction, kind: Kind, to: Recipient, now_ms: int) -> None:
    mail_id = new_id(now_ms, SystemRandom())
    mail = Mail(mail_id=mail_id, kind=kind, **to._asdict(), at_ms=now_ms, due_at_ms=now_ms)
    transaction.execute(mails.insert().values(mail._asdict()))


def asked_at(transaction: Transaction, kind: Kind, since_ms: int, **whose: str) -> Sequence[int]:
    """`whose` is an `account_id` or a `mailbox`."""
    asked = select(mails.c.at_ms).filter_by(kind=kind, **whose).where(mails.c.at_ms > since_ms)
    return transaction.execute(asked).scalars().all()


def pending_confirmation(transaction: Transaction, account_id: str, now_ms: int) -> Mail | None:
    own = mails.c.account_id == account_id, mails.c.kind == Kind.CONFIRM
    return _first(
        transaction, *own, mails.c.state != State.OVER, mails.c.at_ms > now_ms - rules.KEPT_MS
    )


def call_off(transaction: Transaction, account_id: str, *kinds: Kind) -> None:
    own = mails.update().filter_by(account_id=account_id).where(mails.c.kind.in_(kinds))
    transaction.execute(own.values(state=State.OVER, due_at_ms=None))


def due(transaction: Transaction, most: int, now_ms: int) -> list[Mail]:
    waiting = select(mails).where(mails.c.due_at_ms <= now_ms).order_by(mails.c.due_at_ms)
    return [Mail(*row) for row in transaction.execute(waiting.limit(most))]


def move_on(transaction: Transaction, before: Mail, after: Mail) -> bool:
    """False if it was called off meanwhile, or another replica has it."""
    same = mails.update().filter_by(mail_id=before.mail_id, due_at_ms=before.due_at_ms)
    changed = same.values(state=after.state, due_at_ms=after.due_at_ms, attempts=after.attempts)
    return bool(transaction.execute(changed).rowcount)


def forget_old(transaction: Transaction, now_ms: int) -> None:
    transaction.execute(mails.delete().where(mails.c.at_ms <= now_ms - rules.KEPT_MS))


def _first(transaction: Transaction, *which: ColumnElement[bool]) -> Mail | None:
    row = transaction.execute(select(mails).where(*which).limit(1)).first()
    return Mail(*row) if row else None
