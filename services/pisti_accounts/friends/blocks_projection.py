"""The blocks that are stored, beside those that chat has published."""

from collections import Counter
from typing import Final, NamedTuple

from sqlalchemy import select

from pisti_accounts.friends import blocks
from pisti_accounts.friends.blocks import Pair
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.schema import PROJECTOR, accounts
from pisti_accounts.schema import blocks as table
from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerUnblocked
from pisti_platform.inspection import Heard
from pisti_platform.projections import Entry, Projection, side_by_side
from pisti_platform.storage.database import Transaction

_Block = Entry[Pair, bool]


class _Snapshot(NamedTuple):
    stored: dict[Pair, bool]
    account_ids: set[str]


def _read(transaction: Transaction) -> _Snapshot:
    stored = {(row.account_id, row.other_id): True for row in transaction.execute(select(table))}
    return _Snapshot(stored, set(transaction.execute(select(accounts.c.account_id)).scalars()))


async def _compare(snapshot: _Snapshot, heard: Heard) -> list[_Block]:
    # The two events of a pair take turns, so counting them says which came last.
    standing: Counter[Pair] = Counter()
    async for on in heard.events(PlayerBlocked):
        standing[on.account_id, on.blocked_account_id] += 1
    async for off in heard.events(PlayerUnblocked):
        standing[off.account_id, off.blocked_account_id] -= 1
    due = {pair: snapshot.account_ids.issuperset(pair) for pair in +standing}
    return side_by_side(snapshot.stored, due, False)


def _describe(block: _Block) -> list[str]:
    state = "is missing" if block.due else "is stored, but does not stand"
    return [f"the block of {block.key[1]} by {block.key[0]} {state}"]


def _mend(transaction: Transaction, block: _Block) -> None:
    accounts_store.lock_all(transaction, block.key)
    blocks.change(transaction, {block.key: block.due})


BLOCKS: Final = Projection(_read, _compare, _describe, _mend, consumer=PROJECTOR)
