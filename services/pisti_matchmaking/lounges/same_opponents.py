"""Two accounts that keep meeting in Tekli stop playing for chips, so that none can be passed.

It is counted here, where tables are formed, so that it is right however far other services lag.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Final

from sqlalchemy import select

from pisti_contracts.table_pb2 import TableSpec
from pisti_matchmaking.formation.rules import Formation, Stage
from pisti_matchmaking.lounges import rules
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.schema import formations, meetings
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among

_TIMES: Final = select(meetings.c.opponents, meetings.c.at_ms).where(
    is_among(meetings.c.opponents, "pairs")
)


def met_too_often(
    transaction: Transaction, moment: Moment, tables: Sequence[Sequence[str]]
) -> list[bool]:
    """For the account ids of each table."""
    pairs = [rules.opponents(account_ids) for account_ids in tables]
    met_at_ms: defaultdict[str | None, list[int]] = defaultdict(list)
    for opponents, at_ms in transaction.execute(_TIMES, pairs=list(filter(None, pairs))):
        met_at_ms[opponents].append(at_ms)
    return [rules.have_met_too_often(met_at_ms[pair], moment) for pair in pairs]


def count(transaction: Transaction, moment: Moment, tables: Sequence[Formation]) -> None:
    rows = [
        (formation.spec.table_id, opponents, moment.now_ms)
        for formation in tables
        if (opponents := rules.opponents(formation.account_ids))
    ]
    transaction.insert_rows(meetings, rows)


def counted(transaction: Transaction) -> set[str]:
    return set(transaction.execute(select(meetings.c.table_id)).scalars())


def uncounted(transaction: Transaction) -> set[str]:
    """Staked Tekli tables between two people that have no meeting, as only void ones may."""
    rows = transaction.execute(
        select(formations.c.spec).where(
            formations.c.stage == Stage.FORMED,
            formations.c.table_id.not_in(select(meetings.c.table_id)),
        )
    )
    return {
        spec.table_id
        for spec in map(TableSpec.FromString, rows.scalars())
        if spec.stake and rules.opponents([seat.account_id for seat in spec.seats])
    }


def forget(transaction: Transaction, table_id: str) -> None:
    transaction.execute(meetings.delete().where(meetings.c.table_id == table_id))
