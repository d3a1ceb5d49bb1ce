"""Tells matchmaking who is online with this gateway, for the lobby's counts."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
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
# A round looks at everybody, and in a crowd nobody sees one more or less in the count.
_CROWD: Final = 4000
_REST_IN_A_CROWD_MS: Final = 4000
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
        self._repeat_at_ms = self._rest_until_ms = 0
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
            now_ms, before = self._clock.steady_ms(), self._reported
            if now_ms < self._rest_until_ms:
                return
            here = self._here()
            if len(here) >= _CROWD:
                self._rest_until_ms = now_ms + _REST_IN_A_CROWD_MS
            if self._is_first or here != before:
                due = [one for one, at in here.items() if before.get(one) != at]
                await self._send_changes(here, due, list(before.keys() - here.keys()))
            if here and now_ms >= self._repeat_at_ms:
                if not (await self._send(vouches_for=len(here))).is_vouched:
                    await self._send_changes(here, list(here), [])
                self._repeat_at_ms = now_ms + REPEAT_MS

    async def _send_changes(self, here: dict[str, str], due: list[str], gone: list[str]) -> None:
        for start in range(0, max(len(due), len(gone), 1), _BATCH):
            batch = slice(start, start + _BATCH)
            present = [pb.Attendee(account_id=one, table_id=here[one]) for one in due[batch]]
            await self._send(present, gone[batch])
            self._is_first = False
            self._reported.update((one, here[one]) for one in due[batch])
            for one in gone[batch]:
                del self._reported[one]

    async def _send(
        self,
        present: Sequence[pb.Attendee] = (),
        gone: Sequence[str] = (),
        vouches_for: int | None = None,
    ) -> pb.NoteAttendanceResponse:
        request = pb.NoteAttendanceRequest(
            gateway=self._gateway,
            present=present,
            gone_account_ids=gone,
            is_first=self._is_first,
            vouches_for=vouches_for,
        )
        with deadlines.at_most(_WAIT_SECONDS):
            return await self._lobby.note_attendance(request)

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
