"""Links between accounts and the provider's subjects, in the database."""

import hashlib

from sqlalchemy import select

from pisti_accounts.identity import ban_store
from pisti_accounts.moment import Moment
from pisti_accounts.periods import written
from pisti_accounts.protection import store as protection_store
from pisti_accounts.provider.rules import OutsideId
from pisti_accounts.schema import barred_outside_ids, outside_ids
from pisti_contracts.provider_pb2 import ProviderLink
from pisti_platform.calendar import DAY_MS
from pisti_platform.refusals import Forbidden
from pisti_platform.storage.database import Transaction


def lock(transaction: Transaction, outside: OutsideId) -> None:
    """It is taken before the account's lock."""
    transaction.lock(f"accounts: outside id {_digest(outside)}")


def account_id_of(transaction: Transaction, outside: OutsideId) -> str | None:
    linked = select(outside_ids.c.account_id).filter_by(**outside._asdict())
    return transaction.execute(linked).scalar()


def links_of(transaction: Transaction, account_id: str) -> list[ProviderLink]:
    """More than one only if the operator has changed providers."""
    shown = select(*outside_ids.c["issuer", "subject", "linked_at_ms"])
    own = shown.filter_by(account_id=account_id).order_by(outside_ids.c.linked_at_ms)
    return [ProviderLink(**row._asdict()) for row in transaction.execute(own)]


def link_at(transaction: Transaction, account_id: str, issuer: str | None) -> ProviderLink | None:
    return next((one for one in links_of(transaction, account_id) if one.issuer == issuer), None)


def add(transaction: Transaction, outside: OutsideId, account_id: str, now_ms: int) -> None:
    transaction.insert_rows(outside_ids, [(*outside, account_id, now_ms)])


def remove_all(transaction: Transaction, account_id: str, *, linked_after_ms: int = 0) -> bool:
    own = outside_ids.delete().filter_by(account_id=account_id)
    return transaction.execute(own.where(outside_ids.c.linked_at_ms > linked_after_ms)).rowcount > 0


def bar_if_restricted(transaction: Transaction, account_id: str, now_ms: int) -> None:
    """Before the account is erased, so that deleting it is no way round its ban or its break."""
    ban = ban_store.current(transaction, account_id, now_ms)
    break_ends_ms = protection_store.guards_of(transaction, account_id).break_until_ms
    if ban or break_ends_ms > now_ms:
        ends = ((ban.until_ms or None) if ban else 0, break_ends_ms)
        rows = [
            (_digest(OutsideId(link.issuer, link.subject)), now_ms, *ends)
            for link in links_of(transaction, account_id)
        ]
        transaction.insert_rows(barred_outside_ids, rows, replacing=True)


def require_not_barred(transaction: Transaction, outside: OutsideId, moment: Moment) -> None:
    named = select(barred_outside_ids).filter_by(digest=_digest(outside))
    if row := transaction.execute(named).first():
        held_ms = row.deleted_at_ms + moment.settings.name_hold_days * DAY_MS
        ban_ends_ms = held_ms if row.ban_ends_ms is None else min(held_ms, row.ban_ends_ms)
        if moment.now_ms < (until_ms := max(ban_ends_ms, row.break_ends_ms)):
            detail = (
                "You deleted your account during a ban or a break, "
                f"and may have none until {written(until_ms)}."
            )
            raise Forbidden("provider_account_barred", detail, until_ms=until_ms)


def forget_expired(transaction: Transaction, moment: Moment) -> None:
    columns, now_ms = barred_outside_ids.c, moment.now_ms
    is_old = columns.deleted_at_ms <= now_ms - moment.settings.name_hold_days * DAY_MS
    is_over = (is_old | (columns.ban_ends_ms <= now_ms)) & (columns.break_ends_ms <= now_ms)
    transaction.execute(barred_outside_ids.delete().where(is_over))


def _digest(outside: OutsideId) -> str:
    return hashlib.sha256("\n".join(outside).encode()).hexdigest()
