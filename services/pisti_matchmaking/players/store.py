"""Each account's standing, as last heard.

Each change is one statement and takes no lock, so that a long history holds up no player.
"""

from collections.abc import Iterable, Sequence
from typing import Final

from sqlalchemy import bindparam, select

from pisti_contracts.account_admin_pb2 import BanBegan, BanEnded
from pisti_contracts.accounts_pb2 import AccountRegistered, GuestCreated
from pisti_contracts.membership_pb2 import VipChanged
from pisti_contracts.protection_pb2 import AccountDeleted, StakingRestricted
from pisti_matchmaking import announcements
from pisti_matchmaking.players.rules import Standing
from pisti_matchmaking.schema import accounts, members
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.one_statement import one_statement
from pisti_platform.storage.statements import is_among

_OF_ACCOUNT: Final = select(accounts).where(accounts.c.account_id == bindparam("account_id"))
_OF_ACCOUNTS: Final = select(accounts).where(is_among(accounts.c.account_id, "account_ids"))


def of(transaction: Transaction, account_id: str) -> Standing | None:
    row = transaction.execute(_OF_ACCOUNT, account_id=account_id).first()
    return Standing(*row[1:]) if row else None


@one_statement
def among(transaction: Transaction, account_ids: Iterable[str]) -> dict[str, Standing]:
    rows = transaction.execute(_OF_ACCOUNTS, account_ids=list(account_ids))
    return {account_id: Standing(*rest) for account_id, *rest in rows}


def created(transaction: Transaction, events: Sequence[AccountRegistered | GuestCreated]) -> None:
    """An old guest's event can come after that of a ban or deletion."""
    standings = [(event.account_id, *Standing()) for event in events]
    transaction.insert_rows(accounts, standings, skipping=True)
    full = [(event.account_id,) for event in events if isinstance(event, AccountRegistered)]
    transaction.insert_rows(members, full, skipping=True)


def is_known_member(transaction: Transaction, account_id: str) -> bool:
    named = select(members).filter_by(account_id=account_id)
    return transaction.execute(named).first() is not None


def note_member(transaction: Transaction, account_id: str) -> None:
    transaction.execute(transaction.insert(members).on_conflict_do_nothing(), account_id=account_id)


def ban_began(transaction: Transaction, event: BanBegan) -> None:
    _change(transaction, event.account_id, is_banned=True, banned_at_ms=event.at_ms)


def ban_ended(transaction: Transaction, event: BanEnded) -> None:
    _change(transaction, event.account_id, is_banned=False)


def staking_restricted(transaction: Transaction, event: StakingRestricted) -> None:
    if event.away_until_ms > (of(transaction, event.account_id) or Standing()).away_until_ms:
        _change(transaction, event.account_id, away_until_ms=event.away_until_ms)


def vip_changed(transaction: Transaction, event: VipChanged) -> None:
    _change(transaction, event.account_id, vip_until_ms=event.until_ms)


def deleted(transaction: Transaction, event: AccountDeleted) -> None:
    _change(transaction, event.account_id, **Standing(is_deleted=True)._asdict())
    transaction.execute(members.delete().filter_by(account_id=event.account_id))


def replace(
    transaction: Transaction, account_id: str, old: Standing | None, new: Standing | None
) -> None:
    """Unless the row has changed since `old` was read. None stands for no row."""
    if old:
        transaction.execute(accounts.delete().filter_by(account_id=account_id, **old._asdict()))
    if new:
        _add(transaction, account_id, new)


def _add(transaction: Transaction, account_id: str, standing: Standing) -> None:
    new = transaction.insert(accounts).on_conflict_do_nothing()
    transaction.execute(new, account_id=account_id, **standing._asdict())


def _change(transaction: Transaction, account_id: str, **values: object) -> None:
    """Of a deleted account nothing more is kept."""
    row = Standing()._asdict() | values
    transaction.execute(
        transaction.insert(accounts)
        .values(account_id=account_id, **row)
        .on_conflict_do_update(
            index_elements=accounts.primary_key, set_=values, where=~accounts.c.is_deleted
        )
    )
    announcements.rematches_of(transaction, account_id)
