"""Keeps what the provider publishes, so that a sign-in seldom waits for it."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable
from typing import Final

from pisti_accounts.provider.discovery import Published
from pisti_accounts.provider.transport import ProviderFault
from pisti_platform.calendar import DAY_MS
from pisti_platform.clock import Clock

# A key that the provider has withdrawn is believed for no longer than this.
FRESH_MS: Final = 5 * 60_000
# While the provider is down, the last keys are used for so long.
KEPT_MS: Final = DAY_MS
RETRY_MS: Final = 1000
RETRY_WITH_KEYS_MS: Final = 30_000
# Anybody can send a token with a made-up key, so those cause only so many fetches in a window.
EARLY_FETCHES: Final = 3
WINDOW_MS: Final = 10_000


class KeyCache:
    def __init__(self, fetch: Callable[[], Awaitable[Published]], clock: Clock) -> None:
        self._fetch = fetch
        self._clock = clock
        self._published: Published | None = None
        self._fetched_ms = 0
        # Why the last fetch failed, if it did.
        self._fault: str | None = None
        self._tried_ms = 0
        self._tries = 0
        self._one_at_a_time = asyncio.Lock()
        self._early_ms = defaultdict[str, deque[int]](lambda: deque(maxlen=EARLY_FETCHES))

    async def current(self) -> Published:
        if published := self._younger_than(FRESH_MS):
            return published
        if not self._failed_within(RETRY_WITH_KEYS_MS if self._younger_than(KEPT_MS) else RETRY_MS):
            await self._refresh()
        if published := self._younger_than(KEPT_MS):
            return published
        raise ProviderFault(self._fault)

    async def newest(self, reason: str) -> Published:
        """For a token that the kept keys do not verify. Each reason has fetches of its own."""
        earlier, now_ms = self._early_ms[reason], self._clock.steady_ms()
        if self._one_at_a_time.locked():
            await self._refresh()
        elif not self._failed_within(RETRY_MS) and (
            len(earlier) < EARLY_FETCHES or now_ms - earlier[0] >= WINDOW_MS
        ):
            earlier.append(now_ms)
            await self._refresh()
        if self._fault or not self._published:
            raise ProviderFault(self._fault)
        return self._published

    def _younger_than(self, age_ms: int) -> Published | None:
        return self._published if self._clock.steady_ms() - self._fetched_ms < age_ms else None

    def _failed_within(self, span_ms: int) -> bool:
        return bool(self._fault) and self._clock.steady_ms() - self._tried_ms < span_ms

    async def _refresh(self) -> None:
        """Those who come during a fetch share its outcome."""
        tries = self._tries
        async with self._one_at_a_time:
            if self._tries != tries:
                return
            try:
                self._published = await self._fetch()
                self._fetched_ms, self._fault = self._clock.steady_ms(), None
            except ProviderFault as fault:
                self._fault = str(fault)
            self._tries, self._tried_ms = tries + 1, self._clock.steady_ms()
