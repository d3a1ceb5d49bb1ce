"""Checks the projections, that no refused line was delivered, and that erased words are gone."""

from collections.abc import AsyncIterator
from typing import Final

from sqlalchemy import select

from pisti_chat.consumers import STANDING
from pisti_chat.rebuild import PROJECTIONS
from pisti_chat.schema import messages
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_moderation.verdicts import Verdict
from pisti_platform.auditing.scopes import (
    Scope,
    about_accounts,
    keys_of,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.auditing.slicing import faults_in
from pisti_platform.inspection import Inspection
from pisti_platform.projections import projection_faults
from pisti_platform.storage.database import Transaction

_AUTHORS: Final = Scope("authors", [keys_of(messages.c.account_id)], about_accounts(AccountDeleted))


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    for message_id in await inspection.database.read(_leaked):
        yield f"message {message_id} was refused, yet has a number at its table"
    async for fault in faults_in(inspection, _AUTHORS, _unerased, STANDING):
        yield fault
    async for fault in projection_faults(inspection, PROJECTIONS):
        yield fault


async def _unerased(heard: Slice) -> AsyncIterator[str]:
    authors = set(heard.read(Transaction.execute, select(messages.c.account_id)).scalars())
    async for deleted in heard.events(AccountDeleted):
        if deleted.account_id in authors:
            yield f"account {deleted.account_id} was deleted, but its messages are still kept"


def _leaked(transaction: Transaction) -> list[int]:
    leaked = select(messages.c.id).where(
        messages.c.verdict == Verdict.BLOCK, messages.c.number.is_not(None)
    )
    return list(transaction.execute(leaked).scalars())
