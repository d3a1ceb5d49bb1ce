"""One round a second over all sockets, which costs far less than a timer for each."""

import asyncio
import time
from contextlib import suppress
from typing import Final

from pisti_gateway.auth.sessions import RECHECK_MS, Sessions
from pisti_gateway.websocket.sockets import Closing, Sockets
from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable

ROUND_MS: Final = 1000

# Plays get their turn between so many heartbeats.
_BEATS_AT_ONCE: Final = 100


class Heartbeats:
    def __init__(self, sockets: Sockets, sessions: Sessions, clock: Clock) -> None:
        self._sockets = sockets
        self._sessions = sessions
        self._clock = clock

    async def beat(self) -> None:
        quiet, now = [], time.monotonic()
        for socket in list(self._sockets):
            if socket.connection:
                socket.connection.check_link(now)
            socket.quiet_ms += ROUND_MS
            if socket.quiet_ms >= socket.heartbeat_ms:
                quiet.append(socket)
        for number, socket in enumerate(quiet, 1):
            socket.send(socket.heartbeat(self._clock.now_ms()))
            if number % _BEATS_AT_ONCE == 0:
                await asyncio.sleep(0)

    async def check_sessions(self) -> None:
        """Each socket's once a minute."""
        now_ms = self._clock.steady_ms()
        due = [socket for socket in self._sockets if socket.checked_at_ms + RECHECK_MS <= now_ms]
        for socket in due:
            socket.checked_at_ms = now_ms
        # A match must not stop because accounts is down.
        with suppress(Unavailable):
            shut = await self._sessions.shut_among([one.identity.session_id for one in due])
            for socket in due:
                if socket.identity.session_id in shut:
                    socket.close(Closing.SESSION_ENDED)
