"""Usernames: Turkish ones work, and no two may look alike."""

import re
from functools import cache
from typing import Final

from precis_i18n import get_profile

from pisti_moderation.names import NameFault, judge_name
from pisti_moderation.nicknames import stems
from pisti_platform.refusals import Conflict, Invalid

MIN_LENGTH: Final = 2
MAX_LENGTH: Final = 32

_PROFILE: Final = get_profile("UsernameCasePreserved")
# One alphabet only, which shuts out Cyrillic and Greek twins of Latin letters.
_ALLOWED: Final = re.compile(r"[A-Za-z0-9_ÇĞİÖŞÜçğıöşüÂÎÛâîû]+")
# `lower` is wrong for the Turkish i's, and keyboards differ on them, so all four count as one.
_CASE: Final = str.maketrans("İIı", "iii")
_LOOKS: Final = str.maketrans("l1î0âû", "iiioau")
_RESERVED: Final = ("admin", "pisti", "pişti", "support", "destek", "moderator", "system", "sistem")
_FAULTS: Final = {
    NameFault.ABUSE: "A username may not be abusive.",
    NameFault.SPAM: "A username may not advertise, or hold a phone number or an address.",
    NameFault.STAFF: "A username may not pass for the staff's.",
}


def read_username(text: str) -> str:
    """The name as it is stored and shown."""
    # Programs that lower-case İ leave a loose dot above the i.
    typed = text.strip().replace("i\u0307", "i")
    try:
        name: str = _PROFILE.enforce(typed[: 4 * MAX_LENGTH])
    except UnicodeError:
        name = ""
    if typed and not _ALLOWED.fullmatch(name):
        raise _invalid("A username may have English and Turkish letters, digits and _ only.")
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        raise _invalid(f"A username has {MIN_LENGTH} to {MAX_LENGTH} characters.")
    return name


def require_allowed(name: str) -> None:
    """For a name that is being chosen. Whoever has one already keeps it."""
    if is_reserved(name):
        raise taken()
    if fault := judge_name(name):
        raise Invalid("username_not_allowed", _FAULTS[fault], field="username", fault=fault.value)


def taken() -> Conflict:
    detail = "That username, or one that looks like it, is taken."
    return Conflict("username_taken", detail, field="username")


def folded(name: str) -> str:
    """The same for every way of typing one name."""
    return name.translate(_CASE).lower()


def skeleton(name: str) -> str:
    """The same for names that a reader could take for each other, such as Ali, AIi and A1i."""
    return folded(name).translate(_LOOKS).replace("m", "rn").replace("w", "vv")


def is_reserved(name: str) -> bool:
    return skeleton(name) in map(skeleton, _RESERVED)


def as_nickname(name: str) -> str | None:
    """The name as a guest or a bot would bear it, if one could."""
    if parts := re.fullmatch(r"(\D+)([1-9]\d{1,3})", folded(name)):
        return next((stem + parts[2] for stem in stems() if folded(stem) == parts[1]), None)
    return None


def looks_like_nickname(name: str) -> bool:
    return _nickname_skeletons().fullmatch(skeleton(name)) is not None


@cache
def _nickname_skeletons() -> re.Pattern[str]:
    first_digit, digit = skeleton("123456789"), skeleton("0123456789")
    return re.compile(f"({'|'.join(map(skeleton, stems()))})[{first_digit}][{digit}]{{1,3}}")


def _invalid(detail: str) -> Invalid:
    return Invalid("invalid_username", detail, field="username")
