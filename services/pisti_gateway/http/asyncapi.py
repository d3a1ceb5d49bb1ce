"""The AsyncAPI document: the topics and events of proto/, and the routes' WebSocket frames."""

import inspect
import re
from collections.abc import Iterable, Iterator
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, Final, NamedTuple

from google.protobuf import descriptor_pool, message_factory

from pisti_contracts import bots_pb2, voice_pb2  # noqa: F401  They define signals and no event.
from pisti_contracts.comments import DESCRIPTIONS
from pisti_contracts.events import EVENTS
from pisti_contracts.platform_pb2 import Envelope
from pisti_contracts.signals import ROUTED, SIGNALS
from pisti_gateway.http.routing import Route
from pisti_gateway.http.schemas import Json, Schemas
from pisti_platform.bus.mailboxes import mailbox_topic
from pisti_platform.ids import SHARDS
from pisti_platform.topics import topic_of

_ABOUT: Final = (
    "Each record on a topic of events is a protobuf `pisti.platform.v1.Envelope`, whose `type`"
    " names the protobuf message in its `payload`. The schemas show those messages as `pisti"
    " events` prints them. A record can come twice: take an envelope only if its `position` is the"
    " next one of its `source` and `shard`. Under `pisti up` there is no Kafka, and `pisti events`"
    " gives the same events."
)
_SIGNALS: Final = (
    "Signals between Pişti's own services, with no envelope. They may be lost, are kept for"
    " minutes, and can hold cards and chat. Give no other reader this topic."
)
_PROTOBUF: Final = "application/x-protobuf"


class _Channel(NamedTuple):
    name: str
    described: Json
    # By name, what Pişti sends there and what it receives.
    sent: Json
    received: Json


def document(routes: Iterable[Route], kafka_prefix: str) -> Json:
    schemas = Schemas()
    schemas.of(Envelope)
    sockets = [route for route in routes if route.status is HTTPStatus.SWITCHING_PROTOCOLS]
    channels = [
        *_event_topics(schemas, kafka_prefix),
        *_signal_topics(schemas, kafka_prefix),
        *(_socket(route, schemas) for route in sockets),
    ]
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Pişti", "version": version("pisti"), "description": _ABOUT},
        "channels": {
            one.name: one.described | {"messages": one.sent | one.received} for one in channels
        },
        "operations": dict(operation for one in channels for operation in _operations(one)),
        "components": {"schemas": dict(sorted(schemas.components.items()))},
    }


def _event_topics(schemas: Schemas, prefix: str) -> Iterator[_Channel]:
    for topic in sorted(set(map(topic_of, EVENTS))):
        described = {
            "address": f"{prefix}.{topic.name}",
            "description": f"Events of the {topic.source} service. They are kept for good.",
            "bindings": {"kafka": {"partitions": SHARDS}},
        }
        messages = {
            event.__name__: _message(event, schemas) | {"x-key": key}
            for event, key in EVENTS.items()
            if topic_of(event) == topic
        }
        yield _Channel(topic.name, described, messages, {})


def _signal_topics(schemas: Schemas, prefix: str) -> Iterator[_Channel]:
    for topic, full_name in SIGNALS.items():
        descriptor = descriptor_pool.Default().FindMessageTypeByName(full_name)
        signal = message_factory.GetMessageClass(descriptor)
        for name in (topic, mailbox_topic(topic)) if topic in ROUTED else (topic,):
            described = {"address": f"{prefix}.{name}", "description": _SIGNALS}
            yield _Channel(name, described, {signal.__name__: _message(signal, schemas)}, {})


def _message(message: Any, schemas: Schemas) -> Json:
    full_name = message.DESCRIPTOR.full_name
    return {
        "name": full_name,
        "description": DESCRIPTIONS.get(full_name, ""),
        "contentType": _PROTOBUF,
        "payload": schemas.of(message),
    }


def _socket(route: Route, schemas: Schemas) -> _Channel:
    frames = _resolved(schemas.of(route.answer), schemas)["properties"]
    described: Json = {
        "address": route.path,
        "description": inspect.getdoc(route.function),
        "parameters": {name: {} for name in re.findall(r"{(\w+)}", route.path)},
        "bindings": {"ws": {"method": route.method}},
    }
    sent, received = (dict(_frames(frames[way], schemas)) for way in ("from_server", "from_client"))
    return _Channel(route.function.__name__, described, sent, received)


def _frames(choice: Json, schemas: Schemas) -> Iterator[tuple[str, Json]]:
    """By `type`. One shape can serve several."""
    shape = _resolved(choice, schemas)
    for one in shape.get("anyOf", ()):
        yield from _frames(one, schemas)
    if "properties" in shape:
        kind = shape["properties"]["type"]
        for name in kind.get("enum") or [kind["const"]]:
            payload = {"allOf": [choice, {"properties": {"type": {"const": name}}}]}
            yield name, {"name": name, "contentType": "application/json", "payload": payload}


def _resolved(schema: Json, schemas: Schemas) -> Json:
    reference = schema.get("$ref")
    found: Json = schemas.components[reference.rpartition("/")[2]] if reference else schema
    return found


def _operations(channel: _Channel) -> Iterator[tuple[str, Json]]:
    place = f"#/channels/{channel.name}"
    for action, messages in (("send", channel.sent), ("receive", channel.received)):
        if messages:
            references = [{"$ref": f"{place}/messages/{name}"} for name in messages]
            operation = {"action": action, "channel": {"$ref": place}, "messages": references}
            yield f"{action}_{channel.name}", operation
