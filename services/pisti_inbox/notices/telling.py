"""Carries out a batch of changes, with the same few statements however many there are."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import func, select

from pisti_inbox.accounts import store as accounts
from pisti_inbox.notices import store
from pisti_inbox.notices.rules import changes as rules
from pisti_inbox.notices.rules.changes import Change, EndCall, Mark, Notice, Settle, Tell
from pisti_inbox.schema import inboxes, notices, table_marks
from pisti_platform.storage.database import Transaction


class _Stored(NamedTuple):
    account_id: str
    seq: int
    notice: Notice


def apply(transaction: Transaction, changes: Sequence[Change], places: int) -> None:
    tells = [change for change in changes if isinstance(change, Tell)]
    owners = {change.account_id for change in changes if not isinstance(change, Mark)}
    named = owners | {tell.notice.other_id for tell in tells if tell.notice.other_id}
    store.lock(transaction, named)
    deleted = accounts.deleted_among(transaction, named)
    new_marks = dict(change for change in changes if isinstance(change, Mark))
    transaction.insert_rows(table_marks, sorted(new_marks.items()), replacing=True)
    marks = _marks_for(transaction, tells)
    seqs = store.seqs(transaction, owners)
    known = _find(transaction, changes)

    written: dict[str, _Stored] = {}
    for change in changes:
        if isinstance(change, Settle):
            notice_id = rules.notice_id(*change)
            if (old := known.get(notice_id)) and not old.notice.read:
                settled = old._replace(notice=old.notice._replace(read=True))
                known[notice_id] = written[notice_id] = settled
        elif isinstance(change, Tell) and (notice := _notice(change, deleted, marks)):
            account_id = change.account_id
            seq = seqs.get(account_id, 0) + 1
            notice_id = rules.notice_id(account_id, change.about or str(seq))
            if not (old := known.get(notice_id)) or rules.is_news(change, notice, old.notice):
                seqs[account_id] = seq
                known[notice_id] = written[notice_id] = _Stored(account_id, seq, notice)

    changed = {stored.account_id for stored in written.values()}
    transaction.insert_rows(notices, [_row(*one) for one in written.items()], replacing=True)
    transaction.insert_rows(inboxes, [(one, seqs[one]) for one in changed], replacing=True)
    _drop_surplus(transaction, [one for one in changed if seqs[one] > places], places)
    changed |= _end_calls(transaction, [one for one in changes if isinstance(one, EndCall)])
    store.announce(transaction, {one: seqs[one] for one in changed})


def _notice(tell: Tell, deleted: set[str], marks: set[str]) -> Notice | None:
    if tell.account_id in deleted or tell.unless_marked in marks:
        return None
    notice = tell.notice._replace(read=True) if tell.read_if_marked in marks else tell.notice
    return rules.without_other(notice) if notice.other_id in deleted else notice


def _marks_for(transaction: Transaction, tells: Sequence[Tell]) -> set[str]:
    if not (wanted := {tell.unless_marked or tell.read_if_marked for tell in tells} - {None}):
        return set()
    found = select(table_marks.c.mark).where(table_marks.c.mark.in_(wanted))
    return set(transaction.execute(found).scalars())


def _find(transaction: Transaction, changes: Sequence[Change]) -> dict[str, _Stored]:
    notice_ids = {
        rules.notice_id(change.account_id, change.about)
        for change in changes
        if isinstance(change, Tell | Settle) and change.about
    }
    rows = transaction.execute(select(notices).where(notices.c.notice_id.in_(notice_ids)))
    return {
        notice_id: _Stored(account_id, seq, Notice(*facts))
        for notice_id, account_id, seq, _, *facts in rows
    }


def _row(notice_id: str, stored: _Stored) -> tuple[object, ...]:
    return notice_id, stored.account_id, stored.seq, stored.notice.is_minor, *stored.notice


def _end_calls(transaction: Transaction, calls: Sequence[EndCall]) -> set[str]:
    """Gives the accounts that had such a call unread."""
    if not calls:
        return set()
    unread = select(notices.c.notice_id, notices.c.account_id, notices.c.table_id).where(
        notices.c.account_id.in_({call.account_id for call in calls}),
        notices.c.kind == "tournament_call",
        ~notices.c.read,
    )
    over = set(calls)
    ended = {
        row.notice_id: row.account_id for row in transaction.execute(unread) if row[1:] in over
    }
    transaction.execute(notices.update().where(notices.c.notice_id.in_(ended)).values(read=True))
    return set(ended.values())


def _drop_surplus(transaction: Transaction, account_ids: Collection[str], places: int) -> None:
    """Those that are read go first, and the oldest of them first."""
    if not account_ids:
        return
    rank = func.row_number().over(
        partition_by=(notices.c.account_id, notices.c.is_minor),
        order_by=(notices.c.read, notices.c.seq.desc()),
    )
    own = select(notices.c.notice_id, rank.label("rank"))
    ranked = own.where(notices.c.account_id.in_(account_ids)).subquery()
    surplus = select(ranked.c.notice_id).where(ranked.c.rank > places)
    transaction.execute(notices.delete().where(notices.c.notice_id.in_(surplus)))
