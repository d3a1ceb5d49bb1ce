"""What players and staff may write, and how it is made safe to store."""

from collections.abc import Collection
from typing import Final

from pisti_platform.free_text import CONTROL, read_text
from pisti_platform.refusals import invalid_field

MAX_LENGTH: Final = 2000


def prose(text: str, field: str, *, may_be_empty: bool = False) -> str:
    return read_text(text, field, MAX_LENGTH, may_be_empty=may_be_empty)


def printable(text: str, length: int) -> str:
    """For what must be kept or looked up however it was typed. PostgreSQL refuses a NUL."""
    return CONTROL.sub("\ufffd", text[:length])


def identifier(text: str) -> str:
    """An id or a word, as it may be pasted."""
    return printable(text.strip().lower(), 64)


def one_of(text: str, choices: Collection[str], field: str) -> str:
    if (word := identifier(text)) not in choices:
        raise invalid_field(field, f"must be one of {', '.join(choices)}")
    return word
