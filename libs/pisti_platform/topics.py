"""Which topic an event goes to, and which shards of its service's outbox that topic has."""

from functools import cache
from typing import NamedTuple

from google.protobuf.message import Message

from pisti_contracts.topics import FURTHER_TOPICS, ON_FURTHER_TOPICS
from pisti_platform.ids import SHARDS, shard_of


class Topic(NamedTuple):
    name: str
    # The service that publishes it.
    source: str
    # A service's own topic has the shards 0 to 15, the next 16 to 31, and so on.
    first_shard: int

    @property
    def shards(self) -> range:
        return range(self.first_shard, self.first_shard + SHARDS)

    def shard_for(self, key: str) -> int:
        return self.first_shard + shard_of(key)


def partition_of(shard: int) -> int:
    return shard % SHARDS


def source_of(event: type[Message]) -> str:
    """`pisti.table.v1.TableClosed` is published by `table`."""
    return str(event.DESCRIPTOR.full_name).split(".")[1]


def topics_of(service: str) -> list[Topic]:
    names = (service, *FURTHER_TOPICS.get(service, ()))
    return [Topic(name, service, place * SHARDS) for place, name in enumerate(names)]


def shards_of(service: str) -> list[int]:
    return [shard for topic in topics_of(service) for shard in topic.shards]


def topic_of(event: type[Message]) -> Topic:
    return _topic_for(event.DESCRIPTOR.full_name, source_of(event))


@cache
def _topic_for(type_name: str, source: str) -> Topic:
    name = ON_FURTHER_TOPICS.get(type_name, source)
    return next(topic for topic in topics_of(source) if topic.name == name)
