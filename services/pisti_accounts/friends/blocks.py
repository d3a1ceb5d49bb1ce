"""Chat's blocks, as accounts has heard of them. Either direction counts."""

from collections.abc import Mapping
from typing import Final

from sqlalchemy import BindParameter, CompoundSelect, false, select

from pisti_accounts.identity import store as accounts_store
from pisti_accounts.schema import blocks
from pisti_platform.storage.database import Transaction

# The blocker, and the blocked.
Pair = tuple[str, str]

_BATCH: Final = 100


def change(transaction: Transaction, standing: Mapping[Pair, bool]) -> None:
    """The caller holds the accounts' locks."""
    named = accounts_store.find_all(transaction, [one for pair in standing for one in pair])
    existing = {account.account_id for account in named}
    for (blocker_id, blocked_id), stands in standing.items():
        pair = {"account_id": blocker_id, "other_id": blocked_id}
        transaction.execute(blocks.delete().filter_by(**pair))
        if stands and existing >= {blocker_id, blocked_id}:
            transaction.execute(blocks.insert().values(**pair, enforced=False))


def kept_from(account_id: str | BindParameter[str]) -> CompoundSelect[str]:
    """Whom the account has blocked, and who has blocked it."""
    blocked = select(blocks.c.other_id).where(blocks.c.account_id == account_id)
    return blocked.union(select(blocks.c.account_id).where(blocks.c.other_id == account_id))


def between(transaction: Transaction, account_id: str, other_id: str) -> bool:
    return other_id in transaction.execute(kept_from(account_id)).scalars().all()


def unenforced(transaction: Transaction) -> list[Pair]:
    pairs = select(blocks.c.account_id, blocks.c.other_id).where(blocks.c.enforced == false())
    return [(one, other) for one, other in transaction.execute(pairs.limit(_BATCH))]


def mark_enforced(transaction: Transaction, pair: Pair) -> bool:
    """False if it no longer stands, or has been enforced."""
    waiting = blocks.update().filter_by(account_id=pair[0], other_id=pair[1], enforced=False)
    return transaction.execute(waiting.values(enforced=True)).rowcount > 0
