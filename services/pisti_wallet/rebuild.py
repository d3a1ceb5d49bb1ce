"""Remakes the wallet's projections from the ledger, under the locks that the service takes."""

from collections.abc import Sequence
from typing import Final

from sqlalchemy import Table, case, exists, func, select, text, union

from pisti_contracts.accounts_pb2 import GuestCreated
from pisti_contracts.table_pb2 import TableOpened, TableSpec
from pisti_platform.auditing.scopes import (
    Scope,
    about_accounts,
    keys_of,
    rows_by,
)
from pisti_platform.auditing.slicing import slices
from pisti_platform.inspection import Inspection
from pisti_platform.projections import Progress, in_steps
from pisti_platform.storage.database import Transaction
from pisti_wallet.consumers import ORDERS
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.ledger.rules import House, Kind, Purse
from pisti_wallet.schema import bot_gains, entries, holds, open_holds, published_postings, purses
from pisti_wallet.stakes import rules as stakes
from pisti_wallet.stakes import store as holds_store

_IS_OPEN: Final = holds.c.rates.is_not(None) & ~exists().where(
    entries.c.key == stakes.END_PREFIX + holds.c.table_id
)
_PLAYERS: Final = Scope(
    "balances",
    [
        rows_by(entries.c.account, entries.c.line, where=entries.c.line == 1),
        keys_of(purses.c.account_id),
    ],
    about_accounts(GuestCreated),
)


async def _balances(inspection: Inspection, progress: Progress) -> None:
    done = 0
    async for part in slices(inspection, _PLAYERS, ORDERS):
        guests = {guest.account_id async for guest in part.events(GuestCreated)}
        account_ids = sorted(guests.union(part.read(_account_ids)))
        for step in in_steps(account_ids, progress, after=done):
            await inspection.database.write(_remake_purses, step)
        done += len(account_ids)


async def _open_holds(inspection: Inspection, progress: Progress) -> None:
    table_ids = await inspection.database.read(_table_ids)
    listed, openings = set(table_ids), inspection.published(TableOpened)
    opened = {one.spec.table_id async for one in openings if one.spec.table_id in listed}
    for step in in_steps(table_ids, progress):
        await inspection.database.write(_remake_open_holds, step, opened)


async def _bot_gains(inspection: Inspection, progress: Progress) -> None:
    await inspection.database.write(_remake_bot_gains)
    progress(1, 1)


PROJECTIONS: Final = {"balances": _balances, "open_holds": _open_holds, "bot_gains": _bot_gains}


def _account_ids(transaction: Transaction) -> Sequence[str]:
    players = select(entries.c.account).where(entries.c.line == 1)
    return transaction.execute(union(players, select(purses.c.account_id))).scalars().all()


def _remake_purses(transaction: Transaction, account_ids: Sequence[str]) -> None:
    locked = ledger_store.lock_purses(transaction, account_ids)
    remade = {account_id: (account_id, *Purse(), 0) for account_id in locked}
    closings = func.count(case((entries.c.kind == Kind.ACCOUNT_CLOSED, 1)))
    before_unpublished = func.min(case((published_postings.c.key.is_(None), entries.c.line - 1)))
    sums = (func.sum(entries.c.amount), func.sum(entries.c.held), func.count(), closings)
    for account_id, balance, held, lines, is_closed, published_lines in transaction.execute(
        select(entries.c.account, *sums, func.coalesce(before_unpublished, func.count()))
        .outerjoin(published_postings, published_postings.c.key == entries.c.key)
        .where(entries.c.account.in_(account_ids))
        .group_by(entries.c.account)
    ):
        purse = Purse(int(balance), int(held), lines, bool(is_closed))
        remade[account_id] = (account_id, *purse, published_lines)
    transaction.insert_rows(purses, list(remade.values()), replacing=True)


def _table_ids(transaction: Transaction) -> Sequence[str]:
    either = union(select(holds.c.table_id).where(_IS_OPEN), select(open_holds.c.table_id))
    return transaction.execute(either).scalars().all()


def _remake_open_holds(
    transaction: Transaction, table_ids: Sequence[str], opened: set[str]
) -> None:
    _keep_writers_out(transaction, open_holds)
    transaction.execute(open_holds.delete().where(open_holds.c.table_id.in_(table_ids)))
    still_open = select(holds.c.spec).where(holds.c.table_id.in_(table_ids), _IS_OPEN)
    specs = map(TableSpec.FromString, transaction.execute(still_open).scalars())
    holds_store.watch(transaction, specs, opened)


def _remake_bot_gains(transaction: Transaction) -> None:
    _keep_writers_out(transaction, bot_gains)
    gain = select(func.sum(entries.c.amount + entries.c.held)).filter_by(account=House.BOTS)
    chips = int(transaction.execute(gain).scalar() or 0)
    transaction.execute(bot_gains.delete())
    transaction.insert_rows(bot_gains, [(0, chips)])


def _keep_writers_out(transaction: Transaction, table: Table) -> None:
    """A settlement that is under way then makes its change after ours."""
    if transaction.is_postgres:
        transaction.execute(text(f"LOCK TABLE {table.name} IN EXCLUSIVE MODE"))
