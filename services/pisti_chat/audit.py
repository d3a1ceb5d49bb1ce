"""Checks the projections, that no refused line was delivered, and that erased words are gone."""

from collections.abc import AsyncIterator

from sqlalchemy import select

from pisti_chat.consumers import STANDING
from pisti_chat.rebuild import PROJECTIONS
from pisti_chat.schema import messages
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_moderation.verdicts import Verdict
from pisti_platform.inspection import Inspection
from pisti_platform.projections import projection_faults
from pisti_platform.storage.database import Transaction


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    (authors, leaked), heard = await inspection.snapshot(_snapshot, STANDING)
    for message_id in leaked:
        yield f"message {message_id} was refused, yet has a number at its table"
    async for deleted in heard.events(AccountDeleted):
        if deleted.account_id in authors:
            yield f"account {deleted.account_id} was deleted, but its messages are still kept"
    async for fault in projection_faults(inspection, PROJECTIONS):
        yield fault


def _snapshot(transaction: Transaction) -> tuple[set[str], list[int]]:
    authors = select(messages.c.account_id).distinct()
    leaked = select(messages.c.id).where(
        messages.c.verdict == Verdict.BLOCK, messages.c.number.is_not(None)
    )
    return (
        set(transaction.execute(authors).scalars()),
        list(transaction.execute(leaked).scalars()),
    )
