"""Opens a link. Nothing is remembered, so a withdrawal or a hidden profile acts at once."""

from typing import NamedTuple

from pisti_contracts.interfaces import ShareService
from pisti_contracts.shares_pb2 import OpenShareRequest, Share, SharedSeat
from pisti_contracts.table_pb2 import GetRecordRequest
from pisti_gateway.backend import Backend


class Opened(NamedTuple):
    share: Share
    seats: list[SharedSeat]
    record_json: bytes
    voided: bool


async def open_link(backend: Backend, share_id: str) -> Opened:
    found = await backend.client(ShareService).open_share(OpenShareRequest(share_id=share_id))
    record = await backend.tables.get_record(
        GetRecordRequest(table_id=found.share.table_id, account_id=found.account_id)
    )
    return Opened(found.share, list(found.seats), record.json, record.voided)
