"""The length and the characters that a line of chat may have."""

import re
import unicodedata
from typing import Final

from pisti_platform.refusals import Invalid

MAX_LENGTH: Final = 300

# Controls, line separators, and the overrides that make text read backwards.
_CONTROL: Final = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# Unicode counts these as letters or signs, but they draw nothing.
_FILLERS: Final = "\u115f\u1160\u2800\u3164\uffa0"


def tidy_text(text: str) -> str:
    """The text as it is stored. It may be empty."""
    text = text.strip(" \t\r\n\ufeff")
    if control := _CONTROL.search(text):
        detail = f"Write one line without control characters; this has U+{ord(control[0]):04X}."
        raise Invalid("control_characters", detail)
    text = unicodedata.normalize("NFC", text.strip())
    if len(text) > MAX_LENGTH:
        detail = f"Write at most {MAX_LENGTH} characters; this has {len(text)}."
        raise Invalid("message_too_long", detail, max_length=MAX_LENGTH)
    return text


def tidy_line(text: str) -> str:
    line = tidy_text(text)
    if not any(map(_is_visible, line)):
        raise Invalid("message_empty", "The message is empty.")
    return line


def _is_visible(character: str) -> bool:
    kind = unicodedata.category(character)
    return kind != "Cf" and kind[0] not in "ZM" and character not in _FILLERS
