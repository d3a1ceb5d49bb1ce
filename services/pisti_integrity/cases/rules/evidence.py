"""What the other services hold of one match."""

from typing import NamedTuple

from pisti_contracts.chat_pb2 import StoredMessage
from pisti_contracts.league_pb2 import GetTableEffectsResponse
from pisti_contracts.table_pb2 import ExamineLogResponse
from pisti_contracts.wallet_pb2 import GetTableLedgerResponse


class Evidence(NamedTuple):
    """Each part is None if its service did not answer, and empty if it knows nothing."""

    table: ExamineLogResponse | None
    wallet: GetTableLedgerResponse | None
    league: GetTableEffectsResponse | None
    chat: list[StoredMessage] | None

    @property
    def unavailable(self) -> list[str]:
        return [service for service, part in self._asdict().items() if part is None]
