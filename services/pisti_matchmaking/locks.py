"""A change locks the people whom it concerns, so that replicas work side by side.

A table, a room and a challenge are locked by locking all their people. Pools come before people,
and people in the order of their ids. Work that takes several steps locks for all of them first, so
that no two transactions wait for each other.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Final
from weakref import WeakKeyDictionary

from sqlalchemy import select

from pisti_matchmaking.schema import challenges, claims
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among

# All changes share it. Older releases take it alone for every change, and so keep ours out.
_SERVICE: Final = "matchmaking"
# PostgreSQL has room for some thousands of locks, over all its connections.
_MOST_PEOPLE: Final = 500

_OWN: Final = claims.alias("own")
_COMPANY: Final = (
    select(claims.c.account_id)
    .join(_OWN, (_OWN.c.kind == claims.c.kind) & (_OWN.c.place == claims.c.place))
    .where(is_among(_OWN.c.account_id, "account_ids"), _OWN.c.kind != "ticket")
    .union_all(
        select(challenges.c.sender_id).where(
            is_among(challenges.c.recipient_id, "account_ids"), challenges.c.status == "waiting"
        )
    )
)


@dataclass
class _Held:
    names: set[str] = field(default_factory=set)
    is_sharing: bool = False
    is_everybody: bool = False

    def lacks(self, names: Iterable[str]) -> set[str]:
        return set() if self.is_everybody else set(names) - self.names - {""}


_held: Final[WeakKeyDictionary[Transaction, _Held]] = WeakKeyDictionary()


def everybody(transaction: Transaction) -> None:
    """For the rare change that concerns all, such as maintenance."""
    transaction.lock(_SERVICE)
    _held_by(transaction).is_everybody = True


def pools(transaction: Transaction, keys: Iterable[str]) -> None:
    """For looking through a pool, so that two who join it at once do not miss each other."""
    _share(transaction)
    transaction.lock(*(f"{_SERVICE}: pool {key}" for key in sorted(set(keys))))


def people(transaction: Transaction, account_ids: Iterable[str]) -> None:
    """A bot's empty id is left out."""
    held = _held_by(transaction)
    if not (wanted := held.lacks(account_ids)):
        return
    if len(wanted) > _MOST_PEOPLE and not held.is_sharing:
        everybody(transaction)
        return
    _share(transaction)
    transaction.lock(*(f"{_SERVICE}: {one}" for one in sorted(wanted)))
    held.names |= wanted


def people_found(transaction: Transaction, find: Callable[[], Iterable[str]]) -> None:
    """For a group that can grow until it is locked. If it has, we let go and begin again."""
    held = _held_by(transaction)
    wanted = held.lacks(find())
    while wanted and transaction.is_postgres:
        before = set(held.names), held.is_sharing
        transaction.connection.exec_driver_sql("SAVEPOINT locking")
        people(transaction, wanted)
        if not (newcomers := held.lacks(find())):
            return
        transaction.connection.exec_driver_sql("ROLLBACK TO SAVEPOINT locking")
        held.names, held.is_sharing = before
        wanted |= newcomers
    people(transaction, wanted)


def with_company(transaction: Transaction, account_ids: Iterable[str]) -> None:
    """Also those who share a room or a table with them, or have challenged them."""
    ids = list(account_ids)
    people_found(transaction, lambda: company_of(transaction, ids))


def company_of(transaction: Transaction, account_ids: list[str]) -> list[str]:
    return [*account_ids, *transaction.execute(_COMPANY, account_ids=account_ids).scalars()]


def holds(transaction: Transaction, account_id: str) -> bool:
    return not _held_by(transaction).lacks([account_id])


def require(transaction: Transaction, account_ids: Iterable[str]) -> None:
    """Shows a forgotten lock on SQLite too, where no race would."""
    if _held_by(transaction).lacks(account_ids):
        raise RuntimeError("a claim is changed without its account's lock")


def _share(transaction: Transaction) -> None:
    held = _held_by(transaction)
    if not held.is_sharing:
        transaction.lock_shared(_SERVICE)
        held.is_sharing = True


def _held_by(transaction: Transaction) -> _Held:
    return _held.setdefault(transaction, _Held())
