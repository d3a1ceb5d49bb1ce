"""Letters of any style as plain ones, with case and diacritics as Turkish has them.

`str.lower` and `re.I` get İ and ı wrong.
"""

import re
import unicodedata
from functools import lru_cache
from typing import Final

from pisti_moderation.look_alikes import LOOK_ALIKES

_FOLDED: Final = tuple(zip("çğıöşü", "cgiosu", strict=True))
_FOREIGN: Final = re.compile("[^\x00-\x7fçğıöşüÇĞİÖŞÜ]")
# The breve, the dot, the diaeresis and the cedilla, which can make a Turkish letter of a plain one.
_TURKISH_MARKS: Final = "\u0306\u0307\u0308\u0327"
# Letters in rings, squares and brackets, and the like. Other alphabets are left as they are.
_STYLED: Final = re.compile(r"\bLATIN\b|^MODIFIER LETTER (?:SMALL|CAPITAL)|^REGIONAL|DIGIT")
_INDICATORS: Final = re.compile("[🇦-🇿]+")
_FLAGS: Final = re.compile("(?P<flag>[🇦-🇿]{2})(?P=flag)*")


def lower(text: str) -> str:
    """Lower case, with Turkish letters kept, and without styles, accents or hidden signs."""
    if _FOREIGN.search(text):
        unstyled = _FOREIGN.sub(lambda found: _plain(found[0]), _with_flags_apart(text))
        text = _FOREIGN.sub(_unmarked, unicodedata.normalize("NFC", unstyled))
    return text.replace("İ", "i").replace("I", "ı").replace("`", "'").lower()


def fold(lowered: str) -> str:
    """As typed without a Turkish keyboard."""
    # Several times faster than `str.translate`, and every word passes here.
    if not lowered.isascii():
        for turkish, plain in _FOLDED:
            lowered = lowered.replace(turkish, plain)
    return lowered


def _with_flags_apart(text: str) -> str:
    """Two regional indicators make a flag, unless the line spells words with them."""
    if all(_FLAGS.fullmatch(run) for run in _INDICATORS.findall(text)):
        return _FLAGS.sub(lambda flags: "⚑" * len(flags[0]), text)
    return text


@lru_cache(maxsize=4096)
def _plain(sign: str) -> str:
    if sign in LOOK_ALIKES:
        return LOOK_ALIKES[sign]
    category = unicodedata.category(sign)
    if category[0] == "M" or category == "Cf":
        return sign if sign in _TURKISH_MARKS else ""
    parts = unicodedata.normalize("NFKD", sign)
    if parts != sign and not parts.startswith("("):
        return "".join(part if part.isascii() else _plain(part) for part in parts)
    is_styled = category == "Nd" or _STYLED.search(unicodedata.name(sign, ""))
    return _unstyled(sign) if is_styled and sign != "ı" else sign


def _unstyled(sign: str) -> str:
    # Few lines need it, and no username does.
    from anyascii import anyascii

    plain = anyascii(sign).strip("()")
    # Such a style has one case only, so its I is no capital ı.
    return plain.lower() if plain.isalnum() else sign


def _unmarked(letter: re.Match[str]) -> str:
    return unicodedata.normalize("NFD", letter[0]).strip(_TURKISH_MARKS)
