"""Finds the caller's seat, for one request.

A request counts as presence, so the table service is told of it in the background. The request goes
on from what chat has heard. That can lag, so the table's answer is used too as soon as it is there.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from pisti_chat.bans import store as bans
from pisti_chat.messages.rules.table_roster import TableRoster
from pisti_chat.tables import rules, store
from pisti_chat.tables.rules import Seating
from pisti_contracts.table_pb2 import GetSeatingRequest, GetSeatingResponse
from pisti_platform.ids import is_id
from pisti_platform.refusals import Refusal, Unavailable, unavailable
from pisti_platform.runtime import Runtime
from pisti_platform.storage.database import Database, Transaction
from pisti_table_link.interface import Tables, table_not_found

# The longest wait for an answer that a request can do without.
CATCH_UP_SECONDS: Final = 1


@dataclass
class Visit:
    table_id: str
    account_id: str
    heard: Seating | None = None
    bot_names: Sequence[str] = ()
    answer: GetSeatingResponse | None = None
    failure: Refusal | None = None
    # The last of the work in the background.
    pending: asyncio.Task[object] | None = None

    def roster(self) -> TableRoster:
        """By all that is known at this moment."""
        seating, bot_names = self.heard, self.bot_names
        if self.answer is not None:
            seating = rules.with_answer(seating, self.answer)
            bot_names = bot_names or self.answer.bot_names
        if seating is None:
            raise self.failure or unavailable("The table")
        if self.account_id not in seating.account_ids:
            raise table_not_found()
        return TableRoster.of(self.table_id, self.account_id, seating, bot_names)

    async def catch_up(self, seconds: float | None) -> TableRoster:
        if self.pending:
            await asyncio.wait([self.pending], timeout=seconds)
        return self.roster()

    async def present(self) -> TableRoster:
        """Refuses a player who has left, unless the match has just ended."""
        roster = self.roster()
        if not roster.is_present:
            roster = await self.catch_up(CATCH_UP_SECONDS)
        roster.require_present()
        return roster

    async def with_bot_names(self) -> TableRoster:
        """It waits alike whoever sits there, so that its time tells no bot from a person."""
        if self.roster().seating.may_hide_bots and not self.bot_names:
            await self.catch_up(None)
            if not self.bot_names:
                raise unavailable("The table")
        return self.roster()


class Visits:
    def __init__(self, runtime: Runtime, database: Database, tables: Tables) -> None:
        self._database = database
        self._tables = tables
        self._clock = runtime.clock
        self._tasks = runtime.tasks

    async def begin(self, table_id: str, account_id: str) -> Visit:
        """Refuses a stranger, and an account that is banned or deleted."""
        if not is_id(table_id) or not account_id or not account_id.isprintable():
            raise table_not_found()
        visit = Visit(table_id, account_id)
        visit.pending = asking = self._tasks.spawn(self._ask(visit))
        visit.heard, visit.bot_names = await self._database.read(
            _look_up, table_id, account_id, self._clock.now_ms()
        )
        roster = visit.roster() if visit.heard else await visit.catch_up(None)
        if roster.seating.may_hide_bots and not visit.bot_names:
            visit.pending = self._tasks.spawn(self._keep_bot_names(visit, asking))
        return visit

    async def _ask(self, visit: Visit) -> None:
        request = GetSeatingRequest(table_id=visit.table_id, asking_account_id=visit.account_id)
        try:
            visit.answer = await self._tables.get_seating(request)
        except Refusal as refusal:
            visit.failure = refusal

    async def _keep_bot_names(self, visit: Visit, asking: asyncio.Task[object]) -> None:
        await asking
        if visit.answer and (names := list(visit.answer.bot_names)):
            with suppress(Unavailable):
                now_ms = self._clock.now_ms()
                await self._database.write(store.keep_bot_names, visit.table_id, names, now_ms)
                visit.bot_names = names


def _look_up(
    transaction: Transaction, table_id: str, account_id: str, now_ms: int
) -> tuple[Seating | None, list[str]]:
    bans.refuse_if_barred(transaction, account_id, now_ms)
    return store.find(transaction, table_id), store.find_bot_names(transaction, table_id)
