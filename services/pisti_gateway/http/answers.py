"""Writing answers: services' messages as the API's JSON, and the schemas of that JSON.

Protobuf's own mapping writes 64-bit numbers as text and leaves out zeros, which the API never does.
"""

from typing import Any, Final

import orjson
from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message
from pydantic import BaseModel

from pisti_platform.messages import enum_word

_SCALARS: Final = {
    FieldDescriptor.CPPTYPE_BOOL: "boolean",
    FieldDescriptor.CPPTYPE_STRING: "string",
    FieldDescriptor.CPPTYPE_DOUBLE: "number",
    FieldDescriptor.CPPTYPE_FLOAT: "number",
}


def encode(answer: object) -> bytes:
    """Bytes are JSON already. Models and messages may be nested in lists and dicts."""
    return answer if isinstance(answer, bytes) else orjson.dumps(answer, default=_plain)


def message_json(message: Message) -> dict[str, Any]:
    return {field.name: _field_json(message, field) for field in message.DESCRIPTOR.fields}


def message_schema(message: Descriptor | Any) -> dict[str, Any]:
    properties = {field.name: _field_schema(field) for field in message.fields}
    return {"type": "object", "properties": properties, "required": list(properties)}


def _plain(answer: object) -> object:
    if isinstance(answer, BaseModel):
        return dict(answer)
    if isinstance(answer, Message):
        return message_json(answer)
    raise TypeError(type(answer))


def _map_value(field: Any) -> Any:
    is_map = field.message_type and field.message_type.GetOptions().map_entry
    return field.message_type.fields_by_name["value"] if is_map else None


def _field_json(message: Message, field: Any) -> object:
    value = getattr(message, field.name)
    if item := _map_value(field):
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


def _field_schema(field: Any) -> dict[str, Any]:
    if item := _map_value(field):
        return {"type": "object", "additionalProperties": _value_schema(item)}
    if field.is_repeated:
        return {"type": "array", "items": _value_schema(field)}
    schema = _value_schema(field)
    return {"anyOf": [schema, {"type": "null"}]} if field.has_presence else schema


def _value_schema(field: Any) -> dict[str, Any]:
    if field.message_type:
        return message_schema(field.message_type)
    if enum := field.enum_type:
        return {"enum": [enum_word(enum, value.number) for value in enum.values]}
    return {"type": _SCALARS.get(field.cpp_type, "integer")}
