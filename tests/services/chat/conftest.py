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


@pytest.fixture
def silence_table(monkeypatch):
    """Makes the table service refuse every question about seats, or never answer it."""

    def silence(*, hangs=False):
        async def no_answer(*_):
            if hangs:
                await asyncio.Event().wait()
            raise unavailable("The table")

        for call in ("get_seating", "get_state"):
            monkeypatch.setattr(TableApi, call, no_answer)

    return silence
