"""At which tables in memory an account has had a seat."""

from collections.abc import Iterator, Sequence

from pisti_table.play.live_table import LiveTable


class SeatIndex:
    def __init__(self) -> None:
        # Several, as a table stays in memory after a player has left it or it has ended.
        self._tables: dict[str, list[LiveTable]] = {}

    def add(self, table: LiveTable) -> None:
        for account_id in _account_ids(table):
            self._tables.setdefault(account_id, []).append(table)

    def remove(self, table: LiveTable) -> None:
        for account_id in _account_ids(table):
            self._tables[account_id].remove(table)
            if not self._tables[account_id]:
                del self._tables[account_id]

    def tables_of(self, account_id: str) -> Sequence[LiveTable]:
        return self._tables.get(account_id, ())


def _account_ids(table: LiveTable) -> Iterator[str]:
    return (seat.account_id for seat in table.state.spec.seats if seat.account_id)
