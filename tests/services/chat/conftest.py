import asyncio

import pytest

from pisti_platform.bus.consumer import Consumer
from pisti_platform.refusals import unavailable
from pisti_table.play.api import TableApi


@pytest.fixture
def hearing(monkeypatch):
    """While this is cleared, no event reaches chat."""
    is_hearing, deliver = asyncio.Event(), Consumer.deliver
    is_hearing.set()

    async def deliver_when_heard(consumer, *batch):
        if consumer.name.startswith("chat"):
            await is_hearing.wait()
        await deliver(consumer, *batch)

    monkeypatch.setattr(Consumer, "deliver", deliver_when_heard)
    return is_hearing


class TableService:
    """What the table service does before it answers a question about seats."""

    def __init__(self):
        self.asked = set()
        self.before_answering = None

    def refuse(self):
        async def fail():
            raise unavailable("The table")

        self.before_answering = fail

    def hang(self):
        self.before_answering = asyncio.Event().wait

    def recover(self):
        self.before_answering = None

    def watched(self, call):
        async def answer(api, request):
            self.asked.add(call.__name__)
            if self.before_answering:
                await self.before_answering()
            return await call(api, request)

        return answer


@pytest.fixture
def table_service(monkeypatch):
    service = TableService()
    for call in (TableApi.get_seating, TableApi.get_state):
        monkeypatch.setattr(TableApi, call.__name__, service.watched(call))
    return service
