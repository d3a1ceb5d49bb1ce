"""Passwords, hashed with Argon2id away from the event loop."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Final, TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from pisti_platform import deadlines
from pisti_platform.password_rules import normalised
from pisti_platform.refusals import Forbidden, Limited

T = TypeVar("T")

_THREADS: Final = 2
_MAX_WAITING: Final = 250
# For a hash and the write after it. With less time left, the hash would be made in vain.
_HASH_SECONDS: Final = 1


def wrong_password(**facts: object) -> Forbidden:
    """Not `Unauthenticated`: the caller's session is still good."""
    return Forbidden("wrong_password", "The password is wrong.", **facts)


class Passwords:
    def __init__(self) -> None:
        # OWASP's smallest setting. The library's default needs 64 MiB for each sign-in.
        self._hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
        self._threads = ThreadPoolExecutor(_THREADS, "argon2")
        self._waiting = 0

    async def hash(self, password: str) -> str:
        return await self._off_loop(lambda: self._hasher.hash(normalised(password)))

    async def verify(self, password: str, password_hash: str | None) -> bool:
        """Takes as long without a hash, so that the time does not tell whether a name exists."""

        def verify() -> bool:
            try:
                return self._hasher.verify(password_hash or self._decoy, normalised(password))
            except VerificationError:
                return False

        return await self._off_loop(verify)

    async def confirm(self, password: str, password_hash: str | None, field: str) -> None:
        if not await self.verify(password, password_hash):
            raise wrong_password(field=field)

    async def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    @cached_property
    def _decoy(self) -> str:
        return self._hasher.hash(secrets.token_hex())

    async def _off_loop(self, work: Callable[[], T]) -> T:
        if self._waiting >= _MAX_WAITING:
            raise Limited(
                "rate_limited", "Too many are signing in just now.", retry_after_seconds=5
            )
        deadline = deadlines.current()

        def unless_late() -> T:
            deadlines.check(deadline - _HASH_SECONDS)
            return work()

        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, unless_late)
        finally:
            self._waiting -= 1
