"""Practice has no turn clock and no lost seat, as nobody is waiting for the player."""

from pisti_contracts.table_pb2 import MODE_PRACTICE
from pisti_matchlog.state import Table


def is_practice(table: Table) -> bool:
    return table.spec.mode == MODE_PRACTICE


def has_clock(table: Table, seat: int) -> bool:
    return not (is_practice(table) and table.seats[seat].has_person)


def waits_for_player(table: Table) -> bool:
    """Nothing happens at the table until they play."""
    return is_practice(table) and table.turn is not None and table.seats[table.turn].has_person
