"""Who is banned. A ban hides a player's figures and changes none, so its end gives all back."""

from collections.abc import Collection
from typing import Final

from sqlalchemy import bindparam, or_, select

from pisti_contracts.account_admin_pb2 import BanBegan, BanEnded
from pisti_league import rows
from pisti_league.schema import bans
from pisti_league.standings import leaderboard
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among

_LASTING: Final = select(bans).where(
    is_among(bans.c.account_id, "ids"),
    or_(bans.c.until_ms.is_(None), bans.c.until_ms > bindparam("at_ms")),
)


def begin(transaction: Transaction, ban: BanBegan) -> None:
    rows.put(transaction, bans, [{"account_id": ban.account_id, "until_ms": ban.until_ms or None}])
    leaderboard.set_banned(transaction, ban.account_id, banned=True)


def end(transaction: Transaction, ended: BanEnded) -> None:
    transaction.execute(bans.delete().where(bans.c.account_id == ended.account_id))
    leaderboard.set_banned(transaction, ended.account_id, banned=False)


def among(
    transaction: Transaction, account_ids: Collection[str], at_ms: int = 0
) -> dict[str, int | None]:
    """Each with its end. A ban that runs out by `at_ms` is left out, also before we are told."""
    return dict(transaction.execute(_LASTING, ids=list(account_ids), at_ms=at_ms).all())
