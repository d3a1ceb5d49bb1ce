"""The OpenAPI document, made from the routes themselves."""

import inspect
import re
from collections.abc import Iterable
from http import HTTPStatus
from importlib.metadata import version
from types import NoneType

import orjson

from pisti_gateway.http.problem_shape import Problem
from pisti_gateway.http.routing import Access, Route
from pisti_gateway.http.schemas import Json, Schemas
from pisti_platform import problem_details


def document(routes: Iterable[Route]) -> Json:
    schemas = Schemas()
    paths: dict[str, Json] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Pişti", "version": version("pisti")},
        "paths": paths,
        "security": [{"token": []}],
        "components": {
            "schemas": {
                name: _with_defaults_in_words(schema)
                for name, schema in sorted(schemas.components.items())
            },
            "securitySchemes": {
                name: {"type": "http", "scheme": "bearer"} for name in ("token", "staff")
            },
        },
    }


def _operation(route: Route, schemas: Schemas) -> Json:
    refusal = {problem_details.CONTENT_TYPE: {"schema": schemas.of(Problem)}}
    summary, _, description = (inspect.getdoc(route.function) or "").partition("\n\n")
    operation: Json = {
        "operationId": route.function.__name__,
        "summary": summary,
        "tags": [route.tag],
        "parameters": _parameters(route, schemas),
        "responses": {
            str(route.status.value): {"description": route.status.phrase} | _answer(route, schemas),
            "default": {"description": "A refusal", "content": refusal},
        },
    }
    if description:
        operation["description"] = description
    if route.body:
        operation["requestBody"] = {
            "required": any(field.is_required() for field in route.body.model_fields.values()),
            "content": {"application/json": {"schema": schemas.of(route.body, "validation")}},
        }
    if route.access is not Access.PLAYER:
        operation["security"] = [{"staff": []}] if route.access is Access.STAFF else []
    return operation


def _answer(route: Route, schemas: Schemas) -> Json:
    if route.path.endswith(".csv"):
        return {"content": {"text/csv": {"schema": {"type": "string"}}}}
    if route.status is HTTPStatus.SWITCHING_PROTOCOLS:
        return {"x-frames": schemas.of(route.answer)}
    schema = {"type": "object"} if route.answer is NoneType else schemas.of(route.answer)
    return {"content": {"application/json": {"schema": schema}}}


def _parameters(route: Route, schemas: Schemas) -> list[Json]:
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in re.findall(r"{(\w+)}", route.path)
    ]
    query = schemas.of_query(route.query) if route.query else {"properties": {}}
    for name, schema in query["properties"].items():
        required = name in query.get("required", ())
        parameters.append({"name": name, "in": "query", "required": required, "schema": schema})
    return parameters


def _with_defaults_in_words(schema: Json) -> Json:
    """openapi-typescript takes a property that has a `default` for one that must be sent."""
    for field in schema.get("properties", {}).values():
        if "default" in field:
            default = f"Default: `{orjson.dumps(field.pop('default')).decode()}`."
            field["description"] = f"{field.get('description', '')} {default}".strip()
    return schema
