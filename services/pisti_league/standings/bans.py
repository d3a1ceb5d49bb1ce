"""Who is banned. A ban hides a player's figures and changes none, so its end gives all back."""

from collections.abc import Collection

from sqlalchemy import or_, select

from pisti_contracts.account_admin_pb2 import BanBegan, BanEnded
from pisti_league import rows
from pisti_league.schema import bans
from pisti_league.standings import leaderboard
from pisti_platform.storage.database import Transaction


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
    lasts = or_(bans.c.until_ms.is_(None), bans.c.until_ms > at_ms)
    found = select(bans).where(bans.c.account_id.in_(account_ids), lasts)
    return {row.account_id: row.until_ms for row in transaction.execute(found)}
