"""One round a second over all sockets, which costs far less than a timer for each."""

import asyncio
import time
from contextlib import suppress
from typing import Final

from pisti_gateway.auth.sessions import RECHECK_MS, Sessions
from pisti_gateway.websocket.sockets import Closing, Socket, Sockets
from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable

ROUND_MS: Final = 1000

# Plays get their turn between so many sockets.
_SOCKETS_AT_ONCE: Final = 200


class Heartbeats:
    def __init__(self, sockets: Sockets, sessions: Sessions, clock: Clock) -> None:
        self._sockets = sockets
        self._sessions = sessions
        self._clock = clock
        self._to_check: list[Socket] = []

    async def beat(self) -> None:
        sockets = list(self._sockets)
        for start in range(0, len(sockets), _SOCKETS_AT_ONCE):
            if start:
                await asyncio.sleep(0)
            now, now_ms = time.monotonic(), self._clock.now_ms()
            steady_ms = self._clock.steady_ms()
            stale_ms = steady_ms - RECHECK_MS
            for socket in sockets[start : start + _SOCKETS_AT_ONCE]:
                socket.pass_second(now, now_ms)
                if socket.checked_at_ms <= stale_ms:
                    socket.checked_at_ms = steady_ms
                    self._to_check.append(socket)

    async def check_sessions(self) -> None:
        """Each socket's once a minute. Apart from the round, which must not wait for accounts."""
        due, self._to_check = self._to_check, []
        # A match must not stop because accounts is down.
        with suppress(Unavailable):
            shut = await self._sessions.shut_among([one.identity.session_id for one in due])
            for socket in due:
                if socket.identity.session_id in shut:
                    socket.close(Closing.SESSION_ENDED)
