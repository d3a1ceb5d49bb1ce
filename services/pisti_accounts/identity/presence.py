"""Who is online. Gateways check each session in use once a minute, and that is the sign."""

from itertools import islice
from typing import Final

from pisti_accounts.identity import sessions
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database

NOTE_MS: Final = 5000
# A minute between checks, a minute between the polls of a tab in the background, and some slack.
ONLINE_MS: Final = 150_000

_BATCH: Final = 1000


class Presence:
    """Gathers the signs, so that one write serves many players."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._seen: set[str] = set()

    def see(self, session_id: str) -> None:
        self._seen.add(session_id)

    async def note(self) -> None:
        seen, self._seen = iter(sorted(self._seen)), set()
        while batch := list(islice(seen, _BATCH)):
            await self._database.write(sessions.mark_seen, batch, self._clock.now_ms())
