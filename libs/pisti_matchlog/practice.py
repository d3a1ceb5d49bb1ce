"""Practice has no turn clock and no lost seat, as nobody is waiting for the player."""

from typing import Final

from pisti_contracts.table_pb2 import MODE_PRACTICE
from pisti_matchlog.state import Table

DEFAULT_KEPT_DAYS: Final = 7
_DAY_MS: Final = 86_400_000


def is_practice(table: Table) -> bool:
    return table.spec.mode == MODE_PRACTICE


def has_clock(table: Table, seat: int) -> bool:
    return not (is_practice(table) and table.seats[seat].has_person)


def waits_for_player(table: Table) -> bool:
    """Nothing happens at the table until they play."""
    return is_practice(table) and table.turn is not None and table.seats[table.turn].has_person


def kept_days(table: Table) -> int:
    return table.timing.practice_kept_days or DEFAULT_KEPT_DAYS


def expires_at_ms(table: Table) -> int:
    return table.at_ms + kept_days(table) * _DAY_MS
