"""What the table service moves to the archive. A played match's log goes in its MatchSealed."""

from typing import Final

from pisti_contracts.table_pb2 import TableClosed
from pisti_platform.archive.shelves import Events, Shelf
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction
from pisti_platform.topics import topic_of
from pisti_table.log import sealed
from pisti_table.log.late_seals import checked


def _done_with(transaction: Transaction) -> outbox.Positions:
    """Matches that have no seal are found by their TableClosed."""
    searched = dict.fromkeys(topic_of(TableClosed).shards, 0) | checked(transaction)
    return outbox.heads(transaction) | searched


SHELVES: Final[list[Shelf]] = [Events(_done_with), sealed.SHELF]
