"""Separations as they are stored, beside what accounts and chat have published."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import select

from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerUnblocked
from pisti_contracts.friends_pb2 import FriendshipChanged
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_matchmaking import schema
from pisti_matchmaking.formation import claims
from pisti_matchmaking.queue import separations
from pisti_matchmaking.queue.separations import Cause, Separation
from pisti_platform.inspection import Inspection
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction

# When each ended, or 0 while it lasts.
_Ends = dict[Separation, int]


class WrongSeparation(NamedTuple):
    separation: Separation
    # As in `_Ends`, and None where there is no row.
    stored: int | None
    right: int | None


async def wrong_separations(inspection: Inspection) -> list[WrongSeparation]:
    stored, accounts, chat = await inspection.database.read(_snapshot)
    blocks: Counter[Separation] = Counter()
    async for on in inspection.published(PlayerBlocked, chat):
        blocks[Separation(on.account_id, on.blocked_account_id, Cause.BLOCK)] += 1
    async for off in inspection.published(PlayerUnblocked, chat):
        blocks[Separation(off.account_id, off.blocked_account_id, Cause.BLOCK)] -= 1
    heard = dict.fromkeys(+blocks, 0) | {
        Separation(event.account_id, event.other_id, Cause.FRIENDSHIP): event.ended_at_ms
        async for event in inspection.published(FriendshipChanged, accounts)
    }
    deleted = {event.account_id async for event in inspection.published(AccountDeleted, accounts)}
    return [
        WrongSeparation(one, stored.get(one), heard.get(one))
        for one in sorted(stored.keys() | heard.keys())
        if stored.get(one) != heard.get(one) and deleted.isdisjoint((one.account_id, one.other_id))
    ]


async def rebuild_separations(inspection: Inspection, progress: Callable[[int, int], None]) -> None:
    wrong = await wrong_separations(inspection)
    progress(0, len(wrong))
    for done, separation in enumerate(wrong, 1):
        await inspection.database.write(_correct, separation)
        progress(done, len(wrong))


def _snapshot(transaction: Transaction) -> tuple[_Ends, outbox.Positions, outbox.Positions]:
    return (
        _ends(transaction),
        outbox.read_cursors(transaction, "matchmaking", "accounts"),
        outbox.read_cursors(transaction, "matchmaking", "chat"),
    )


def _ends(transaction: Transaction, **which: str) -> _Ends:
    rows = transaction.execute(select(schema.separations).filter_by(**which))
    return {Separation(*key): ended_at_ms or 0 for *key, ended_at_ms in rows}


def _correct(transaction: Transaction, wrong: WrongSeparation) -> None:
    claims.lock_service(transaction)
    separation, stored, right = wrong
    if _ends(transaction, **separation._asdict()).get(separation) != stored:
        return  # Newer word has come since the snapshot.
    if right is None:
        separations.remove(transaction, separation)
    else:
        separations.put(transaction, separation, right or None)
