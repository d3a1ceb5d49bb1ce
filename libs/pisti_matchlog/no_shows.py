"""No card is dealt until every player has been heard from, so that none loses a match unseen."""

from typing import Final

from pisti_contracts.table_pb2 import MODE_LOUNGE, MODE_QUICK
from pisti_matchlog.state import Phase, Table
from pisti_rules.hand import Seat

# Practice and rooms cost nothing to lose, and in a bracket whoever stays away forfeits.
_MODES: Final = (MODE_QUICK, MODE_LOUNGE)
# Several polls, however short the operator has made the wait for seeds.
_LEAST_WAIT_MS: Final = 5000


def unproven_seats(table: Table) -> list[Seat]:
    """The players who must come before the deal, and of whom the log shows no sign."""
    if table.phase is not Phase.PLEDGING or table.spec.mode not in _MODES:
        return []
    return [
        Seat(number)
        for number, seat in enumerate(table.seats)
        if seat.has_person and seat.seed_hash is None
    ]


def wait_ms(table: Table) -> int:
    timing = table.timing
    return min(timing.seat_hold_ms, max(2 * timing.seed_ms, _LEAST_WAIT_MS))
