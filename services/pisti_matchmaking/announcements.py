"""The events that tell a gateway to read a player's queue, room or rematch again.

The functions that write a table of ours call these, so that no feature has to remember to.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Final

from sqlalchemy import bindparam, select, union

from pisti_contracts.matchmaking_pb2 import RematchChanged, RoomChanged, WhereaboutsChanged
from pisti_matchmaking.schema import claims, invitations, offers
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among

_IN_OR_INVITED: Final = union(
    select(claims.c.account_id).filter_by(kind="room", place=bindparam("code")),
    select(invitations.c.account_id).filter_by(code=bindparam("code")),
)
_OWN_OFFERS: Final = offers.alias("own")
_FELLOWS: Final = (
    select(offers.c.table_id, offers.c.account_id)
    .join(_OWN_OFFERS, _OWN_OFFERS.c.table_id == offers.c.table_id)
    .where(is_among(_OWN_OFFERS.c.account_id, "account_ids"))
    .distinct()
    .order_by(offers.c.table_id)
)


def whereabouts(transaction: Transaction, event: WhereaboutsChanged) -> None:
    transaction.emit(event.account_id, event)


def nowhere(transaction: Transaction, account_id: str, now_ms: int) -> None:
    """For a change in the reason that a player with no claim is shown."""
    event = WhereaboutsChanged(account_id=account_id, at_ms=now_ms, place="nowhere")
    whereabouts(transaction, event)


def room(transaction: Transaction, code: str, *former_ids: str) -> None:
    account_ids = [*former_ids, *transaction.execute(_IN_OR_INVITED, code=code).scalars()]
    transaction.emit(code, RoomChanged(code=code, account_ids=_people(account_ids)))


def room_to_outsiders(transaction: Transaction, code: str) -> None:
    """For a change in who may see it. A member might be the one who is blocked."""
    invited = transaction.execute(select(invitations.c.account_id).filter_by(code=code)).scalars()
    transaction.emit(code, RoomChanged(code=code, account_ids=_people(invited)))


def rematch(transaction: Transaction, table_id: str, account_ids: Iterable[str]) -> None:
    transaction.emit(table_id, RematchChanged(table_id=table_id, account_ids=_people(account_ids)))


def rematches_of(transaction: Transaction, *account_ids: str) -> None:
    """Each rematch that is on offer to any of the accounts."""
    rematches(transaction, transaction.execute(_FELLOWS, account_ids=account_ids))


def every_rematch(transaction: Transaction) -> None:
    rematches(transaction, transaction.execute(select(offers.c.table_id, offers.c.account_id)))


def rematches(transaction: Transaction, tables_and_accounts: Iterable[Iterable[str]]) -> None:
    by_table: defaultdict[str, list[str]] = defaultdict(list)
    for table_id, account_id in tables_and_accounts:
        by_table[table_id].append(account_id)
    for table_id, account_ids in by_table.items():
        rematch(transaction, table_id, account_ids)


def _people(account_ids: Iterable[str]) -> list[str]:
    return sorted(set(account_ids) - {""})
