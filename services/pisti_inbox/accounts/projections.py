"""The stored blocks and deletions, beside those that were published."""

from collections.abc import Sequence
from typing import Final

from sqlalchemy import case, select

from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerUnblocked
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_inbox.accounts import store
from pisti_inbox.accounts.store import Pair
from pisti_inbox.schema import blocks, deleted_accounts, inboxes, notices
from pisti_platform.auditing.checkpoint import Notes
from pisti_platform.auditing.scopes import Fold, Scope, about_accounts, rows_by, rows_from
from pisti_platform.auditing.slice import Slice
from pisti_platform.projections import Entry, Projection, side_by_side
from pisti_platform.storage.database import Transaction

_Block = Entry[Pair, bool]
_Account = Entry[str, str]

_ERASED: Final = "erased"
_KEPT: Final = "kept"


def _take(notes: Notes, events: Sequence[PlayerBlocked | PlayerUnblocked | AccountDeleted]) -> None:
    for one in events:
        if isinstance(one, AccountDeleted):
            notes.put(one.account_id, _ERASED, True)
        else:  # A pair is blocked and unblocked by turns.
            change = 1 if isinstance(one, PlayerBlocked) else -1
            notes.add(one.account_id, one.blocked_account_id, change)


def _read_blocks(transaction: Transaction) -> dict[Pair, bool]:
    return {(row.account_id, row.blocked_id): True for row in transaction.execute(select(blocks))}


async def _compare_blocks(stored: dict[Pair, bool], heard: Slice) -> list[_Block]:
    due = {
        (one, other): not any(heard.all_notes.get(each, _ERASED) for each in (one, other))
        for one, other, standing in heard.notes()
        if other != _ERASED and standing > 0
    }
    return side_by_side(stored, due, False)


def _describe_block(block: _Block) -> list[str]:
    blocker, blocked = block.key
    return [f"the notices of {blocker} {'show' if block.due else 'hide'} {blocked}, but should not"]


def _mend_block(transaction: Transaction, block: _Block) -> None:
    store.change_blocks(transaction, {block.key: block.due})


def _read_deleted(transaction: Transaction) -> dict[str, str]:
    gone = select(deleted_accounts)
    stored = dict.fromkeys(transaction.execute(gone).scalars(), _ERASED)
    for named in (notices.c.account_id, notices.c.other_id, inboxes.c.account_id):
        left_over = transaction.execute(select(named).where(named.in_(gone))).scalars()
        stored |= dict.fromkeys(left_over, "partly erased")
    return stored


async def _compare_deleted(stored: dict[str, str], heard: Slice) -> list[_Account]:
    deleted = {event.account_id async for event in heard.events(AccountDeleted)}
    return side_by_side(stored, dict.fromkeys(deleted, _ERASED), _KEPT)


def _describe_deleted(account: _Account) -> list[str]:
    return [f"the notices of account {account.key} are {account.stored}, and not {account.due}"]


def _mend_deleted(transaction: Transaction, account: _Account) -> None:
    if account.due == _ERASED:
        store.erase(transaction, {account.key})
    else:
        transaction.execute(deleted_accounts.delete().filter_by(account_id=account.key))


_GONE: Final = select(deleted_accounts)
_NOTICES_LEFT_OVER: Final = select(
    case((notices.c.account_id.in_(_GONE), notices.c.account_id), else_=notices.c.other_id)
).where(notices.c.account_id.in_(_GONE) | notices.c.other_id.in_(_GONE))
_BLOCKS: Final = Scope(
    "hidden_players",
    [rows_by(blocks.c.account_id)],
    fold=Fold((PlayerBlocked, PlayerUnblocked, AccountDeleted), _take),
)
_DELETED: Final = Scope(
    "erased_accounts",
    [
        rows_by(deleted_accounts.c.account_id),
        rows_by(inboxes.c.account_id, where=inboxes.c.account_id.in_(_GONE)),
        rows_from(notices, _NOTICES_LEFT_OVER),
    ],
    about_accounts(AccountDeleted),
)
BLOCKS: Final = Projection(_BLOCKS, _read_blocks, _compare_blocks, _describe_block, _mend_block)
DELETED: Final = Projection(
    _DELETED, _read_deleted, _compare_deleted, _describe_deleted, _mend_deleted
)
