"""JSON schemas of what routes take and give: protobuf messages, and pydantic models.

A message's JSON has every key. A field can be null only if it is `optional`. A comment after a
field, as in `// json: Card, omitted`, says more:

- `open | answered`: the words that a string can be.
- `Card`: likewise, for one of the shared lists in choices.py.
- `nullable`: an enum's unspecified value, or an empty string in a list, is sent as null.
- `omitted`: the key is left out where it does not apply. Only the table service writes such JSON.
- `2 items`: the list always has so many.
- `keys en tr`: the map always has these keys.
"""

import re
from functools import cache
from typing import Annotated, Any, ClassVar, Final, TypeVar, get_type_hints

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode

from pisti_contracts.comments import DESCRIPTIONS, JSON_NOTES
from pisti_contracts.topics import JSON_FIELDS
from pisti_gateway.http.choices import NAMED, SHARED, enum_schema, shared_schema
from pisti_platform.messages import enum_words, map_value
from pisti_rules.cards import Card

Json = dict[str, Any]
T = TypeVar("T")

# For a key that is left out where it does not apply.
Omitted = Annotated[T, Field(default=None)]

_REFERENCE: Final = "#/components/schemas/{model}"
_SCALARS: Final = {
    FieldDescriptor.CPPTYPE_BOOL: "boolean",
    FieldDescriptor.CPPTYPE_STRING: "string",
    FieldDescriptor.CPPTYPE_DOUBLE: "number",
    FieldDescriptor.CPPTYPE_FLOAT: "number",
}
# The document has one namespace, where proto/ has a package for each service.
_RENAMED: Final = {
    "pisti.chat.v1.Reason": "ChatReason",
    "pisti.chat.v1.Verdict": "ChatVerdict",
    "pisti.table.v1.TableOpened": "TableOpenedEvent",
    "pisti.table.v1.TableState": "SeatState",
    "pisti.wallet.v1.Line": "StatementLine",
}


class Shape(BaseModel):
    """Describes JSON that a route puts together by hand. A field's type may be a message."""

    model_config = ConfigDict(arbitrary_types_allowed=True, defer_build=True)

    # A message whose fields it has too.
    extends: ClassVar[type[Message] | None] = None


class Schemas:
    """Gives references, and collects what they refer to."""

    def __init__(self) -> None:
        self.components: Json = {}
        # Every route asks for Problem, and the event loop waits for all of this.
        self.of = cache(self._of)

    def _of(self, shape: type, mode: JsonSchemaMode = "serialization") -> Json:
        if issubclass(shape, Message):
            return self._lift(_message(shape.DESCRIPTOR))
        return self._lift({NAMED: [shape.__name__, self._model(shape, mode, _Generator)]})

    def of_query(self, shape: type) -> Json:
        return self._lift(self._model(shape, "validation", _QueryGenerator))

    def _model(self, shape: type, mode: JsonSchemaMode, generator: type["_Generator"]) -> Json:
        schema = TypeAdapter(shape).json_schema(
            ref_template=_REFERENCE, mode=mode, schema_generator=generator
        )
        for named in schema.pop("$defs", {}).items():
            self._lift({NAMED: named})
        return schema

    def _lift(self, schema: Json) -> Json:
        lifted = {key: self._lift_any(value) for key, value in schema.items() if key != NAMED}
        if NAMED not in schema:
            return lifted
        name, named = schema[NAMED]
        # Generators name a class by its title, and not by its key.
        named = {key: value for key, value in self._lift(named).items() if key != "title"}
        if self.components.setdefault(name, named) != named:
            raise ValueError(f"two shapes are named {name}: rename one, or list it in _RENAMED")
        return {"$ref": _REFERENCE.format(model=name), **lifted}

    def _lift_any(self, value: object) -> object:
        if isinstance(value, list):
            return [self._lift_any(one) for one in value]
        return self._lift(value) if isinstance(value, dict) else value


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def is_instance_schema(self, schema: Any) -> Json:
        return _message(schema["cls"].DESCRIPTOR)

    def model_schema(self, schema: Any) -> Json:
        own = super().model_schema(schema)
        if extended := getattr(schema["cls"], "extends", None):
            base = _object(extended.DESCRIPTOR)
            own["properties"] = base["properties"] | own["properties"]
            own["required"] = list(dict.fromkeys(base["required"] + own["required"]))
        return own

    def dataclass_schema(self, schema: Any) -> Json:
        """The coach's dataclasses know nothing of pydantic, which takes a card for any string."""
        own = super().dataclass_schema(schema)
        cards = [name for name, hint in get_type_hints(schema["cls"]).items() if hint is Card]
        own["properties"] |= {name: shared_schema("Card") for name in cards}
        return own

    def default_schema(self, schema: Any) -> Json:
        described = super().default_schema(schema)
        if described.get("default") in (None, ""):
            described.pop("default", None)
        return described


class _QueryGenerator(_Generator):
    def nullable_schema(self, schema: Any) -> Json:
        """A query string has no null."""
        return self.generate_inner(schema["schema"])


def _message(message: Any) -> Json:
    return {NAMED: [_name(message), _object(message)]}


def _object(message: Any) -> Json:
    return {
        "type": "object",
        **_description(message),
        "properties": {field.name: _field(field) | _description(field) for field in message.fields},
        "required": [field.name for field in message.fields if "omitted" not in _notes(field)],
    }


def _field(field: Any) -> Json:
    if item := map_value(field):
        return _map(field, _value(item))
    value, bounds = _value(field), {}
    is_nullable = field.containing_oneof is not None
    for note in _notes(field):
        if note in ("nullable", "omitted"):
            is_nullable = note == "nullable"
        elif note in SHARED:
            value = shared_schema(note)
        elif "|" in note:
            value = enum_schema([word.strip() for word in note.split("|")])
        elif length := re.fullmatch(r"(\d+) items", note):
            bounds = dict.fromkeys(("minItems", "maxItems"), int(length[1]))
        else:
            raise ValueError(f"{field.full_name} has a note that means nothing: {note}")
    if is_nullable:
        value = {"anyOf": [value, {"type": "null"}]}
    return {"type": "array", "items": value, **bounds} if field.is_repeated else value


def _map(field: Any, value: Json) -> Json:
    match " ".join(_notes(field)).split():
        case []:
            return {"type": "object", "additionalProperties": value}
        case ["keys", *keys]:
            return {"type": "object", "properties": dict.fromkeys(keys, value), "required": keys}
    raise ValueError(f"{field.full_name} is a map, so its note can only name its keys")


def _value(field: Any) -> Json:
    if field.message_type:
        return _message(field.message_type)
    if enum := field.enum_type:
        return {NAMED: [_name(enum), enum_schema(enum_words(enum))]}
    if field.full_name in JSON_FIELDS:
        return {"anyOf": [{"type": "object"}, {"type": "null"}]}
    if field.type == FieldDescriptor.TYPE_BYTES:
        return {"type": "string", "format": "byte"}
    return {"type": _SCALARS.get(field.cpp_type, "integer")}


def _name(described: Any) -> str:
    return _RENAMED.get(described.full_name) or str(described.name)


def _notes(field: Any) -> list[str]:
    return JSON_NOTES.get(field.full_name, [])


def _description(described: Any) -> Json:
    text = DESCRIPTIONS.get(described.full_name)
    return {"description": text} if text else {}
