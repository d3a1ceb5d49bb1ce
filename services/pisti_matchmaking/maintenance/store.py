"""Whether maintenance is on.

It changes with everybody locked, so no replica forms a table once it has begun.
"""

from typing import Final

from sqlalchemy import select

from pisti_contracts.maintenance_pb2 import Maintenance
from pisti_matchmaking.maintenance import rules
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.schema import maintenance
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.one_statement import one_statement

_CURRENT: Final = select(maintenance)


def current(transaction: Transaction) -> Maintenance | None:
    row = transaction.execute(_CURRENT).first()
    return Maintenance(**row._asdict()) if row else None


@one_statement
def require_off(transaction: Transaction, moment: Moment) -> None:
    if on := current(transaction):
        raise rules.refusal(on, moment.now_ms)
