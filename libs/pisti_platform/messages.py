"""Protobuf messages as our JSON, and their enums as words."""

from base64 import b64encode
from typing import Any

from google.protobuf.descriptor import EnumDescriptor
from google.protobuf.message import Message


def enum_word(enum: EnumDescriptor, number: int) -> str | None:
    """`MODE_QUICK` gives `quick`, and the unspecified value None."""
    if number == 0:
        return None
    prefix = enum.values_by_number[0].name.removesuffix("UNSPECIFIED")
    return str(enum.values_by_number[number].name.removeprefix(prefix).lower())


def enum_words(enum: EnumDescriptor) -> list[str]:
    return [word for value in enum.values if (word := enum_word(enum, value.number))]


def message_json(message: Message) -> dict[str, Any]:
    """Unlike protobuf's own mapping, it writes 64-bit numbers as numbers, and keeps zeros."""
    return {field.name: _field_json(message, field) for field in message.DESCRIPTOR.fields}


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
    if isinstance(value, bytes):
        return b64encode(value).decode()
    return enum_word(field.enum_type, value) if field.enum_type else value


def fields_from_json(message: Any, shown: dict[str, Any]) -> dict[str, Any]:
    """The arguments that make a message, from its descriptor and the API's JSON of it."""
    fields = message.fields_by_name
    return {
        name: _from_json(fields[name], value) for name, value in shown.items() if value is not None
    }


def _from_json(field: Any, value: Any) -> object:
    if isinstance(value, list):
        # Only lists of strings have nulls in them.
        return ["" if one is None else _from_json(field, one) for one in value]
    if isinstance(value, dict):
        return fields_from_json(field.message_type, value)
    if isinstance(value, str) and (enum := field.enum_type):
        return enum.values_by_number[0].name.removesuffix("UNSPECIFIED") + value.upper()
    return value
