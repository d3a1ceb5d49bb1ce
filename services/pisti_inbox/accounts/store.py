"""The SQL of blocks and deletions. Each change gives the accounts whose inbox it has changed."""

from collections.abc import Collection, Mapping

from sqlalchemy import bindparam, select

from pisti_inbox.notices import store as inbox
from pisti_inbox.notices.rules.changes import PERSONAL_KINDS
from pisti_inbox.schema import blocks, deleted_accounts, inboxes, notices
from pisti_platform.storage.database import Transaction

# Who blocks, and who is blocked.
Pair = tuple[str, str]


def deleted_among(transaction: Transaction, account_ids: Collection[str]) -> set[str]:
    found = select(deleted_accounts).where(deleted_accounts.c.account_id.in_(account_ids))
    return set(transaction.execute(found).scalars())


def change_blocks(transaction: Transaction, standing: Mapping[Pair, bool]) -> set[str]:
    # The batch may go on to tell others, and locks are taken in one order.
    inbox.lock_all(transaction)
    deleted = deleted_among(transaction, {one for pair in standing for one in pair})
    rows = [{"account_id": account_id, "blocked_id": other} for account_id, other in standing]
    ending = blocks.delete().filter_by(
        account_id=bindparam("account_id"), blocked_id=bindparam("blocked_id")
    )
    transaction.connection.execute(ending, rows)
    begun = [pair for pair, stands in standing.items() if stands and deleted.isdisjoint(pair)]
    transaction.insert_rows(blocks, begun)
    about = select(notices.c.account_id, notices.c.other_id).where(
        notices.c.other_id.in_({blocked_id for _, blocked_id in standing})
    )
    return {row.account_id for row in transaction.execute(about) if tuple(row) in standing}


def erase(transaction: Transaction, account_ids: set[str]) -> set[str]:
    # Anybody's notice may name them.
    inbox.lock_all(transaction)
    unheard_of = account_ids - deleted_among(transaction, account_ids)
    transaction.insert_rows(deleted_accounts, [(account_id,) for account_id in unheard_of])
    for owner in (notices.c.account_id, inboxes.c.account_id, *blocks.c):
        transaction.execute(owner.table.delete().where(owner.in_(account_ids)))
    names_them = notices.c.other_id.in_(account_ids)
    readers = set(transaction.execute(select(notices.c.account_id).where(names_them)).scalars())
    transaction.execute(notices.delete().where(names_them, notices.c.kind.in_(PERSONAL_KINDS)))
    transaction.execute(notices.update().where(names_them).values(other_id=None))
    return readers
