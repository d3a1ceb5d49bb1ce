"""The SQL of reading an inbox."""

from collections.abc import Iterable, Sequence
from typing import Final

from sqlalchemy import bindparam, func, or_, select

from pisti_contracts import inbox_pb2 as pb
from pisti_inbox.schema import inboxes, notices
from pisti_platform.ids import shard_of
from pisti_platform.paging import Paging
from pisti_platform.storage.database import AnyRow, Transaction

_PAGING: Final = Paging(default_limit=20, max_limit=100)
_SHOWN: Final = [field.name for field in pb.Notice.DESCRIPTOR.fields if field.name in notices.c]
_OWN: Final = notices.c.account_id == bindparam("account_id")
_UNREAD: Final = select(func.count()).where(_OWN, ~notices.c.read)
_SEQ: Final = select(inboxes.c.seq).where(inboxes.c.account_id == bindparam("account_id"))


def lock(transaction: Transaction, account_ids: Iterable[str]) -> None:
    """By shard, since PostgreSQL has room for only some thousands of locks."""
    transaction.lock(*(f"inbox {shard}" for shard in sorted(set(map(shard_of, account_ids)))))


def page(transaction: Transaction, request: pb.ListNoticesRequest) -> pb.ListNoticesResponse:
    account_id = request.account_id
    query = select(notices).filter_by(account_id=account_id)
    query = query.where(notices.c.seq > request.after_seq)
    if request.unread_only:
        query = query.where(~notices.c.read)
    rows, next_cursor = _PAGING.read_page(transaction, query, notices.c.seq, request)
    return pb.ListNoticesResponse(
        page=pb.NoticePage(
            notices=map(shown, rows),
            next=next_cursor,
            unread=_unread(transaction, account_id),
            seq=_seq(transaction, account_id),
        ),
        account_ids=[row.other_id or "" for row in rows],
    )


def shown(row: AnyRow) -> pb.Notice:
    return pb.Notice(**{name: getattr(row, name) for name in _SHOWN})


def mark_read(
    transaction: Transaction, account_id: str, notice_ids: Sequence[str], up_to_seq: int
) -> int:
    """Gives how many are still unread."""
    lock(transaction, [account_id])
    meant = or_(notices.c.notice_id.in_(notice_ids), notices.c.seq <= up_to_seq)
    marking = notices.update().filter_by(account_id=account_id).where(meant, ~notices.c.read)
    if transaction.execute(marking.values(read=True)).rowcount:
        seq = _seq(transaction, account_id)
        transaction.emit(account_id, pb.InboxChanged(account_id=account_id, seq=seq))
    return _unread(transaction, account_id)


def _unread(transaction: Transaction, account_id: str) -> int:
    return int(transaction.execute(_UNREAD, account_id=account_id).scalar_one())


def _seq(transaction: Transaction, account_id: str) -> int:
    return transaction.execute(_SEQ, account_id=account_id).scalar() or 0
