"""XP as it is stored, beside what the closed tables and the reports add up to."""

from collections import Counter
from typing import NamedTuple

from sqlalchemy import select

from pisti_accounts import consumers, idempotent_calls
from pisti_accounts.membership.rules.experience import earned_at
from pisti_accounts.schema import accounts
from pisti_contracts.table_pb2 import TableClosed
from pisti_platform.inspection import Inspection
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction


class Tally(NamedTuple):
    account_id: str
    stored: int
    earned: int


async def recount(inspection: Inspection) -> list[Tally]:
    """For every account, as of one snapshot."""
    heard, stored, earned = await inspection.database.read(_snapshot)
    async for closed in inspection.published(TableClosed, up_to=heard):
        earned.update(earned_at(closed))
    return [Tally(account_id, xp, earned[account_id]) for account_id, xp in stored.items()]


def _snapshot(transaction: Transaction) -> tuple[outbox.Positions, dict[str, int], Counter[str]]:
    rows = transaction.execute(select(accounts.c.account_id, accounts.c.xp))
    return (
        outbox.read_cursors(transaction, consumers.NAME, "table"),
        {row.account_id: row.xp for row in rows},
        Counter(idempotent_calls.xp_by_account(transaction)),
    )
