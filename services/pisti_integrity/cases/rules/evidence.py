"""What is held of one match."""

from collections.abc import Sequence
from typing import NamedTuple

from pisti_contracts.cases_pb2 import Finding
from pisti_contracts.chat_pb2 import StoredMessage
from pisti_contracts.league_pb2 import GetTableEffectsResponse
from pisti_contracts.table_pb2 import ExamineLogResponse
from pisti_contracts.wallet_pb2 import GetTableLedgerResponse


class Evidence(NamedTuple):
    """Each part is None if it cannot be had, and empty if its service knows nothing."""

    table: ExamineLogResponse | None
    wallet: GetTableLedgerResponse | None
    league: GetTableEffectsResponse | None
    chat: list[StoredMessage] | None
    # What comparing the sealed log with the table service's showed.
    of_copies: Sequence[Finding] = ()

    @property
    def unavailable(self) -> list[str]:
        return [service for service, part in self._asdict().items() if part is None]
