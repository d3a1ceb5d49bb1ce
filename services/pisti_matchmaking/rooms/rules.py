"""Codes that people read out to each other."""

import re
import unicodedata
from random import Random
from typing import Final

# Without 0, 1, I, L and O, which are taken for each other.
_ALPHABET: Final = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_LENGTH: Final = 6
_CODE: Final = re.compile(f"[{_ALPHABET}]{{{_LENGTH}}}")


def new_code(random: Random) -> str:
    return "".join(random.choices(_ALPHABET, k=_LENGTH))


def read_code(text: str) -> str | None:
    """Case, spaces, dashes and whatever else is neither letter nor digit do not matter."""
    code = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).upper()
    return code if _CODE.fullmatch(code) else None
