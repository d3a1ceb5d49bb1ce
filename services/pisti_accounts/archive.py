"""What accounts moves to the archive."""

from typing import Final

from sqlalchemy import exists, false, or_, select

from pisti_accounts.schema import accounts, ban_orders
from pisti_platform.archive.shelves import Events
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction

_HAS_HISTORY_TO_PUBLISH: Final = select(
    or_(exists().where(accounts.c.announced == false()), exists().where(ban_orders.c.due_ms == 0))
)


def _done_with(transaction: Transaction) -> outbox.Positions:
    """An earlier release's accounts and bans are brought to the feed by searching the outbox."""
    is_searching = transaction.execute(_HAS_HISTORY_TO_PUBLISH).scalar()
    return {} if is_searching else outbox.heads(transaction)


SHELVES: Final = [Events(_done_with)]
