"""Staff passwords, hashed with Argon2id away from the event loop."""

import asyncio
from typing import Final
from unicodedata import normalize

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from pisti_platform.refusals import Invalid

MIN_LENGTH: Final = 12
MAX_LENGTH: Final = 1024

_HASHER: Final = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


async def hashed(password: str, field: str = "password") -> str:
    if not MIN_LENGTH <= len(password := normalize("NFC", password)) <= MAX_LENGTH:
        detail = f"A staff password has {MIN_LENGTH} to {MAX_LENGTH} characters."
        raise Invalid("weak_password", detail, field=field)
    return await asyncio.to_thread(_HASHER.hash, password)


async def is_right(password: str, password_hash: str | None) -> bool:
    """Takes as long without a hash, so that the time does not tell who is on the staff."""
    if password_hash is None:
        await asyncio.to_thread(_HASHER.hash, password)
        return False
    try:
        return await asyncio.to_thread(_HASHER.verify, password_hash, normalize("NFC", password))
    except VerificationError:
        return False
