"""The SQL of reading an inbox, and what every change of one needs."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Final

from sqlalchemy import bindparam, exists, func, or_, select

from pisti_contracts import inbox_pb2 as pb
from pisti_inbox.notices.rules.changes import PERSONAL_KINDS
from pisti_inbox.schema import blocks, inboxes, notices
from pisti_platform.ids import SHARDS, shard_of
from pisti_platform.paging import Paging
from pisti_platform.storage.database import AnyRow, Transaction

_PAGING: Final = Paging(default_limit=20, max_limit=100)
_SHOWN: Final = [field.name for field in pb.Notice.DESCRIPTOR.fields if field.name in notices.c]

_IS_BLOCKED: Final = exists().where(
    blocks.c.account_id == notices.c.account_id, blocks.c.blocked_id == notices.c.other_id
)
# A block hides and does not delete, so that it does not matter which topic is heard first.
IS_VISIBLE: Final = notices.c.kind.not_in(PERSONAL_KINDS) | ~_IS_BLOCKED
_VISIBLE: Final = select(notices, _IS_BLOCKED.label("is_blocked")).where(IS_VISIBLE)
_UNREAD: Final = select(func.count()).where(
    notices.c.account_id == bindparam("account_id"), ~notices.c.read, IS_VISIBLE
)
_SEQ: Final = select(inboxes.c.seq).where(inboxes.c.account_id == bindparam("account_id"))


def lock(transaction: Transaction, account_ids: Iterable[str]) -> None:
    """By shard, since PostgreSQL has room for only some thousands of locks."""
    _lock_shards(transaction, sorted(set(map(shard_of, account_ids))))


def lock_all(transaction: Transaction) -> None:
    _lock_shards(transaction, range(SHARDS))


def seqs(transaction: Transaction, account_ids: Collection[str]) -> dict[str, int]:
    found = select(inboxes.c.account_id, inboxes.c.seq).where(inboxes.c.account_id.in_(account_ids))
    return dict(transaction.execute(found).all())


def announce(transaction: Transaction, seq_by_account: Mapping[str, int]) -> None:
    for account_id, seq in sorted(seq_by_account.items()):
        transaction.emit(account_id, pb.InboxChanged(account_id=account_id, seq=seq))


def page(transaction: Transaction, request: pb.ListNoticesRequest) -> pb.ListNoticesResponse:
    account_id = request.account_id
    unread, seq = _unread(transaction, account_id), _seq(transaction, account_id)
    # Every line that opens asks for these, and most have none.
    if request.unread_only and not (unread or request.cursor):
        _PAGING.limit(request.limit)
        return pb.ListNoticesResponse(page=pb.NoticePage(seq=seq))
    query = _VISIBLE.where(notices.c.account_id == account_id, notices.c.seq > request.after_seq)
    if request.unread_only:
        query = query.where(~notices.c.read)
    # Not by `seq` alone, as topics are heard in any order, above all after an outage.
    order = notices.c.at_ms, notices.c.seq
    rows, next_cursor = _PAGING.read_page(transaction, query, order, request)
    return pb.ListNoticesResponse(
        page=pb.NoticePage(
            notices=map(shown, rows),
            next=next_cursor,
            unread=unread,
            seq=seq,
        ),
        account_ids=["" if row.is_blocked else row.other_id or "" for row in rows],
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
        announce(transaction, {account_id: _seq(transaction, account_id)})
    return _unread(transaction, account_id)


def _lock_shards(transaction: Transaction, shards: Iterable[int]) -> None:
    transaction.lock(*(f"inbox {shard}" for shard in shards))


def _unread(transaction: Transaction, account_id: str) -> int:
    return int(transaction.execute(_UNREAD, account_id=account_id).scalar_one())


def _seq(transaction: Transaction, account_id: str) -> int:
    return transaction.execute(_SEQ, account_id=account_id).scalar() or 0
