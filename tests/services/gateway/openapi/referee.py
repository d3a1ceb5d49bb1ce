"""Holds what a server really sends to its OpenAPI document."""

import re

import orjson
from jsonschema import Draft202012Validator, validators
from jsonschema.exceptions import best_match


class Referee:
    """An aiohttp client's middleware. Where the document allows further keys, it allows none."""

    def __init__(self, document):
        self.operations = [
            (method.upper(), path, operation)
            for path, methods in document["paths"].items()
            for method, operation in methods.items()
        ]
        self.succeeded, self.refused, self.shapes_seen = set(), set(), set()
        self._schemas = _closed(document["components"]["schemas"])
        self._validator = validators.extend(Draft202012Validator, {"$ref": self._follow})

    async def __call__(self, request, send):
        response = await send(request)
        body = b"" if response.status == 101 else await response.read()
        self.judge(request.method, request.url.path, response.status, response.content_type, body)
        return response

    def judge(self, method, path, status, content_type, body):
        operation = self._operation(method, path)
        where = f"{method} {path} answered {status}"
        described = operation["responses"].get("default" if status >= 400 else str(status))
        assert described, f"{where}, which is undocumented"
        if status != 101:
            assert content_type in described["content"], f"{where} as {content_type}"
            answer = orjson.loads(body) if content_type.endswith("json") else body.decode()
            self.hold(answer, described["content"][content_type]["schema"], where)
            assert status < 400 or answer["status"] == status
        (self.refused if status >= 400 else self.succeeded).add(operation["operationId"])

    def judge_frames(self, frames, shape="Frames"):
        for frame in frames:
            self.hold(frame, self._schemas[shape]["properties"]["from_server"], "a frame")

    def hold(self, answer, schema, where):
        error = best_match(self._validator(_closed(schema)).iter_errors(answer))
        assert not error, f"{where}: {error.message} at {error.json_path}"

    def shapes_of_answers(self):
        """The names of all the objects that can be sent, at any depth."""
        found, waiting = set(), [[operation["responses"] for *_, operation in self.operations]]
        while waiting:
            names = set(re.findall(r"#/components/schemas/(\w+)", str(waiting.pop()))) - found
            found |= names
            waiting += [self._schemas[name] for name in names]
        return {name for name in found if "properties" in self._schemas[name]}

    def _operation(self, method, path):
        for its_method, template, operation in self.operations:
            if its_method == method and re.fullmatch(re.sub(r"{\w+}", "[^/]+", template), path):
                return operation
        raise AssertionError(f"{method} {path} is undocumented")

    def _follow(self, validator, reference, instance, _):
        name = reference.rpartition("/")[2]
        errors = list(validator.descend(instance, self._schemas[name]))
        if not errors:
            self.shapes_seen.add(name)
        return errors


def _closed(schema):
    if isinstance(schema, list):
        return [_closed(one) for one in schema]
    if not isinstance(schema, dict):
        return schema
    strict = {"additionalProperties": False} if schema.get("type") == "object" else {}
    return strict | {key: _closed(value) for key, value in schema.items()}
