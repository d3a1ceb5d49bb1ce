"""Publishing MatchSealed, once for each match that was played."""

from collections.abc import Sequence

import structlog

from pisti_contracts.table_pb2 import MatchSealed
from pisti_matchlog.seal import seal_of
from pisti_matchlog.state import Step
from pisti_platform.storage.database import Database, Transaction
from pisti_table.log import store

log = structlog.get_logger()


async def seal_for(database: Database, steps: Sequence[Step]) -> MatchSealed | None:
    """For the steps that end a match. It is made before their commit, so no other table waits.

    If it cannot be made the match ends without it, and `LateSeals` makes up for that.
    """
    try:
        return await database.read(_seal, steps)
    except Exception as error:
        # Only the type: the message can name a card.
        table_id = steps[-1].after.spec.table_id
        log.warning("the seal is put off", table_id=table_id, error=type(error).__name__)
        return None


def _seal(transaction: Transaction, steps: Sequence[Step]) -> MatchSealed:
    table = steps[-1].after
    assert table.outcome
    entries = store.read_log(transaction, table.spec.table_id) + [step.entry for step in steps]
    return seal_of(table.spec, table.outcome, entries)
