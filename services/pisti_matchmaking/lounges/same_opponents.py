"""Two accounts that keep meeting in Tekli stop playing for chips, so that none can be passed.

It is counted here, where tables are formed, so that it is right however far other services lag.
"""

from collections.abc import Sequence

from sqlalchemy import select

from pisti_contracts.table_pb2 import TableSpec
from pisti_matchmaking.formation.rules import Stage
from pisti_matchmaking.lounges import rules
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.schema import formations, meetings
from pisti_platform.storage.database import Transaction


def met_too_often(transaction: Transaction, moment: Moment, account_ids: Sequence[str]) -> bool:
    if not (opponents := rules.opponents(account_ids)):
        return False
    times = select(meetings.c.at_ms).where(meetings.c.opponents == opponents)
    return rules.have_met_too_often(transaction.execute(times).scalars(), moment)


def count(
    transaction: Transaction, moment: Moment, table_id: str, account_ids: Sequence[str]
) -> None:
    if opponents := rules.opponents(account_ids):
        transaction.insert_rows(meetings, [(table_id, opponents, moment.now_ms)])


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
