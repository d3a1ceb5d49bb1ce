"""Identifiers, and the shard that each falls in."""

import re
import zlib
from random import Random
from typing import Final

# Stored positions and Kafka partitions depend on it, so it can never change.
SHARDS: Final = 16

_ALPHABET: Final = "0123456789abcdefghjkmnpqrstvwxyz"
_LENGTH: Final = 26
_RANDOM_BITS: Final = 80
_ID: Final = re.compile(f"[{_ALPHABET}]{{{_LENGTH}}}")


def new_id(now_ms: int, random: Random) -> str:
    """A lower-case ULID. Ids sort by age, which keeps the rows in use close together on disk."""
    number = now_ms << _RANDOM_BITS | random.getrandbits(_RANDOM_BITS)
    return "".join(_ALPHABET[number >> 5 * place & 31] for place in reversed(range(_LENGTH)))


def made_at_ms(an_id: str) -> int:
    number = sum(_ALPHABET.index(sign) << 5 * place for place, sign in enumerate(reversed(an_id)))
    return number >> _RANDOM_BITS


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def shard_of(key: str) -> int:
    return zlib.crc32(key.encode()) % SHARDS
