"""Two accounts that keep meeting in Tekli stop playing for chips, so that none can be passed.

It is counted here, where tables are formed, so that it is right however far other services lag.
"""

from collections.abc import Sequence

from sqlalchemy import func, select

from pisti_contracts.table_pb2 import TableSpec
from pisti_matchmaking.formation.rules import Stage
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.schema import formations, meetings
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Transaction


def met_too_often(transaction: Transaction, moment: Moment, account_ids: Sequence[str]) -> bool:
    if not (opponents := _opponents(account_ids)):
        return False
    since_ms = moment.now_ms - to_ms(moment.settings.same_opponent_seconds)
    recent = select(func.count()).where(
        meetings.c.opponents == opponents, meetings.c.at_ms > since_ms
    )
    return bool(transaction.execute(recent).scalar_one() >= moment.settings.same_opponent_matches)


def count(
    transaction: Transaction, moment: Moment, table_id: str, account_ids: Sequence[str]
) -> None:
    if opponents := _opponents(account_ids):
        transaction.insert_rows(meetings, [(table_id, opponents, moment.now_ms)])


def uncounted(transaction: Transaction) -> set[str]:
    """Staked Tekli tables between two people that have no meeting, as only void ones should."""
    rows = transaction.execute(
        select(formations.c.spec).where(
            formations.c.stage == Stage.FORMED,
            formations.c.table_id.not_in(select(meetings.c.table_id)),
        )
    )
    return {
        spec.table_id
        for spec in map(TableSpec.FromString, rows.scalars())
        if spec.stake and _opponents([seat.account_id for seat in spec.seats])
    }


def forget(transaction: Transaction, table_id: str) -> None:
    transaction.execute(meetings.delete().where(meetings.c.table_id == table_id))


def _opponents(account_ids: Sequence[str]) -> str | None:
    return " ".join(sorted(account_ids)) if len(account_ids) == 2 and all(account_ids) else None
