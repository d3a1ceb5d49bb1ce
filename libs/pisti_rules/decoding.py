"""Bytes to text, for what people save in an editor. Not for secrets, as it never refuses."""

import logging
from typing import Final

# Turkish Windows saves in the first. The second has the same letters, and takes any byte.
_CODE_PAGES: Final = ("cp1254", "iso-8859-9")

# It would warn on standard error of a file that holds only a byte-order mark.
logging.getLogger("bs4.dammit").disabled = True


def decode(data: bytes, expected: str = "utf-8") -> str:
    """In the first encoding that fits: its byte-order mark's, the expected one, or a code page."""
    # Imported late, since most services never read a file.
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=[expected, *_CODE_PAGES]).unicode_markup or ""
