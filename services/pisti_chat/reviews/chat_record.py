"""What staff see of a player's conduct in chat."""

from typing import Final

from pisti_chat.messages import store as messages
from pisti_chat.sanctions import store as offences
from pisti_chat.tables import store as tables
from pisti_contracts.chat_review_pb2 import ChatRecord
from pisti_platform.storage.database import Transaction

_REFUSED_LINES: Final = 20


def of(transaction: Transaction, account_id: str, now_ms: int) -> ChatRecord:
    refused = messages.latest_refused(transaction, account_id, _REFUSED_LINES)
    for line in refused:
        seating = tables.find(transaction, line.table_id)
        # A refused line may name cards.
        if not (seating and seating.is_over):
            line.ClearField("text")
    return ChatRecord(
        standing=offences.standing(transaction, account_id, now_ms),
        offences=reversed(offences.remembered(transaction, account_id, now_ms)),
        refused_lines=refused,
    )
