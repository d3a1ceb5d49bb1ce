"""The pages of routes and of their JSON, from the gateway's OpenAPI document."""

from collections.abc import Iterator
from functools import cache

from docs.reference.markdown import Schema
from docs.reference.shapes import Shapes
from pisti_gateway.http import openapi
from pisti_gateway.routes import all_routes


@cache
def _document() -> Schema:
    return openapi.document(all_routes())


def _shapes() -> Shapes:
    return Shapes(_document()["components"]["schemas"], "shapes.md")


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
    for name in sorted(_shapes().schemas):
        parts += [f"## {name}", *_shapes().described(name)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _route(operation: Schema) -> Iterator[str]:
    yield operation["summary"]
    if description := operation.get("description"):
        yield description
    security = operation.get("security", _document()["security"])
    token = "none" if not security else "staff" if "staff" in security[0] else "a player's"
    status, success = next(iter(operation["responses"].items()))
    answer = _content(success) or ("x-frames" in success and _shapes().type(success["x-frames"]))
    yield f"Token: {token}. Answer: {status}" + (f", {answer}." if answer else ".")
    query = [one for one in operation["parameters"] if one["in"] == "query"]
    if query:
        properties = {one["name"]: one["schema"] for one in query}
        required = [one["name"] for one in query if one["required"]]
        yield _shapes().fields({"properties": properties, "required": required}, "Query")
    if body := operation.get("requestBody"):
        name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        yield _shapes().fields(_shapes().schemas[name], "Body")


def _content(response: Schema) -> str:
    return ", ".join(
        _shapes().type(content["schema"]) if media == "application/json" else f"`{media}`"
        for media, content in response.get("content", {}).items()
    )
