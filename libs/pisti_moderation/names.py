"""Judges a username. It loads no model, so any service may call it."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import Final

from pisti_moderation import letters
from pisti_moderation import name_words as words


class NameFault(StrEnum):
    ABUSE = "abuse"
    SPAM = "spam"
    # It passes for the staff's, or for the site's own.
    STAFF = "staff"


def _among_fillers(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"{words.FILLERS}{{0,3}}(?:{pattern}{words.FILLERS}{{0,3}}){{1,3}}")


def _or_alike(pattern: str) -> str:
    """On screen, l passes for I and rn for m."""
    return pattern.replace("i", "[il]").replace("m", "(?:m|rn)")


_RULES: Final = (
    (NameFault.ABUSE, re.compile(words.ABUSE_ANYWHERE), _among_fillers(words.ABUSE_WORDS)),
    (NameFault.SPAM, re.compile(words.SPAM_ANYWHERE), _among_fillers(words.SPAM_WORDS)),
    (
        NameFault.STAFF,
        re.compile(_or_alike(words.STAFF_ANYWHERE)),
        _among_fillers(_or_alike(words.STAFF_WORDS)),
    ),
)
_AS_SPELLED: Final = re.compile(words.ABUSE_AS_SPELLED)
_INNOCENT: Final = re.compile(words.INNOCENT)
_CALL_ME: Final = re.compile(words.CALL_ME)

_LONGEST: Final = 64
_GAP: Final = re.compile(r"[\W_]+")
_UPPER, _LOWER = "[A-ZÇĞİÖŞÜÂÎÛ]", "[a-zçğıöşüâîû]"
_NEW_WORD: Final = re.compile(rf"(?<={_LOWER}|\d)(?={_UPPER})|(?<={_UPPER})(?={_UPPER}{_LOWER})")
# Sık and şık are not sik. A capital I may be either letter.
_NOT_SIK: Final = re.compile("(?:[şŞ][iıİI]|[sS]ı)(?=[kK](?!t[iı]r(?:git|_|$)|erim|eyim))")
_DIGITS: Final = "0123456789"
_LEET: Final = tuple(str.maketrans("01345789", f"o{one}eastbg") for one in "il")
# A program made it, and its digits stand for no letters.
_RANDOM: Final = re.compile(r"[\da-f]{6,}|^[\da-f]+$")
_STRETCH: Final = re.compile(r"([a-z])\1{2,}")
# Not kk, or sikke would be read as another word.
_DOUBLE: Final = re.compile(r"([a-jl-z])\1+")

_MOBILE: Final = r"5[0345]\d{8}"
_NUMBER: Final = re.compile(r"(?:^|_)[^\W\d_]*(\d+(?:_\d+)*)[^\W\d_]*(?=_|$)")
_PHONE: Final = re.compile(rf"(?:0|90|0090){_MOBILE}")
_GROUPED_PHONE: Final = re.compile(r"(?:9?0_?)?[2-58]\d\d_\d{3}_(?:\d\d_\d\d|\d{4})")
_ANY_PHONE: Final = re.compile(r"0?[2-9]\d{9}")
_DOMAIN: Final = re.compile("com|org|xyz")


def judge_name(name: str) -> NameFault | None:
    """Why nobody may bear the name, or None."""
    name = name[:_LONGEST]
    marked = _NOT_SIK.sub(lambda found: found[0][0] + "ü", name)
    splits = [_words_of(marked), _words_of(_NEW_WORD.sub("_", marked))]
    spelled = [word.strip(_DIGITS) for split in splits for word in split]
    if any(_AS_SPELLED.fullmatch(word) for word in spelled) or "aq" in splits[0]:
        return NameFault.ABUSE
    readings = {reading for split in splits for reading in _readings(split)}
    for fault, anywhere, whole in _RULES:
        if any(_holds(reading, anywhere, whole) for reading in readings):
            return fault
    plain = [letters.fold(word) for word in splits[1]]
    return NameFault.SPAM if _is_address(plain) or _has_phone(plain) else None


def _words_of(name: str) -> list[str]:
    return [word for word in _GAP.split(letters.lower(name)) if word]


def _readings(spelled: list[str]) -> Iterator[tuple[str, ...]]:
    """The words as they may be meant: less their numbers, with digits as letters, unstretched."""
    folded = [letters.fold(word) for word in spelled]
    ways = [folded, [word.strip(_DIGITS) for word in folded]]
    for leet in _LEET:
        for trimmed in (folded, [word.rstrip(_DIGITS) or word for word in folded]):
            ways.append([_lettered(word, leet) for word in trimmed])
    for way in ways:
        line = " ".join(way)
        for spelling in (line, _STRETCH.sub(r"\1\1", line), _STRETCH.sub(r"\1", line)):
            yield tuple(spelling.split())


def _lettered(word: str, leet: dict[int, int]) -> str:
    is_lone_digit = len(word) == 1
    return word if _RANDOM.search(word) and not is_lone_digit else word.translate(leet)


def _holds(reading: tuple[str, ...], anywhere: re.Pattern[str], whole: re.Pattern[str]) -> bool:
    """What runs over several words must begin with one, as Işık_Tirit has nothing bad in it."""
    cleared = [_INNOCENT.sub("-", word) for word in reading]
    for at, word in enumerate(cleared):
        if anywhere.search(word) or anywhere.search(_DOUBLE.sub(r"\1", word)):
            return True
        if anywhere.match("".join(cleared[at:])):
            return True
        if any(whole.fullmatch("".join(cleared[at:end])) for end in range(len(cleared), at, -1)):
            return True
    return False


def _is_address(plain: list[str]) -> bool:
    return any(_DOMAIN.fullmatch(word) for word in plain[1:] if word != "xyz" or len(plain) > 2)


def _has_phone(plain: list[str]) -> bool:
    """Programs put random digits in names, so a number must look like a phone's or be named so."""
    is_called = any(_CALL_ME.fullmatch(word.strip(_DIGITS)) for word in plain)
    for number in _NUMBER.findall("_".join(plain)):
        digits = number.replace("_", "")
        if _PHONE.fullmatch(digits) or _GROUPED_PHONE.fullmatch(number):
            return True
        if is_called and _ANY_PHONE.fullmatch(digits):
            return True
    return False
