"""How a code that people copy or type is written and read: an invite's, or one for recovery."""

import hashlib
import unicodedata
from typing import Final

# Crockford's, which has no I, L, O or U. Each sign holds 5 bits.
_ALPHABET: Final = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_GROUP: Final = 4
_MISTAKEN: Final = str.maketrans("OIL", "011")


def written(random_bytes: bytes) -> str:
    """One sign for each byte."""
    signs = "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in random_bytes)
    return "-".join(signs[start : start + _GROUP] for start in range(0, len(signs), _GROUP))


def digest(typed: str) -> str:
    """The same for every way of typing a code, and for the link that carries it."""
    code = unicodedata.normalize("NFKD", typed.rpartition("#")[2]).upper()
    signs = "".join(sign for sign in code if sign.isalnum())
    return hashlib.sha256(signs.translate(_MISTAKEN).encode()).hexdigest()
