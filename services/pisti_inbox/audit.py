"""Checks the projections, and that a new notice will get a higher number than any that is kept."""

from collections.abc import AsyncIterator, Sequence

from sqlalchemy import func, select

from pisti_inbox.rebuild import PROJECTIONS
from pisti_inbox.schema import inboxes, notices
from pisti_platform.inspection import Inspection
from pisti_platform.projections import projection_faults
from pisti_platform.storage.database import Transaction


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    for notice_id in await inspection.database.read(_ahead_of_their_inbox):
        yield f"notice {notice_id} has a higher number than its inbox has given out"
    async for fault in projection_faults(inspection, PROJECTIONS):
        yield fault


def _ahead_of_their_inbox(transaction: Transaction) -> Sequence[str]:
    ahead = (
        select(notices.c.notice_id)
        .outerjoin(inboxes, inboxes.c.account_id == notices.c.account_id)
        .where(notices.c.seq > func.coalesce(inboxes.c.seq, 0))
    )
    return transaction.execute(ahead).scalars().all()
