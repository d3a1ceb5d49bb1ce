import asyncio
from collections import defaultdict

import pytest

from pisti_platform.bus.consumer import Consumer


class Lag:
    """Holds back what one service hears from another."""

    def __init__(self):
        self._gates = defaultdict(dict)

    def start(self, reader, source):
        self._gates[reader][source] = asyncio.Event()

    def end(self, reader, source):
        self._gates[reader].pop(source).set()

    async def wait(self, reader, source):
        if gate := self._gates[reader].get(source):
            await gate.wait()


@pytest.fixture(autouse=True)
def lag(monkeypatch):
    lag, deliver = Lag(), Consumer.deliver

    async def deliver_late(consumer, source, envelopes):
        await lag.wait(consumer.database.service, source)
        await deliver(consumer, source, envelopes)

    monkeypatch.setattr(Consumer, "deliver", deliver_late)
    return lag
