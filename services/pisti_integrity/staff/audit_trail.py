"""The audit trail: every action of the staff, in the order of its writing."""

import csv
import io
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Final, NamedTuple

import orjson
from sqlalchemy import func, select

from pisti_contracts.staff_pb2 import Page, TrailFilter, TrailLine
from pisti_integrity.schema import trail
from pisti_integrity.settings import PAGING
from pisti_integrity.staff import trail_by_player, trail_events
from pisti_integrity.texts import identifier, printable
from pisti_platform.ids import is_id
from pisti_platform.paging import Paging
from pisti_platform.storage.database import Transaction

# With the limit on a line's detail, a page of CSV fits in one gRPC message.
CSV_PAGING: Final = Paging(default_limit=400, max_limit=400)

_MAX_DETAIL: Final = 2400
_SHOWN: Final = [column for column in trail.c if column is not trail.c.published_at_once]
_COLUMNS: Final = ("number", "time_utc", "staff", "action", "subject", "detail", "refusal")
# A spreadsheet takes a cell that starts with one of these, or its wide form, for a formula.
_FORMULA_STARTS: Final = tuple("=+-@＝＋－＠")


class Deed(NamedTuple):
    action: str
    subject: str
    # A JSON object.
    detail: str


def deed(action: str, subject: str = "", /, **detail: object) -> Deed:
    return Deed(action=action, subject=subject, detail=orjson.dumps(detail).decode())


def write(
    transaction: Transaction, now_ms: int, staff: str, done: Deed, refusal: str | None = None
) -> None:
    transaction.lock("trail")
    last = transaction.execute(select(func.max(trail.c.id))).scalar() or 0
    subject, detail = identifier(done.subject), printable(done.detail, _MAX_DETAIL)
    code = refusal and identifier(refusal)
    line = trail_events.Line(last + 1, now_ms, staff, done.action, subject, detail, code, True)
    transaction.insert_rows(trail, [line])
    trail_events.publish(transaction, line)


def listed(
    transaction: Transaction, wanted: TrailFilter, page: Page, paging: Paging = PAGING
) -> tuple[list[TrailLine], str | None]:
    """`wanted` is as `TrailSearch` gives it."""
    query = select(*_SHOWN)
    for field, value in wanted.ListFields():
        if field.name == "player":
            query = query.where(trail_by_player.lines_about(value))
        elif field.name == "subject" and is_id(value):
            query = query.where(trail_by_player.lines_on(value))
        else:
            query = query.where(trail.c[field.name] == value)
    rows, cursor = paging.read_page(transaction, query, trail.c.id, page)
    fields = (row._asdict() for row in rows)
    return [TrailLine(number=one.pop("id"), **one) for one in fields], cursor


def as_csv(lines: Iterable[TrailLine], *, with_heading: bool) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    if with_heading:
        writer.writerow(_COLUMNS)
    for line in lines:
        when = datetime.fromtimestamp(line.at_ms // 1000, UTC).strftime("%Y-%m-%d %H:%M:%S")
        words = (line.staff, line.action, line.subject, line.detail, line.refusal)
        writer.writerow((line.number, when, *map(_inert, words)))
    # Without the byte order mark, Excel garbles Turkish letters.
    return text.getvalue().encode("utf-8-sig" if with_heading else "utf-8")


def _inert(cell: str) -> str:
    """Where the list separator is `;`, as in Turkey, Excel also starts a cell after each one."""
    pieces = " ".join(cell.splitlines()).replace("\t", " ").split(";")
    return ";".join(
        f"'{piece}" if piece.lstrip(' "\\').startswith(_FORMULA_STARTS) else piece
        for piece in pieces
    )
