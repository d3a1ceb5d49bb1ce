"""Writing answers: services' messages as the API's JSON. schemas.py describes it.

Protobuf's own mapping writes 64-bit numbers as text and leaves out zeros, which the API never does.
"""

from typing import Any

import orjson
from google.protobuf.message import Message
from pydantic import BaseModel

from pisti_platform.messages import enum_word


def encode(answer: object) -> bytes:
    """Bytes are JSON already. Models and messages may be nested in lists and dicts."""
    return answer if isinstance(answer, bytes) else orjson.dumps(answer, default=_plain)


def message_json(message: Message) -> dict[str, Any]:
    return {field.name: _field_json(message, field) for field in message.DESCRIPTOR.fields}


def _plain(answer: object) -> object:
    if isinstance(answer, BaseModel):
        return dict(answer)
    if isinstance(answer, Message):
        return message_json(answer)
    raise TypeError(type(answer))


def map_value(field: Any) -> Any:
    is_map = field.message_type and field.message_type.GetOptions().map_entry
    return field.message_type.fields_by_name["value"] if is_map else None


def _field_json(message: Message, field: Any) -> object:
    value = getattr(message, field.name)
    if item := map_value(field):
        return {str(key): _value_json(item, value[key]) for key in sorted(value)}
    if field.is_repeated:
        return [_value_json(field, one) for one in value]
    if field.has_presence and not message.HasField(field.name):
        return None
    return _value_json(field, value)


def _value_json(field: Any, value: Any) -> object:
    if field.message_type:
        return message_json(value)
    return enum_word(field.enum_type, value) if field.enum_type else value
