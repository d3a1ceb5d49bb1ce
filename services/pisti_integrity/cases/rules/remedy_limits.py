"""Which matches support may refund or void, and how large a refund may be."""

from pisti_contracts.cases_pb2 import Refund
from pisti_contracts.table_pb2 import Outcome, TableSpec
from pisti_platform.refusals import Conflict, invalid_field


def require_played(outcome: Outcome | None) -> None:
    if outcome is None:
        raise Conflict("match_not_over", "The match is still being played.")
    if outcome.void_reason:
        raise Conflict("never_dealt", "The table is void, and every stake has gone back.")


def require_refundable(spec: TableSpec, wanted: Refund) -> None:
    if wanted.account_id not in [seat.account_id for seat in spec.seats if seat.account_id]:
        raise invalid_field("account_id", "did not play in this match")
    if not spec.stake:
        raise Conflict("nothing_staked", "No chips were staked on this match.")
    if not 1 <= wanted.amount <= 2 * spec.stake:
        raise invalid_field("amount", f"must be from 1 to {2 * spec.stake:,}, a winner's share")
