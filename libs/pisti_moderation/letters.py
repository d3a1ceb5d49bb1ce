"""Case and diacritics, as Turkish has them. `str.lower` and `re.I` get İ and ı wrong."""

import re
import unicodedata
from typing import Final

_LOOK_ALIKES: Final = str.maketrans(
    "аеіјкморсѕтухвнԁαβεικνορτυχ’‘`", "aeijkmopcstyxbhdabeikvoptux'''"
)
_FOLDED: Final = tuple(zip("çğıöşü", "cgiosu", strict=True))
_FOREIGN: Final = re.compile("[^\x00-\x7fçğıöşü]")


def lower(text: str) -> str:
    """Lower case, with Turkish letters kept, and without accents, look-alikes or hidden signs."""
    text = unicodedata.normalize("NFKC", text.replace("´", "'"))
    return _FOREIGN.sub(_plain_letter, text.replace("İ", "i").replace("I", "ı").lower())


def fold(lowered: str) -> str:
    """As typed without a Turkish keyboard."""
    # Several times faster than `str.translate`, and every word passes here.
    if not lowered.isascii():
        for turkish, plain in _FOLDED:
            lowered = lowered.replace(turkish, plain)
    return lowered


def _plain_letter(letter: re.Match[str]) -> str:
    parts = unicodedata.normalize("NFD", letter[0])
    kept = (part for part in parts if unicodedata.category(part) not in ("Mn", "Me", "Cf"))
    return "".join(kept).translate(_LOOK_ALIKES)
