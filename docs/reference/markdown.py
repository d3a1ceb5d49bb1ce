"""The pieces that the reference pages are made of."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

Schema = Mapping[str, Any]


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")


def bounds(schema: Schema) -> str:
    """The range of a number in a JSON Schema, in words. Empty if it has none."""
    low, above, high = (
        f"{schema[key]:,}".removesuffix(".0") if key in schema else None
        for key in ("minimum", "exclusiveMinimum", "maximum")
    )
    if low and high:
        return f"{low} to {high}"
    phrases = (low and f"{low} or more", above and f"above {above}", high and f"at most {high}")
    return ", ".join(filter(None, phrases))
