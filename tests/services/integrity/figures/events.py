"""The events that the figures are counted from, as their services publish them."""

from datetime import datetime

from pisti_contracts import table_pb2 as pb
from pisti_contracts.matchmaking_pb2 import WhereaboutsChanged
from pisti_platform.calendar import ISTANBUL


def at(time_in_istanbul):
    return round(
        datetime.fromisoformat(time_in_istanbul).replace(tzinfo=ISTANBUL).timestamp() * 1e3
    )


def closed(at_ms, *account_ids, mode=pb.MODE_QUICK, left=(), void=False):
    """An empty id is a bot."""
    spec = pb.TableSpec(mode=mode, seats=[pb.SeatSpec(account_id=one) for one in account_ids])
    outcome = pb.Outcome(
        ended_at_ms=at_ms,
        void_reason=pb.VOID_REASON_NO_SHOW if void else None,
        seats=[pb.SeatOutcome(left=seat in left) for seat in range(len(account_ids))],
    )
    return pb.TableClosed(spec=spec, outcome=outcome)


def moved(account_id, at_ms, place, mode=None):
    return WhereaboutsChanged(account_id=account_id, at_ms=at_ms, place=place, mode=mode)
