"""Wires the chat service."""

from typing import Final

from pisti_chat import consumers, history, retention
from pisti_chat.messages.api import ChatApi
from pisti_chat.messages.lazy_moderator import LazyModerator
from pisti_chat.reviews.api import ReviewApi
from pisti_chat.settings import ChatSettings
from pisti_chat.tables.delivery import Delivery
from pisti_chat.tables.visits import Visits
from pisti_chat.voice import app as voice
from pisti_contracts.interfaces import ChatReviewService, ChatService
from pisti_moderation.settings import ModerationSettings
from pisti_platform.bus.consumer import outlast_outages
from pisti_platform.runtime import Runtime
from pisti_table_link.interface import Tables

_FORGET_MS: Final = 600_000
_HISTORY_MS: Final = 60_000


async def start(runtime: Runtime) -> None:
    retention_days = runtime.settings(ChatSettings).chat_retention_days
    moderator = LazyModerator(runtime.settings(ModerationSettings).added_words())
    database = await runtime.database("chat")
    tables = runtime.client(Tables)
    visits = Visits(runtime, database, tables)
    delivery = Delivery(runtime, tables)
    hush, check_marked_links = voice.start(runtime, database, visits, delivery)

    runtime.serve(ChatService, ChatApi(runtime, database, visits, delivery, moderator.judge, hush))
    runtime.serve(ChatReviewService, ReviewApi(database, tables, runtime.clock, hush))
    for consumer in consumers.create(database, runtime.clock, check_marked_links):
        runtime.bus.consume(consumer)

    async def forget_expired() -> None:
        now_ms = runtime.clock.now_ms()
        while await database.read(retention.has_expired, now_ms, retention_days):
            await database.write(retention.drop_expired, now_ms, retention_days)

    async def publish_history() -> None:
        await history.publish(database)

    runtime.every(_FORGET_MS, forget_expired)
    runtime.tasks.spawn(outlast_outages(runtime.clock, publish_history))
    # During an upgrade, an old replica can still store more.
    runtime.every(_HISTORY_MS, publish_history)
