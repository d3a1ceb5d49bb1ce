"""Ends what a block ends: the friendship, and the requests between the two."""

from collections.abc import Sequence

from pisti_accounts.friends import announcements, blocks, friend_requests
from pisti_accounts.friends import store as friendships
from pisti_accounts.friends.blocks import Pair
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.schema import PROJECTOR
from pisti_platform.clock import Clock
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Database, Transaction


def part(transaction: Transaction, pairs: Sequence[Pair], now_ms: int) -> None:
    accounts_store.lock_all(transaction, (one for pair in pairs for one in pair))
    with announcements.between(transaction, pairs, now_ms):
        for blocker_id, blocked_id in pairs:
            friendships.end(transaction, blocker_id, blocked_id, now_ms)
            friend_requests.end_by_block(transaction, blocker_id, blocked_id)


class BlockEnforcer:
    """The main consumer parts two players when it hears of a block. This ends a friendship that
    came later all the same: while the projection lagged, or under an earlier release.
    """

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._history_ends: outbox.Positions | None = None

    async def enforce_blocks(self) -> None:
        while (pairs := await self._database.read(blocks.unenforced)) and await self._is_current():
            await self._database.write(_enforce, pairs, self._clock.now_ms())

    async def _is_current(self) -> bool:
        """While history is being read, a block may be one that was lifted long ago."""
        read = self._database.read
        if self._history_ends is None:
            self._history_ends = await read(outbox.read_cursors, "accounts", "chat")
        passed = await read(outbox.read_cursors, PROJECTOR, "chat")
        return all(passed.get(shard, 0) >= end for shard, end in self._history_ends.items())


def _enforce(transaction: Transaction, pairs: Sequence[Pair], now_ms: int) -> None:
    accounts_store.lock_all(transaction, (one for pair in pairs for one in pair))
    for pair in pairs:
        if blocks.mark_enforced(transaction, pair):
            friendships.end(transaction, *pair, now_ms)
