"""Pages through the accounts, newest first."""

from typing import Final

from sqlalchemy import ColumnElement, Text, exists, false, func, literal, select, true

from pisti_accounts.identity import store as accounts_store
from pisti_accounts.membership.rules.experience import level_of
from pisti_accounts.player_list.rules import PLAIN_LETTERS, searched_for
from pisti_accounts.schema import accounts, active_days, ban_orders
from pisti_contracts import player_list_pb2 as pb
from pisti_platform.calendar import HOUR_MS
from pisti_platform.paging import Paging
from pisti_platform.storage.database import Transaction

_PAGING: Final = Paging(default_limit=50, max_limit=200)
_ID: Final = accounts.c.account_id
_LAST_ACTIVE_DAY: Final = (
    select(func.max(active_days.c.day)).where(active_days.c.account_id == _ID).scalar_subquery()
)


def listed(
    transaction: Transaction, wanted: pb.ListPlayersRequest, now_ms: int
) -> pb.ListPlayersResponse:
    fits = _is_in(wanted.group, now_ms) & _is_found_by(wanted.query)
    query = select(_ID, _LAST_ACTIVE_DAY, _is_banned(now_ms)).where(fits)
    rows, cursor = _PAGING.read_page(transaction, query, _ID, wanted)
    found = accounts_store.find_all(transaction, [row.account_id for row in rows])
    by_id = {account.account_id: account for account in found}
    page = pb.ListPlayersResponse(next=cursor, total=len(rows))
    for account_id, last_active_day, is_banned in rows:
        account = by_id[account_id]
        page.players.add(
            account_id=account_id,
            username=account.username,
            guest=account.is_guest,
            level=level_of(account.xp),
            vip=account.is_vip(now_ms),
            banned=is_banned,
            created_at_ms=account.created_at_ms,
            last_active_day=last_active_day,
        )
    if cursor or wanted.cursor:
        page.total = transaction.execute(select(func.count(_ID)).where(fits)).scalar_one()
    return page


def _is_in(group: pb.PlayerGroup.ValueType, now_ms: int) -> ColumnElement[bool]:
    match group:
        case pb.PLAYER_GROUP_FULL:
            return accounts.c.password_hash.is_not(None)
        case pb.PLAYER_GROUP_GUESTS:
            return accounts.c.password_hash.is_(None)
        case pb.PLAYER_GROUP_VIP:
            return accounts.c.vip_until_ms > now_ms
        case pb.PLAYER_GROUP_BANNED:
            return _is_banned(now_ms)
    return true()


def _is_banned(now_ms: int) -> ColumnElement[bool]:
    """An account's last order holds, as in `ban_store.current`."""
    order, later = ban_orders.c, ban_orders.alias("later").c
    is_last = ~exists().where(later.account_id == order.account_id, later.number > order.number)
    # Divided, since the longest ban in milliseconds overflows the type of `hours`.
    hours_gone = (literal(now_ms) - order.at_ms) // HOUR_MS
    lasts = order.hours.is_(None) | (hours_gone < order.hours)
    return _ID.in_(select(order.account_id).where(order.reason.is_not(None), lasts, is_last))


def _is_found_by(typed: str) -> ColumnElement[bool]:
    """Names are made plain as they are read, so no writer of a name has a copy to keep up."""
    if not (part := searched_for(typed)):
        return false() if part is None else true()
    name: ColumnElement[str] = accounts.c.username
    for letter, plain in PLAIN_LETTERS.items():
        if plain in part:
            name = func.replace(name, letter, plain)
    return func.lower(name, type_=Text).contains(part, autoescape=True) | (part == _ID)
