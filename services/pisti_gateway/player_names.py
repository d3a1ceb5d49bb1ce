"""Players' names. Other services hold only ids, so names are added here, on the way out."""

from collections.abc import Sequence
from typing import Final

from cachetools import LRUCache

from pisti_contracts.accounts_pb2 import ListProfilesRequest, Profile
from pisti_contracts.interfaces import AccountsService
from pisti_gateway.auth.sessions import ACCOUNTS_WAIT_SECONDS
from pisti_platform import deadlines
from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable

_FRESH_MS: Final = 600_000
_REMEMBERED: Final = 100_000


class Names:
    def __init__(self, accounts: AccountsService, clock: Clock) -> None:
        self._accounts = accounts
        self._clock = clock
        # A profile, and when to ask again.
        self._known: LRUCache[str, tuple[Profile | None, int]] = LRUCache(_REMEMBERED)

    async def of(self, account_ids: Sequence[str]) -> list[str | None]:
        """None for an empty id, and for a name that cannot be had: a match goes on without."""
        return [one.username if one else None for one in await self.profiles(account_ids)]

    async def profiles(self, account_ids: Sequence[str]) -> list[Profile | None]:
        now_ms = self._clock.steady_ms()
        if stale := [one for one in account_ids if one and self._entry(one)[1] <= now_ms]:
            request = ListProfilesRequest(account_ids=stale)
            try:
                with deadlines.at_most(ACCOUNTS_WAIT_SECONDS):
                    found = await self._accounts.list_profiles(request)
                by_id = {profile.account_id: profile for profile in found.profiles}
                self._known.update({one: (by_id.get(one), now_ms + _FRESH_MS) for one in stale})
            except Unavailable:
                retry_ms = self._clock.steady_ms() + _FRESH_MS // 10
                self._known.update({one: (self._entry(one)[0], retry_ms) for one in stale})
        return [self._entry(one)[0] for one in account_ids]

    def forget(self, account_id: str) -> None:
        self._known.pop(account_id, None)

    def _entry(self, account_id: str) -> tuple[Profile | None, int]:
        return self._known.get(account_id, (None, 0))
