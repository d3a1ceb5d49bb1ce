"""Chat messages in the database, both delivered and refused."""

from collections.abc import Collection
from typing import Any, Final, NamedTuple

from sqlalchemy import ColumnElement, bindparam, func, select

from pisti_chat.messages.rules.floods import Said
from pisti_chat.messages.rules.table_roster import TableRoster
from pisti_chat.schema import messages
from pisti_chat.settings import PAGING
from pisti_contracts import chat_pb2 as pb
from pisti_moderation.verdicts import Judgement, Verdict
from pisti_platform.paging import Page
from pisti_platform.storage.database import AnyRow, Transaction

MOST_AT_ONCE: Final = 200

_NOT_ERASED: Final = messages.c.account_id.is_not(None)
_AT_TABLE: Final = messages.c.table_id == bindparam("table_id")
_LAST_NUMBER: Final = select(func.max(messages.c.number)).where(_AT_TABLE)
_ADD: Final = messages.insert().returning(messages)
_OF_SEAT: Final = select(messages).where(
    _AT_TABLE, messages.c.seat == bindparam("seat"), _NOT_ERASED
)
_BY_REQUEST: Final = _OF_SEAT.where(messages.c.request_id == bindparam("request_id"))
_BY_NUMBER: Final = _OF_SEAT.where(messages.c.number == bindparam("number"))
_SAID_SINCE: Final = (
    select(messages.c.text, messages.c.phrase, messages.c.at_ms)
    .where(messages.c.account_id == bindparam("account_id"))
    .where(messages.c.at_ms > bindparam("since_ms"))
    .order_by(messages.c.at_ms.desc())
)
_DELIVERED_AFTER: Final = (
    select(messages)
    .where(_AT_TABLE, messages.c.number > bindparam("after"), _NOT_ERASED)
    .where(messages.c.seat.not_in(bindparam("hidden_seats", expanding=True)))
    .order_by(messages.c.number)
    .limit(MOST_AT_ONCE + 1)
)


class Draft(NamedTuple):
    # One of these two.
    text: str | None
    phrase: str | None
    request_id: str | None
    judgement: Judgement


def add(
    transaction: Transaction, roster: TableRoster, draft: Draft, until_ms: int | None, now_ms: int
) -> AnyRow:
    number = None
    if draft.judgement.verdict is not Verdict.BLOCK:
        transaction.lock(f"chat table {roster.table_id}")
        number = (transaction.execute(_LAST_NUMBER, table_id=roster.table_id).scalar() or 0) + 1
    added = transaction.execute(
        _ADD,
        table_id=roster.table_id,
        number=number,
        seat=roster.seat,
        account_id=roster.account_id,
        request_id=draft.request_id,
        text=draft.text,
        phrase=draft.phrase,
        verdict=draft.judgement.verdict,
        reason=draft.judgement.reason,
        until_ms=until_ms,
        at_ms=now_ms,
    )
    return added.one()


def by_request(transaction: Transaction, roster: TableRoster, request_id: str) -> AnyRow | None:
    return transaction.execute(
        _BY_REQUEST, table_id=roster.table_id, seat=roster.seat, request_id=request_id
    ).first()


def by_number(transaction: Transaction, table_id: str, seat: int, number: int) -> AnyRow | None:
    return transaction.execute(_BY_NUMBER, table_id=table_id, seat=seat, number=number).first()


def by_ids(transaction: Transaction, ids: Collection[int]) -> dict[int, pb.StoredMessage]:
    rows = transaction.execute(select(messages).where(messages.c.id.in_(ids), _NOT_ERASED))
    return {row.id: stored(row) for row in rows}


def said_since(transaction: Transaction, account_id: str, since_ms: int) -> list[Said]:
    """Newest first."""
    rows = transaction.execute(_SAID_SINCE, account_id=account_id, since_ms=since_ms)
    return [Said(row.text or row.phrase, row.at_ms) for row in rows]


def delivered_after(
    transaction: Transaction, table_id: str, after: int, hidden_seats: Collection[int]
) -> tuple[list[pb.ChatMessage], bool]:
    """The next messages, and whether more follow."""
    rows = transaction.execute(
        _DELIVERED_AFTER, table_id=table_id, after=after, hidden_seats=list(hidden_seats)
    ).all()
    return [shown(row) for row in rows[:MOST_AT_ONCE]], len(rows) > MOST_AT_ONCE


def of_account(
    transaction: Transaction, account_id: str, page: Page
) -> tuple[list[pb.StoredMessage], str | None]:
    return _page(transaction, messages.c.account_id == account_id, page)


def latest_refused(transaction: Transaction, account_id: str, most: int) -> list[pb.StoredMessage]:
    query = select(messages).filter_by(account_id=account_id, number=None)
    newest_first = query.order_by(messages.c.at_ms.desc(), messages.c.id.desc())
    return [stored(row) for row in transaction.execute(newest_first.limit(most))]


def of_table(
    transaction: Transaction, table_id: str, page: Page
) -> tuple[list[pb.StoredMessage], str | None]:
    return _page(transaction, messages.c.table_id == table_id, page)


def shown(row: AnyRow) -> pb.ChatMessage:
    return pb.ChatMessage(
        number=row.number,
        seat=row.seat,
        text=row.text,
        phrase=enum_name("phrase", row.phrase),
        at_ms=row.at_ms,
    )


def stored(row: AnyRow) -> pb.StoredMessage:
    return pb.StoredMessage(
        message_id=str(row.id),
        table_id=row.table_id,
        seat=row.seat,
        text=row.text,
        phrase=enum_name("phrase", row.phrase),
        at_ms=row.at_ms,
        verdict=enum_name("verdict", row.verdict),
        reason=enum_name("reason", row.reason),
    )


def enum_name(enum: str, word: str | None) -> Any:
    """The reason `spam` is `REASON_SPAM` to protobuf, though its stubs allow only numbers."""
    return f"{enum}_{word or 'unspecified'}".upper()


def _page(
    transaction: Transaction, which: ColumnElement[bool], page: Page
) -> tuple[list[pb.StoredMessage], str | None]:
    query = select(messages).where(which, _NOT_ERASED)
    rows, token = PAGING.read_page(transaction, query, messages.c.id, page, oldest_first=True)
    return [stored(row) for row in rows], token
