"""The page of settings, from every subclass of `Settings` and its fields' docstrings."""

import ast
import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from itertools import pairwise
from pathlib import Path

from pydantic import TypeAdapter
from pydantic.fields import FieldInfo

from docs.reference.markdown import Schema, bounds, table
from pisti_platform.settings import Settings

ROOT = Path(__file__).parents[2]

# A service's own settings go under its name. These are the others, in the page's order.
_SHARED = {
    "ProcessSettings": "Every process",
    "TracingSettings": "Every process",
    "SiteSettings": "The site",
    "SiteFolderSettings": "The site",
    "BrandSettings": "The site",
    "AdmissionSettings": "The site",
    "OutsideSettings": "Only `pisti up`",
    "ClusterSettings": "Every service of a cluster",
    "DatabaseSettings": "Every service of a cluster",
    "KafkaSettings": "Kafka",
    "TopicSettings": "Kafka",
    "GrpcSettings": "gRPC",
}
_OWNERS = _SHARED | {
    "KeySettings": "Gateway",
    "ModerationSettings": "Chat",
    "SeatHoldSettings": "Table",
    "CommitSettings": "Table",
}


def render() -> str:
    sections: dict[str, list[list[str]]] = {heading: [] for heading in _SHARED.values()}
    for settings in sorted(settings_classes(), key=lambda one: (_owner(one), one.__name__)):
        sections.setdefault(_owner(settings), []).extend(
            _row(name, settings.model_fields[name], meaning)
            for name, meaning in own_fields(settings).items()
        )
    parts = [
        "# Every setting",
        "[Settings](../settings.md) says how to set these. The shared ones come first, and then"
        " each service's own. `pisti up` reads those of every service.",
    ]
    for heading, rows in sections.items():
        parts += [f"## {heading}", table(["Setting", "Default", "Allowed", "Meaning"], rows)]
    return "\n\n".join(parts) + "\n"


def settings_classes() -> Iterator[type[Settings]]:
    for top in (ROOT / "libs", ROOT / "services"):
        for source in top.glob("pisti_*/**/*.py"):
            module = ".".join(source.relative_to(top).with_suffix("").parts)
            code = source.read_text("utf-8")
            for name in re.findall(r"^class (\w+)\([\w, ]*Settings\):", code, re.MULTILINE):
                if name != Settings.__name__:
                    yield getattr(import_module(module), name)


def own_fields(settings: type[Settings]) -> dict[str, str]:
    """Each field's docstring. Pydantic could read them, but would then do so at every start."""
    (definition,) = ast.parse(inspect.getsource(settings)).body
    assert isinstance(definition, ast.ClassDef)
    meanings = {}
    for statement, following in pairwise([*definition.body, None]):
        match statement, following:
            case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(meaning))):
                meanings[name] = meaning
            case ast.AnnAssign(target=ast.Name(name)), _:
                raise ValueError(f"{settings.__name__}.{name} needs a docstring on the next line")
    return meanings


def _owner(settings: type[Settings]) -> str:
    package = settings.__module__.partition(".")[0]
    return _OWNERS.get(settings.__name__) or package.removeprefix("pisti_").title()


def _row(name: str, field: FieldInfo, meaning: str) -> list[str]:
    schema = TypeAdapter[object](field.rebuild_annotation()).json_schema()
    default = "required" if field.is_required() else _as_typed(field.default)
    return [f"`PISTI_{name.upper()}`", default, _allowed(schema), meaning]


def _as_typed(default: object) -> str:
    match default:
        case None | "":
            return ""
        case bool():
            return "`on`" if default else "`off`"
        case tuple():
            return f"`{','.join(map(str, default))}`"
        case Path():
            return "built in"
    return f"`{default}`"


def _allowed(schema: Schema) -> str:
    match schema:
        case {"anyOf": [first, *_]}:
            return _allowed(first)
        case {"type": "boolean"}:
            return "`on`, `off`"
        case {"enum": choices}:
            return ", ".join(f"`{choice}`" for choice in choices)
        case {"items": items} if bounds(items):
            return f"each {bounds(items)}"
        case {"pattern": pattern}:
            return f"`{pattern}`"
    return bounds(schema)
