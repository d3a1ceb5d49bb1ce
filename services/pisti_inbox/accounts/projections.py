"""The stored blocks and deletions, beside those that were published."""

from collections import Counter
from typing import Final

from sqlalchemy import select

from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerUnblocked
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_inbox.accounts import store
from pisti_inbox.accounts.store import Pair
from pisti_inbox.schema import blocks, deleted_accounts, inboxes, notices
from pisti_platform.inspection import Heard
from pisti_platform.projections import Entry, Projection, side_by_side
from pisti_platform.storage.database import Transaction

_Block = Entry[Pair, bool]
_Account = Entry[str, str]

_ERASED: Final = "erased"
_KEPT: Final = "kept"


async def _deleted(heard: Heard) -> set[str]:
    return {event.account_id async for event in heard.events(AccountDeleted)}


def _read_blocks(transaction: Transaction) -> dict[Pair, bool]:
    return {(row.account_id, row.blocked_id): True for row in transaction.execute(select(blocks))}


async def _compare_blocks(stored: dict[Pair, bool], heard: Heard) -> list[_Block]:
    # A pair is blocked and unblocked by turns.
    begun, ended = [
        Counter([(one.account_id, one.blocked_account_id) async for one in events])
        for events in (heard.events(PlayerBlocked), heard.events(PlayerUnblocked))
    ]
    deleted = await _deleted(heard)
    return side_by_side(stored, {pair: deleted.isdisjoint(pair) for pair in begun - ended}, False)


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


async def _compare_deleted(stored: dict[str, str], heard: Heard) -> list[_Account]:
    return side_by_side(stored, dict.fromkeys(await _deleted(heard), _ERASED), _KEPT)


def _describe_deleted(account: _Account) -> list[str]:
    return [f"the notices of account {account.key} are {account.stored}, and not {account.due}"]


def _mend_deleted(transaction: Transaction, account: _Account) -> None:
    if account.due == _ERASED:
        store.erase(transaction, {account.key})
    else:
        transaction.execute(deleted_accounts.delete().filter_by(account_id=account.key))


BLOCKS: Final = Projection(_read_blocks, _compare_blocks, _describe_block, _mend_block)
DELETED: Final = Projection(_read_deleted, _compare_deleted, _describe_deleted, _mend_deleted)
