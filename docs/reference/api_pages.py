"""The pages of routes and of their JSON, from the gateway's OpenAPI document."""

import json
from collections.abc import Iterator
from functools import cache

from docs.reference.markdown import Schema, bounds, table
from pisti_gateway.http import openapi
from pisti_gateway.routes import all_routes


@cache
def _document() -> Schema:
    return openapi.document(all_routes())


def render_routes() -> str:
    sections: dict[str, list[str]] = {}
    for path, operations in _document()["paths"].items():
        for method, operation in operations.items():
            section = sections.setdefault(operation["tags"][0], [])
            section += [f"### `{method.upper()} {path}`", *_route(operation)]
    tags = sorted(sections, key=lambda tag: (tag.startswith("Staff"), tag))
    parts = [
        "# Every route",
        "[The player API](../api.md) explains what all routes share, and the refusals that any of"
        " them can give. A running server has this reference as OpenAPI, at `/openapi.json`.",
        " · ".join(f"[{tag}](#{tag.lower().replace(':', '').replace(' ', '-')})" for tag in tags),
        *(part for tag in tags for part in (f"## {tag}", *sections[tag])),
    ]
    return "\n\n".join(parts) + "\n"


def render_shapes() -> str:
    parts = [
        "# The API's JSON",
        "These are the bodies and answers of [the routes](routes.md), by name."
        " A field marked optional can be absent.",
    ]
    for name, schema in sorted(_document()["components"]["schemas"].items()):
        parts += [f"## {name}", schema.get("description", "")]
        parts.append(_fields(schema) if schema.get("properties") else f"Type: {_type(schema)}.")
    return "\n\n".join(filter(None, parts)) + "\n"


def _route(operation: Schema) -> Iterator[str]:
    yield operation["summary"]
    if description := operation.get("description"):
        yield description
    security = operation.get("security", _document()["security"])
    token = "none" if not security else "staff" if "staff" in security[0] else "a player's"
    status, success = next(iter(operation["responses"].items()))
    answer = _content(success) or ("x-frames" in success and _type(success["x-frames"]))
    yield f"Token: {token}. Answer: {status}" + (f", {answer}." if answer else ".")
    query = [one for one in operation["parameters"] if one["in"] == "query"]
    if query:
        properties = {one["name"]: one["schema"] for one in query}
        required = [one["name"] for one in query if one["required"]]
        yield _fields({"properties": properties, "required": required}, "Query")
    if body := operation.get("requestBody"):
        name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        yield _fields(_document()["components"]["schemas"][name], "Body")


def _content(response: Schema) -> str:
    return ", ".join(
        _type(content["schema"]) if media == "application/json" else f"`{media}`"
        for media, content in response.get("content", {}).items()
    )


def _fields(schema: Schema, heading: str = "Field") -> str:
    rows = []
    for name, field in schema["properties"].items():
        optional = "" if name in schema.get("required", ()) else " (optional)"
        default = field.get("default")
        meaning = field.get("description", "") + (f" Default: {_literal(default)}." * bool(default))
        rows.append([f"`{name}`{optional}", _type(field), meaning])
    return table([heading, "Type", "Meaning"], rows)


def _type(schema: Schema) -> str:
    match schema:
        case {"$ref": reference}:
            name = reference.rpartition("/")[2]
            target = _document()["components"]["schemas"].get(name, {})
            is_short = 0 < len(target.get("enum", ())) <= 6
            return _type(target) if is_short else f"[{name}](shapes.md#{name.lower()})"
        case {"anyOf": choices} | {"oneOf": choices}:
            return " or ".join(map(_type, choices))
        case {"const": value}:
            return _literal(value)
        case {"enum": values}:
            return ", ".join(map(_literal, values))
        case {"items": items}:
            return f"list of {_type(items)}"
        case {"maxLength": length}:
            return f"string of up to {length:,} characters"
    kind = schema.get("format") or schema.get("type", "any")
    return f"{kind} ({bounds(schema)})" if bounds(schema) else str(kind)


def _literal(value: object) -> str:
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"
