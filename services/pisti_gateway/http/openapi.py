"""The OpenAPI document, made from the routes themselves."""

import re
from collections.abc import Iterable
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, Literal

from google.protobuf.message import Message
from pydantic import BaseModel

from pisti_gateway.http.answers import message_schema
from pisti_gateway.http.routing import Access, Route
from pisti_platform import problem_details

Json = dict[str, Any]


class Problem(BaseModel):
    """An RFC 9457 problem. Programs should go by `code`."""

    type: str
    title: str
    status: int
    code: str
    detail: str


def document(routes: Iterable[Route]) -> Json:
    schemas: Json = {}
    paths: dict[str, Json] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Pişti", "version": version("pisti")},
        "paths": paths,
        "security": [{"token": []}],
        "components": {
            "schemas": schemas,
            "securitySchemes": {
                name: {"type": "http", "scheme": "bearer"} for name in ("token", "staff")
            },
        },
    }


def _operation(route: Route, schemas: Json) -> Json:
    success: Json = {"description": route.status.phrase}
    if route.path.endswith(".csv"):
        success["content"] = {"text/csv": {}}
    elif route.status is not HTTPStatus.SWITCHING_PROTOCOLS:
        success["content"] = {"application/json": {"schema": _schema(route.answer, schemas)}}
    refusal = {problem_details.CONTENT_TYPE: {"schema": _schema(Problem, schemas)}}
    operation: Json = {
        "operationId": route.function.__name__,
        "summary": route.function.__doc__,
        "tags": [route.tag],
        "parameters": _parameters(route),
        "responses": {
            str(route.status.value): success,
            "default": {"description": "A refusal", "content": refusal},
        },
    }
    if route.body:
        schema = _schema(route.body, schemas, "validation")
        operation["requestBody"] = {"content": {"application/json": {"schema": schema}}}
    if route.access is not Access.PLAYER:
        operation["security"] = [{"staff": []}] if route.access is Access.STAFF else []
    return operation


def _parameters(route: Route) -> list[Json]:
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in re.findall(r"{(\w+)}", route.path)
    ]
    query = route.query.model_json_schema() if route.query else {"properties": {}}
    for name, schema in query["properties"].items():
        required = name in query.get("required", ())
        parameters.append({"name": name, "in": "query", "required": required, "schema": schema})
    return parameters


def _schema(
    shape: type | None,
    schemas: Json,
    mode: Literal["validation", "serialization"] = "serialization",
) -> Json:
    if shape and issubclass(shape, BaseModel):
        schema = shape.model_json_schema(ref_template="#/components/schemas/{model}", mode=mode)
        named = schema.pop("$defs", {}) | {shape.__name__: schema}
    elif shape and issubclass(shape, Message):
        named = {shape.__name__: message_schema(shape.DESCRIPTOR)}
    else:
        return {"type": "object"}
    for name, schema in named.items():
        assert schemas.setdefault(name, schema) == schema, f"two shapes are named {name}"
    return {"$ref": f"#/components/schemas/{shape.__name__}"}
