"""Checks that no refused line was delivered, and that deleted accounts' words are gone."""

from collections.abc import AsyncIterator

from sqlalchemy import select

from pisti_chat.schema import messages
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_moderation.verdicts import Verdict
from pisti_platform.inspection import Inspection
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    heard, authors, leaked = await inspection.database.read(_snapshot)
    for message_id in leaked:
        yield f"message {message_id} was refused, yet has a number at its table"
    async for deleted in inspection.published(AccountDeleted, up_to=heard):
        if deleted.account_id in authors:
            yield f"account {deleted.account_id} was deleted, but its messages are still kept"


def _snapshot(transaction: Transaction) -> tuple[outbox.Positions, set[str], list[int]]:
    authors = select(messages.c.account_id).distinct()
    leaked = select(messages.c.id).where(
        messages.c.verdict == Verdict.BLOCK, messages.c.number.is_not(None)
    )
    return (
        outbox.read_cursors(transaction, "chat", "accounts"),
        set(transaction.execute(authors).scalars()),
        list(transaction.execute(leaked).scalars()),
    )
