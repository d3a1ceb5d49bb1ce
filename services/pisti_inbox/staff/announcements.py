"""The SQL of announcements."""

from sqlalchemy import ColumnElement, func, select

from pisti_contracts import announcements_pb2 as pb
from pisti_inbox.schema import announcements
from pisti_inbox.settings import STAFF_PAGING
from pisti_inbox.staff import rules
from pisti_platform.free_text import read_banner
from pisti_platform.ids import is_id
from pisti_platform.refusals import NotFound, invalid_field
from pisti_platform.storage.database import AnyRow, Transaction


def shown(transaction: Transaction, now_ms: int) -> list[pb.Announcement]:
    query = select(announcements).where(_is_shown(now_ms)).order_by(announcements.c.number.desc())
    return [_announcement(row) for row in transaction.execute(query)]


def page(
    transaction: Transaction, now_ms: int, request: pb.ListAnnouncementsRequest
) -> pb.ListAnnouncementsResponse:
    every = select(announcements)
    rows, cursor = STAFF_PAGING.read_page(transaction, every, announcements.c.number, request)
    records = (_record(row, now_ms) for row in rows)
    return pb.ListAnnouncementsResponse(announcements=records, next=cursor)


def add(
    transaction: Transaction, now_ms: int, announcement_id: str, request: pb.AnnounceRequest
) -> pb.AnnouncementRecord:
    rules.check_key(request.key)
    banner = read_banner(request)
    if not any(banner):
        raise invalid_field("text", "is empty")
    until_ms = request.until_ms if request.HasField("until_ms") else None
    transaction.lock("announcements")
    if earlier := transaction.execute(select(announcements).filter_by(key=request.key)).first():
        if (earlier.text_tr, earlier.text_en, earlier.until_ms) != (*banner, until_ms):
            raise rules.key_reused("announcement")
        return _record(earlier, now_ms)
    if until_ms is not None and until_ms <= now_ms:
        raise invalid_field("until_ms", "must be in the future")
    rules.require_room(len(shown(transaction, now_ms)))
    last = transaction.execute(select(func.max(announcements.c.number))).scalar() or 0
    adding = announcements.insert().values(
        announcement_id=announcement_id,
        number=last + 1,
        key=request.key,
        staff=request.staff_id,
        at_ms=now_ms,
        until_ms=until_ms,
        **banner._asdict(),
    )
    return _publish(transaction, now_ms, transaction.execute(adding.returning(announcements)).one())


def withdraw(transaction: Transaction, now_ms: int, announcement_id: str) -> pb.AnnouncementRecord:
    is_it = announcements.c.announcement_id == announcement_id
    if is_id(announcement_id):
        ending = announcements.update().where(is_it, _is_shown(now_ms)).returning(announcements)
        if row := transaction.execute(ending.values(withdrawn_at_ms=now_ms)).first():
            return _publish(transaction, now_ms, row)
        if row := transaction.execute(select(announcements).where(is_it)).first():
            return _record(row, now_ms)
    raise NotFound("announcement_not_found", "There is no announcement with that id.")


def _is_shown(now_ms: int) -> ColumnElement[bool]:
    until_ms = announcements.c.until_ms
    return announcements.c.withdrawn_at_ms.is_(None) & (until_ms.is_(None) | (until_ms > now_ms))


def _publish(transaction: Transaction, now_ms: int, row: AnyRow) -> pb.AnnouncementRecord:
    changed = pb.AnnouncementChanged(
        announcement_id=row.announcement_id,
        at_ms=now_ms,
        until_ms=row.until_ms,
        withdrawn=row.withdrawn_at_ms is not None,
    )
    transaction.emit(row.announcement_id, changed)
    return _record(row, now_ms)


def _announcement(row: AnyRow) -> pb.Announcement:
    fields = pb.Announcement.DESCRIPTOR.fields
    return pb.Announcement(**{field.name: getattr(row, field.name) for field in fields})


def _record(row: AnyRow, now_ms: int) -> pb.AnnouncementRecord:
    return pb.AnnouncementRecord(
        announcement=_announcement(row),
        status=rules.status_of(row.until_ms, row.withdrawn_at_ms, now_ms),
        staff=row.staff,
        withdrawn_at_ms=row.withdrawn_at_ms,
    )
