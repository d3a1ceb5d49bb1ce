"""A few words by which a player can tell their sessions apart, such as `Firefox, Windows`."""

from functools import lru_cache
from typing import Final

import ua_parser

# The parser tries a thousand patterns, on the loop that also carries the plays.
_READ_LENGTH: Final = 256
_PART_LENGTH: Final = 30


def prepare() -> None:
    """The parser compiles each pattern at its first try, 0.2 s in all. No pattern matches this."""
    _label("-")


def device_label(user_agent: str) -> str:
    """Empty if the header names no browser or system that is known."""
    return _label(user_agent[:_READ_LENGTH].encode("ascii", "ignore").decode())


@lru_cache(maxsize=1000)
def _label(user_agent: str) -> str:
    parts = (ua_parser.parse_user_agent(user_agent), ua_parser.parse_os(user_agent))
    # Some patterns take the family's name from the header itself.
    names = (part.family[:_PART_LENGTH] for part in parts if part)
    return ", ".join(name for name in names if name.isprintable())
