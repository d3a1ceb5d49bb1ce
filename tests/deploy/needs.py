"""What each service needs of Kafka and of its neighbours, found by wiring it up."""

import re
from importlib import import_module
from pathlib import Path

from pisti_contracts.interfaces import TableService
from pisti_contracts.signals import ROUTED
from pisti_platform.bus.kafka import KafkaBus
from pisti_platform.bus.kafka_access import KafkaAccess, KafkaSettings
from pisti_platform.bus.mailboxes import mailbox_topic
from pisti_platform.rpc.methods import provider
from pisti_platform.runtime import Runtime
from pisti_table_link.interface import Tables
from pisti_wiring.run.one_process import EmbeddedRuntime


class _UnconnectedBus(KafkaBus):
    def topics(self):
        """The partitions and settings that the service would create each with."""
        return self._topics

    def reads(self):
        """A relay reads the end of its own topic."""
        return {one.topic for one in self._subscriptions} | {one._topic for one in self._relays}

    def groups(self):
        return {one.options.get("group_id") for one in self._subscriptions} - {None}

    def writes(self, service):
        return {
            *(one._topic for one in self._relays),
            *map(self._access.named, _signal_topics(service)),
        }


class Wiring(EmbeddedRuntime):
    def __init__(self, folder):
        super().__init__(folder, {"port": 0})
        self.bus = _UnconnectedBus(KafkaAccess(KafkaSettings(kafka_servers="none")))
        self.dials = set()

    _prepare = Runtime._prepare

    def client(self, interface):
        self.dials.add(provider(TableService if interface is Tables else interface))
        return super().client(interface)


async def wire(service, folder):
    wiring = Wiring(folder)
    try:
        await import_module(f"pisti_{service}.app").start(wiring)
    finally:
        await wiring.stop()
    return wiring


def _signal_topics(service):
    """A signal is not announced at the start, so its topic is read from the source."""
    package = Path(import_module(f"pisti_{service}").__file__).parent
    for file in package.rglob("*.py"):
        for constant in re.findall(r"\.signal\(\s*([^,]+),", file.read_text()):
            module = ".".join(file.relative_to(package.parent).with_suffix("").parts)
            yield (topic := getattr(import_module(module), constant))
            if topic in ROUTED:
                yield mailbox_topic(topic)
