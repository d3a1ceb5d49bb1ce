"""Who wins a knock-out's match whatever the score. The stored outcome says how the cards fell."""

from pisti_contracts.table_pb2 import MODE_TOURNAMENT, Outcome, TableSpec
from pisti_rules.hand import side_of


def wins_by_forfeit(spec: TableSpec, outcome: Outcome, seat: int) -> bool:
    """They stayed to the end, and nobody of the other side did."""
    if spec.mode != MODE_TOURNAMENT or outcome.void_reason or outcome.seats[seat].left:
        return False
    rivals = range(side_of(seat + 1), len(spec.seats), 2)
    return all(outcome.seats[n].left or not spec.seats[n].account_id for n in rivals)
