"""Tells matchmaking who is online with this gateway, for the lobby's counts."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Final, NamedTuple

from pisti_contracts import lobby_pb2 as pb
from pisti_contracts.interfaces import LobbyService
from pisti_gateway.websocket.sockets import Sockets
from pisti_platform import deadlines
from pisti_platform.clock import Clock
from pisti_platform.ids import is_id
from pisti_platform.refusals import Unavailable

ROUND_MS: Final = 1000
# For so long a request shows that somebody is there. A tab in the background asks once a minute.
REQUEST_COUNTS_MS: Final = 60_000
# Matchmaking forgets a word after 35 s.
REPEAT_MS: Final = 15_000
_BATCH: Final = 1000
_WAIT_SECONDS: Final = 2


class _Sign(NamedTuple):
    at_ms: int
    table_id: str = ""


class Attendance:
    def __init__(
        self,
        lobby: LobbyService,
        with_lines: Callable[[], Iterable[str]],
        sockets: Sockets,
        clock: Clock,
        gateway: str,
    ) -> None:
        """`with_lines` gives the accounts that have a line, or had one a moment ago."""
        self._lobby = lobby
        self._with_lines = with_lines
        self._sockets = sockets
        self._clock = clock
        self._gateway = gateway
        # By account, the last request, and the last one about a table.
        self._asked_ms: dict[str, int] = {}
        self._asked_of_table: dict[str, _Sign] = {}
        # By account, the table that matchmaking was told of, or "".
        self._reported: dict[str, str] = {}
        self._repeat_at_ms = 0
        self._is_first = True
        self._reporting = asyncio.Lock()

    def note_request(self, account_id: str, table_id: str = "") -> None:
        self._asked_ms[account_id] = now_ms = self._clock.steady_ms()
        if is_id(table_id):
            self._asked_of_table[account_id] = _Sign(now_ms, table_id)

    def note_leaving(self, account_id: str) -> None:
        """Their app has closed or signed out, so its requests no longer show that they are here."""
        self._asked_ms.pop(account_id, None)
        self._asked_of_table.pop(account_id, None)

    async def report_changes(self) -> None:
        """An outage needs no word here: what was not sent is still a change in the next round."""
        if self._reported or self._asked_ms or self._sockets.count:
            with suppress(Unavailable):
                await self.report()

    async def report(self) -> None:
        async with self._reporting:
            now_ms, here, before = self._clock.steady_ms(), self._here(), self._reported
            is_repeat = now_ms >= self._repeat_at_ms
            if here == before and not (self._is_first or (is_repeat and here)):
                return
            due = [one for one, at in here.items() if is_repeat or before.get(one) != at]
            gone = list(before.keys() - here.keys())
            for start in range(0, max(len(due), len(gone), 1), _BATCH):
                batch = slice(start, start + _BATCH)
                await self._send({one: here[one] for one in due[batch]}, gone[batch])
            if is_repeat:
                self._repeat_at_ms = now_ms + REPEAT_MS

    async def _send(self, present: dict[str, str], gone: list[str]) -> None:
        request = pb.NoteAttendanceRequest(
            gateway=self._gateway,
            present=[pb.Attendee(account_id=one, table_id=at) for one, at in present.items()],
            gone_account_ids=gone,
            is_first=self._is_first,
        )
        with deadlines.at_most(_WAIT_SECONDS):
            await self._lobby.note_attendance(request)
        self._is_first = False
        self._reported.update(present)
        for one in gone:
            del self._reported[one]

    def _here(self) -> dict[str, str]:
        """By account, the table at which they are, or ""."""
        since_ms = self._clock.steady_ms() - REQUEST_COUNTS_MS
        self._asked_ms = {one: ms for one, ms in self._asked_ms.items() if ms > since_ms}
        self._asked_of_table = {
            one: sign for one, sign in self._asked_of_table.items() if sign.at_ms > since_ms
        }
        here = dict.fromkeys((*self._with_lines(), *self._asked_ms), "")
        here.update((one, sign.table_id) for one, sign in self._asked_of_table.items())
        for socket in self._sockets:
            account_id, session_id, _ = socket.identity
            # A visitor has no session.
            if session_id and (socket.table_id or account_id not in here):
                here[account_id] = socket.table_id
        return here
