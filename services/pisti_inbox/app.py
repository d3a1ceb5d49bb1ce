"""Wires the inbox service."""

from typing import Final

from pisti_contracts.interfaces import AnnouncementService, InboxService, StaffMessageService
from pisti_inbox import consumers
from pisti_inbox.notices import retention
from pisti_inbox.notices.api import InboxApi
from pisti_inbox.notices.rules.bounds import Bounds
from pisti_inbox.push import wiring as push
from pisti_inbox.settings import InboxSettings
from pisti_inbox.staff.api import AnnouncementApi, StaffMessageApi
from pisti_platform.bus.consumer import outlast_outages
from pisti_platform.runtime import Runtime

_FORGET_MS: Final = 600_000


async def start(runtime: Runtime) -> None:
    settings, clock = runtime.settings(InboxSettings), runtime.clock
    bounds = Bounds(settings.max_notices, settings.notice_retention_days)
    database = await runtime.database("inbox")
    first_start_ms = await outlast_outages(
        clock, lambda: database.write(retention.note_start, clock.now_ms())
    )
    runtime.serve(InboxService, InboxApi(database))
    runtime.serve(AnnouncementService, AnnouncementApi(database, clock, runtime.random))
    runtime.serve(StaffMessageService, StaffMessageApi(database, clock, bounds))
    for consumer in consumers.create(database, clock, bounds, first_start_ms):
        runtime.bus.consume(consumer)

    async def forget_expired() -> None:
        before_ms = bounds.expired_before_ms(clock.now_ms())
        while await database.read(retention.has_expired, before_ms):
            await database.write(retention.drop_expired, before_ms)

    runtime.every(_FORGET_MS, forget_expired)
    push.start(runtime, database)
