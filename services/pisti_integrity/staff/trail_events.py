"""A line of the audit trail as the feed has it: ids, and no name or free text."""

import hmac
from typing import Final, NamedTuple

from sqlalchemy import select

from pisti_contracts.staff_pb2 import StaffActed
from pisti_integrity.schema import trail, trail_feed
from pisti_platform.ids import is_id
from pisti_platform.paging import serial
from pisti_platform.storage.database import Database, Transaction

# Who acted, when it was `pisti admin` with the database itself. No username can be this.
OPERATOR: Final = "(operator)"
OPERATOR_ID: Final = "operator"
LINES_PER_STEP: Final = 200

_ON_MEMBERS: Final = ("add_member", "update_member")
_ON_NUMBERED: Final = ("answer_dispute", "decide_review", "read_flag", "decide_flag")
_ID_KEY: Final = select(trail_feed.c.id_key)
_PUBLISHED_UP_TO: Final = select(trail_feed.c.published_up_to)
_ANY_LATER: Final = select(trail.c.id).where(trail.c.id > _PUBLISHED_UP_TO.scalar_subquery())


class Line(NamedTuple):
    """A row of the trail."""

    id: int
    at_ms: int
    staff: str
    action: str
    subject: str
    detail: str
    refusal: str | None
    published_at_once: bool | None


class StaffIds:
    """An id is a keyed hash of the username, so a member has one whichever release added them."""

    def __init__(self, transaction: Transaction) -> None:
        self._key = bytes.fromhex(transaction.execute(_ID_KEY).scalar_one())

    def of(self, username: str) -> str:
        if username == OPERATOR:
            return OPERATOR_ID
        return hmac.digest(self._key, username.encode(), "sha256")[:12].hex()


def event_of(line: Line, ids: StaffIds) -> StaffActed:
    return StaffActed(
        number=line.id,
        at_ms=line.at_ms,
        staff_id=ids.of(line.staff),
        action=line.action,
        subject=_subject_id(line, ids),
        refusal=line.refusal or "",
    )


def publish(transaction: Transaction, *lines: Line) -> None:
    ids = StaffIds(transaction)
    for event in (event_of(line, ids) for line in lines):
        transaction.emit(event.staff_id, event)


def published_up_to(transaction: Transaction) -> int:
    """A later line is in the feed only if it was published as it was written."""
    return int(transaction.execute(_PUBLISHED_UP_TO).scalar_one())


async def publish_backlog(database: Database) -> None:
    """Publishes the lines that an earlier release wrote, before the upgrade or during it."""
    while await database.read(_has_later_lines):
        await database.write(_publish_next)


def _has_later_lines(transaction: Transaction) -> bool:
    return transaction.execute(_ANY_LATER.limit(1)).first() is not None


def _publish_next(transaction: Transaction) -> None:
    transaction.lock("trail backlog")
    # Lines commit in the order of their numbers, so none can turn up behind the mark.
    later = select(trail).where(trail.c.id > published_up_to(transaction)).order_by(trail.c.id)
    if lines := [Line(*row) for row in transaction.execute(later.limit(LINES_PER_STEP))]:
        publish(transaction, *(line for line in lines if not line.published_at_once))
        transaction.execute(trail_feed.update().values(published_up_to=lines[-1].id))


def _subject_id(line: Line, ids: StaffIds) -> str:
    """The trail has a subject as it was typed, and that may be a name."""
    if line.action in _ON_MEMBERS:
        return ids.of(line.subject)
    if line.action in _ON_NUMBERED:
        return "" if (number := serial(line.subject)) is None else str(number)
    # A long name can have an id's letters. An id also begins with its time, and so with a 0.
    return line.subject if is_id(line.subject) and line.subject.startswith("0") else ""
