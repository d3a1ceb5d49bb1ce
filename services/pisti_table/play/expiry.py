"""Ending the practices to which nobody came back."""

from contextlib import suppress
from typing import Final

from pisti_matchlog.practice import expires_at_ms
from pisti_platform.archive.pieces import ArchiveFailed
from pisti_platform.clock import Clock
from pisti_platform.refusals import Conflict, NotFound, Unavailable
from pisti_platform.storage.database import Database
from pisti_table.hosting.host import Host
from pisti_table.log import sleepers
from pisti_table.play.rules.commands import EndPractice

CHECK_EVERY_MS: Final = 60_000
_AT_ONCE: Final = 500


async def end_expired_practices(host: Host, database: Database, clock: Clock) -> None:
    now_ms = clock.now_ms()
    with suppress(Unavailable):  # The rows stay, and the next check finds them.
        due = await database.read(sleepers.due, host.held_leases(), now_ms, _AT_ONCE)
        for sleeper in due:
            # It was finished, as every archived one was, or its log is damaged.
            with suppress(Conflict, ArchiveFailed, NotFound):
                table = await host.find(sleeper.table_id)
                if expires_at_ms(table.state) <= now_ms and not table.is_watched:
                    await table.execute(EndPractice(has_expired=True))
        if due:
            await database.write(sleepers.remove, due)
