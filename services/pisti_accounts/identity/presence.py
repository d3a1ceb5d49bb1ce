"""Who is online and active. The sign is a gateway's check of a session, once a minute."""

from collections.abc import Mapping
from itertools import islice
from typing import Final

from pisti_accounts.identity import activity, sessions
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database, Transaction

NOTE_MS: Final = 5000
# A minute between checks, a minute between the polls of a tab in the background, and some slack.
ONLINE_MS: Final = 150_000

_BATCH: Final = 1000


class Presence:
    """Gathers the signs, so that one write serves many players."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        # By session, when it was last checked.
        self._seen: dict[str, int] = {}

    def see(self, session_id: str) -> None:
        self._seen[session_id] = self._clock.now_ms()

    async def note(self) -> None:
        seen, self._seen = self._seen, {}
        session_ids = iter(sorted(seen))
        while batch := list(islice(session_ids, _BATCH)):
            await self._database.write(sessions.mark_seen, batch, self._clock.now_ms())
            # Apart, so that no transaction holds both sessions and accounts.
            if uses := await self._database.read(_first_uses, batch, seen):
                await self._database.write(activity.note, uses)


def _first_uses(
    transaction: Transaction, session_ids: list[str], seen: Mapping[str, int]
) -> set[activity.Use]:
    owners = sessions.owners(transaction, session_ids)
    uses = {activity.use_at(owner, seen[session_id]) for session_id, owner in owners.items()}
    return activity.unpublished(transaction, uses)
