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

# Plays get their turn between so many sockets.
_SOCKETS_AT_ONCE: Final = 200


class Heartbeats:
    def __init__(self, sockets: Sockets, sessions: Sessions, clock: Clock) -> None:
        self._sockets = sockets
        self._sessions = sessions
        self._clock = clock

    async def beat(self) -> None:
        sockets = list(self._sockets)
        for start in range(0, len(sockets), _SOCKETS_AT_ONCE):
            if start:
                await asyncio.sleep(0)
            now, now_ms = time.monotonic(), self._clock.now_ms()
            for socket in sockets[start : start + _SOCKETS_AT_ONCE]:
                if socket.connection:
                    socket.connection.check_link(now)
                socket.quiet_ms += ROUND_MS
                if socket.quiet_ms >= socket.heartbeat_ms:
                    socket.send(socket.heartbeat(now_ms))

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
