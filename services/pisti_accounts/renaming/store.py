"""Changes of name in the database."""

from sqlalchemy import select

from pisti_accounts.account_changes import announce_change
from pisti_accounts.friends import announcements
from pisti_accounts.identity import former_names
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.identity.rules.account import Account
from pisti_accounts.identity.rules.usernames import skeleton
from pisti_accounts.renaming import rules
from pisti_accounts.schema import renames
from pisti_contracts.names_pb2 import AccountRenamed, FormerName
from pisti_platform.storage.database import Transaction


def history(transaction: Transaction, account_id: str) -> list[FormerName]:
    own = select(*renames.c["name", "until_ms", "by_staff"]).filter_by(account_id=account_id)
    rows = transaction.execute(own.order_by(renames.c.number.desc()))
    return [FormerName(**row._asdict()) for row in rows]


def names_to_sign_in(transaction: Transaction, account: Account) -> list[str]:
    return [account.username, *rules.still_signing_in(history(transaction, account.account_id))]


def find_to_sign_in(transaction: Transaction, typed: str) -> Account | None:
    """Whoever has the name, or else whoever staff last took it from."""
    alike = select(renames.c.account_id).filter_by(skeleton=skeleton(typed), by_staff=True)
    # Read in any case, so that a name which nobody has takes no longer.
    latest_first = transaction.execute(alike.order_by(renames.c.until_ms.desc())).scalars().all()
    if account := accounts_store.find_by_name(transaction, typed):
        return account
    for account_id in latest_first:
        if rules.signs_in(history(transaction, account_id), typed):
            return next(iter(accounts_store.find_all(transaction, [account_id])), None)
    return None


def rename(
    transaction: Transaction, locked: Account, username: str, now_ms: int, *, by_staff: bool
) -> Account:
    """The caller has reserved the new name."""
    account_id, former = locked.account_id, locked.username
    accounts_store.change(transaction, account_id, username=username, skeleton=skeleton(username))
    number = len(history(transaction, account_id)) + 1
    row = (account_id, number, former, skeleton(former), now_ms, by_staff)
    transaction.insert_rows(renames, [row])
    if skeleton(former) != skeleton(username):
        former_names.hold(transaction, locked, now_ms, may_return=not by_staff)
    renamed = AccountRenamed(account_id=account_id, at_ms=now_ms, by_staff=by_staff)
    transaction.emit(account_id, renamed)
    announce_change(transaction, account_id)
    announcements.of_new_name(transaction, account_id, now_ms)
    return locked._replace(username=username)
