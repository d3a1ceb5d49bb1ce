"""Gets a player to their table, and keeps their seat, whatever becomes of matchmaking."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, Final

from pisti_contracts.matchmaking_pb2 import Whereabouts
from pisti_contracts.table_pb2 import FindSeatsRequest, GetSeatingRequest, Mode
from pisti_platform import deadlines
from pisti_platform.batcher import Batcher
from pisti_platform.refusals import Refusal, Unavailable
from pisti_platform.tasks import Tasks, leave_running
from pisti_table_link.interface import Tables

# A service that is down is waited for until the request's deadline, while a seat's time runs.
PATIENCE_SECONDS: Final = 2
# So that a replica that is stuck does not hold up the others' answers.
_TABLE_SECONDS: Final = 1
# Each search goes to every table replica.
_SEARCHED_AT_ONCE: Final = 1000
_SEARCH_GAP_SECONDS: Final = 0.5


class Seats:
    def __init__(self, tables: Tables, tasks: Tasks) -> None:
        self._tables = tables
        self._tasks = tasks
        self._searches = Batcher(self.find, _SEARCHED_AT_ONCE, _SEARCH_GAP_SECONDS)

    async def whereabouts(
        self, account_id: str, asking: Coroutine[Any, Any, Whereabouts]
    ) -> Whereabouts:
        """What `asking` gives. If that is slow or fails, the tables are searched for a seat."""
        asked = asyncio.create_task(asking)
        try:
            while not asked.done():
                await asyncio.wait([asked], timeout=PATIENCE_SECONDS)
                is_answered = asked.done() and not isinstance(asked.exception(), Unavailable)
                with suppress(Refusal):
                    if not is_answered and (found := await self._searches.ask(account_id)):
                        leave_running(asked)
                        return found
            return asked.result()
        except asyncio.CancelledError:
            asked.cancel()
            raise

    def report_coming(self, account_id: str, table_id: str) -> None:
        """For a player who has been sent the table's id. If this is lost, they risk no stake."""

        async def report() -> None:
            with suppress(Refusal):
                request = GetSeatingRequest(table_id=table_id, asking_account_id=account_id)
                await self._tables.get_seating(request)

        self._tasks.spawn(report())

    async def find(self, account_ids: list[str]) -> list[Whereabouts | None]:
        """The players must be in the app, since their seats are kept too."""
        with deadlines.within(_TABLE_SECONDS):
            found = await self._tables.find_seats(FindSeatsRequest(present_account_ids=account_ids))
        by_account = {
            seat.account_id: Whereabouts(
                table_id=seat.table_id, mode=Mode.Name(seat.mode).removeprefix("MODE_").lower()
            )
            for seat in found.seats
        }
        return [by_account.get(account_id) for account_id in account_ids]
