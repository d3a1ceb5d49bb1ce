"""Protobuf enums as the words that JSON and people use."""

from typing import Any

from google.protobuf.descriptor import EnumDescriptor


def enum_word(enum: EnumDescriptor, number: int) -> str | None:
    """`MODE_QUICK` gives `quick`, and the unspecified value None."""
    if number == 0:
        return None
    prefix = enum.values_by_number[0].name.removesuffix("UNSPECIFIED")
    return str(enum.values_by_number[number].name.removeprefix(prefix).lower())


def enum_words(enum: EnumDescriptor) -> list[str]:
    return [word for value in enum.values if (word := enum_word(enum, value.number))]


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
