"""JSON Schemas as tables of fields."""

import json
from typing import NamedTuple

from docs.reference.markdown import Schema, bounds, table


class Shapes(NamedTuple):
    # By name.
    schemas: Schema
    # Where each has its heading.
    page: str

    def described(self, name: str) -> list[str]:
        schema = self.schemas[name]
        body = self.fields(schema) if schema.get("properties") else f"Type: {self.type(schema)}."
        return [schema.get("description", ""), body]

    def fields(self, schema: Schema, heading: str = "Field") -> str:
        rows = []
        for name, field in schema["properties"].items():
            optional = "" if name in schema.get("required", ()) else " (optional)"
            default = f" Default: {_literal(field['default'])}." if field.get("default") else ""
            meaning = field.get("description", "") + default
            rows.append([f"`{name}`{optional}", self.type(field), meaning])
        return table([heading, "Type", "Meaning"], rows)

    def type(self, schema: Schema) -> str:
        match schema:
            case {"$ref": reference}:
                name = reference.rpartition("/")[2]
                target = self.schemas.get(name, {})
                is_short = 0 < len(target.get("enum", ())) <= 6
                return self.type(target) if is_short else f"[{name}]({self.page}#{name.lower()})"
            case {"anyOf": choices} | {"oneOf": choices}:
                return " or ".join(map(self.type, choices))
            case {"const": value}:
                return _literal(value)
            case {"enum": values}:
                return ", ".join(map(_literal, values))
            case {"items": items}:
                return f"list of {self.type(items)}"
            case {"maxLength": length}:
                return f"string of up to {length:,} characters"
        kind = schema.get("format") or schema.get("type", "any")
        return f"{kind} ({bounds(schema)})" if bounds(schema) else str(kind)


def _literal(value: object) -> str:
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"
