"""Bytes to JSON, however an editor saved them."""

import json
import re
from typing import Final

from pisti_rules.decoding import decode

MAX_BYTES: Final = 16 * 1024 * 1024
MAX_NESTING: Final = 32
MAX_VALUES: Final = 250_000

# Stands for the value of a key that an object has twice. It is a fault only if that key is read.
REPEATED: Final = object()

# What a word processor or a web page leaves between tokens.
_ODD_SPACE: Final = re.compile(r"[\u00a0\u2000-\u200f\u2028\u2029\u202f\u2060\u3000\ufeff]")
_TOKEN: Final = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[][{},]', re.DOTALL)
_PADDING: Final = " \t\r\n\0\x1a"


class Unreadable(ValueError):
    """The input is not a record, or not a view. The message names the place and the cause."""


def load_json(data: bytes, max_bytes: int = MAX_BYTES) -> object:
    """The document, with its keys trimmed and in lower case."""
    if len(data) > max_bytes:
        raise Unreadable(f"the input is larger than the limit of {max_bytes:,} bytes")
    text = _ODD_SPACE.sub(" ", decode(data, json.detect_encoding(data)))
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip(_PADDING)
    if not text:
        raise Unreadable("the input is empty")
    _check_size(text)
    try:
        return json.loads(text, object_pairs_hook=_object, strict=False)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Unreadable(f"{place}: not valid JSON: {_syntax_fault(error)}") from None
    except ValueError:
        raise Unreadable("the JSON holds a number with too many digits") from None


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for spelling, value in pairs:
        key = spelling.strip().lower()
        fields[key] = REPEATED if key in fields else value
    return fields


def _syntax_fault(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not rest or error.msg.startswith("Unterminated"):
        return "it ends too early; was it cut off?"
    if "\0" in error.doc[:4]:
        return "it is not valid UTF-16 or UTF-32; was it cut off?"
    if rest[0] in "“”„‘’'":
        return 'text must be in straight double quotes (")'
    if (rest[0] in "]}" and before.endswith(",")) or "trailing comma" in error.msg:
        return "there is a comma after the last item"
    if rest.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    if rest.startswith("```"):
        return "remove the ``` lines around it"
    if error.msg == "Extra data":
        return "more text follows the end of the document"
    return f"{error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}, found {rest[:12]!r}"


def _check_size(text: str) -> None:
    """Before parsing, as a value can take fifty times the memory of its text."""
    depth = values = 0
    for number, token in enumerate(_TOKEN.finditer(text)):
        mark = text[token.start()]
        depth += (mark in "[{") - (mark in "]}")
        values += mark in "[{,"
        if depth > MAX_NESTING:
            raise Unreadable(f"the JSON is nested more than {MAX_NESTING} levels deep")
        # No value takes more than four tokens, so the parser will stop before this place.
        if number > 4 * (values + 1):
            return
        if values > MAX_VALUES:
            raise Unreadable(f"the JSON has more than {MAX_VALUES:,} values")
