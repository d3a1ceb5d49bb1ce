"""Text that a person writes for other people to read, made safe to store."""

import re
import unicodedata
from typing import Final, NamedTuple, Protocol

from pisti_platform.refusals import invalid_field

# Controls but tab and line feed, and the overrides that make text read backwards.
CONTROL: Final = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

# It is shown above every page, also on a phone.
_MAX_BANNER_LENGTH: Final = 500


class Written(Protocol):
    """`text` serves a language that has none of its own."""

    @property
    def text(self) -> str: ...

    @property
    def text_tr(self) -> str: ...

    @property
    def text_en(self) -> str: ...


class Banner(NamedTuple):
    text_tr: str
    text_en: str


def read_text(text: str, field: str, max_length: int, *, may_be_empty: bool = False) -> str:
    tidy = unicodedata.normalize("NFC", re.sub("\r\n?", "\n", text).strip().strip("\ufeff").strip())
    if control := CONTROL.search(tidy):
        raise invalid_field(field, f"has the control character U+{ord(control[0]):04X}")
    if len(tidy) > max_length:
        raise invalid_field(field, f"has {len(tidy)} characters; the most is {max_length}")
    if not tidy and not may_be_empty:
        raise invalid_field(field, "is empty")
    return tidy


def read_banner(written: Written) -> Banner:
    """A language that has no text gets the other's. Both are empty if nothing was written."""
    either, turkish, english = (
        read_text(getattr(written, field), field, _MAX_BANNER_LENGTH, may_be_empty=True)
        for field in ("text", "text_tr", "text_en")
    )
    return Banner(turkish or either or english, english or either or turkish)
