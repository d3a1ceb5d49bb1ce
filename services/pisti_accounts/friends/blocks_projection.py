"""The blocks that are stored, beside those that chat has published."""

from collections.abc import Sequence
from typing import Final

from sqlalchemy import select

from pisti_accounts.friends import blocks
from pisti_accounts.friends.blocks import Pair
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.schema import PROJECTOR, accounts
from pisti_accounts.schema import blocks as table
from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerUnblocked
from pisti_platform.auditing.checkpoint import Notes
from pisti_platform.auditing.scopes import Fold, Scope, keys_of, rows_by
from pisti_platform.auditing.slice import Slice
from pisti_platform.projections import Entry, Projection, side_by_side
from pisti_platform.storage.database import Transaction

_Block = Entry[Pair, bool]


def _read(transaction: Transaction) -> dict[Pair, bool]:
    pairs = transaction.execute(select(table.c.account_id, table.c.other_id))
    return dict.fromkeys(pairs, True)


def _take(notes: Notes, events: Sequence[PlayerBlocked | PlayerUnblocked]) -> None:
    # The two events of a pair take turns, so counting them says which came last.
    for one in events:
        notes.add(
            one.account_id, one.blocked_account_id, 1 if isinstance(one, PlayerBlocked) else -1
        )


async def _compare(stored: dict[Pair, bool], heard: Slice) -> list[_Block]:
    due = {
        (one, other): heard.has_row(accounts.name, one) and heard.has_row(accounts.name, other)
        for one, other, standing in heard.notes()
        if standing > 0
    }
    return side_by_side(stored, due, False)


def _describe(block: _Block) -> list[str]:
    state = "is missing" if block.due else "is stored, but does not stand"
    return [f"the block of {block.key[1]} by {block.key[0]} {state}"]


def _mend(transaction: Transaction, block: _Block) -> None:
    accounts_store.lock_all(transaction, block.key)
    blocks.change(transaction, {block.key: block.due})


_SCOPE: Final = Scope(
    "friend_blocks",
    [rows_by(table.c.account_id, table.c.other_id), keys_of(accounts.c.account_id)],
    fold=Fold((PlayerBlocked, PlayerUnblocked), _take),
)
BLOCKS: Final = Projection(_SCOPE, _read, _compare, _describe, _mend, consumer=PROJECTOR)
