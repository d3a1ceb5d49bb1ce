"""Whether the mail server answers, for a player who asks for a link."""

import asyncio
from typing import Final

import structlog

from pisti_accounts.mail.server import MailFailed, MailServer
from pisti_platform.clock import Clock
from pisti_platform.tasks import Tasks

log = structlog.get_logger()

_FRESH_MS: Final = 10_000
_WAIT_SECONDS: Final = 2


class Reachability:
    """It learns nothing from real mail, whose fate would tell that an account exists."""

    def __init__(self, server: MailServer, clock: Clock, tasks: Tasks) -> None:
        self._server = server
        self._clock = clock
        self._tasks = tasks
        self._trial: asyncio.Task[object] | None = None
        self._answered = False
        self._fresh_until_ms = clock.steady_ms()

    async def is_up(self) -> bool:
        """One trial at a time serves all who ask. A server that is slow counts as down."""
        if not self._trial and self._clock.steady_ms() >= self._fresh_until_ms:
            self._answered = False
            self._trial = self._tasks.spawn(self._try())
        if self._trial:
            await asyncio.wait([self._trial], timeout=_WAIT_SECONDS)
        return self._answered

    async def _try(self) -> None:
        try:
            await self._server.try_out()
            self._answered = True
        except MailFailed as failure:
            log.warning("the mail server cannot be used", reason=str(failure))
        finally:
            self._trial = None
            self._fresh_until_ms = self._clock.steady_ms() + _FRESH_MS
