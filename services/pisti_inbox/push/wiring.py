"""Wires Web Push into the inbox service."""

from typing import Final

from pisti_contracts.interfaces import PushService
from pisti_inbox.push import pending, store
from pisti_inbox.push.api import PushApi
from pisti_inbox.push.consumer import NewerPushConsumer, PushConsumer
from pisti_inbox.push.keys import ServerKey
from pisti_inbox.push.sender import Sender
from pisti_inbox.push.settings import PushSettings
from pisti_platform.runtime import Runtime
from pisti_platform.storage.database import Database

# A new push wakes the sender at once. This finds those that were put off, or left by a replica.
_LOOK_MS: Final = 5000
_FORGET_MS: Final = 600_000


def start(runtime: Runtime, database: Database) -> None:
    settings, clock = runtime.settings(PushSettings), runtime.clock
    key = ServerKey(database, settings.push_key_file)
    sender = Sender(database, clock, settings, key)

    async def look_for_pushes() -> None:
        sender.wake()

    async def forget_old_pushes() -> None:
        await database.write(pending.forget_old, clock.now_ms())
        await database.write(store.forget_expired, clock.now_ms())

    runtime.serve(PushService, PushApi(database, clock, settings, key))
    for consumer in (PushConsumer, NewerPushConsumer):
        runtime.bus.consume(consumer(database, clock, sender if settings.push else None))
    runtime.every(_FORGET_MS, forget_old_pushes)
    if settings.push:
        sender.start()
        runtime.on_stop(sender.stop)
        runtime.every(_LOOK_MS, look_for_pushes)
