"""Players' names. Other services hold only ids, so names are added here, on the way out."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from cachetools import LRUCache

from pisti_contracts.accounts_pb2 import ListProfilesRequest, Profile
from pisti_contracts.interfaces import AccountsService
from pisti_gateway.auth.sessions import ACCOUNTS_WAIT_SECONDS
from pisti_platform import deadlines
from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable

_FRESH_MS: Final = 600_000
_REMEMBERED: Final = 100_000


class _Entry(NamedTuple):
    profile: Profile | None = None
    ask_again_ms: int = 0
    is_answered: bool = True
    # Of a profile that was forgotten. Some screens may still show it.
    last_name: str | None = None


class Names:
    def __init__(self, accounts: AccountsService, clock: Clock) -> None:
        self._accounts = accounts
        self._clock = clock
        self._known: LRUCache[str, _Entry] = LRUCache(_REMEMBERED)

    async def of(self, account_ids: Sequence[str]) -> list[str | None]:
        """None for an empty id, and for a name that cannot be had: a match goes on without."""
        return [one.username if one else None for one in await self.profiles(account_ids)]

    async def profiles(self, account_ids: Sequence[str]) -> list[Profile | None]:
        now_ms = self._clock.steady_ms()
        if stale := [one for one in account_ids if one and self._entry(one).ask_again_ms <= now_ms]:
            request = ListProfilesRequest(account_ids=stale)
            before = {one: self._known.get(one) for one in stale}
            try:
                with deadlines.at_most(ACCOUNTS_WAIT_SECONDS):
                    found = await self._accounts.list_profiles(request)
                by_id = {profile.account_id: profile for profile in found.profiles}
                for one, earlier in before.items():
                    if self._known.get(one) is earlier:
                        self._known[one] = _Entry(by_id.get(one), now_ms + _FRESH_MS)
                    elif not self._entry(one).ask_again_ms:
                        # It was forgotten meanwhile, so this answer may be the old one.
                        self._known[one] = _Entry(by_id.get(one))
            except Unavailable:
                retry_ms = self._clock.steady_ms() + _FRESH_MS // 10
                for one in stale:
                    self._known[one] = _Entry(self._entry(one).profile, retry_ms, is_answered=False)
        return [self._entry(one).profile for one in account_ids]

    def is_unavailable(self, account_id: str) -> bool:
        """Whether the name was missing because of an outage, as against a deleted account."""
        entry = self._entry(account_id)
        return entry.profile is None and not entry.is_answered

    def forget(self, account_id: str) -> str | None:
        """Gives the name that was last known."""
        known = self._entry(account_id)
        name = known.profile.username if known.profile else known.last_name
        self._known[account_id] = _Entry(last_name=name)
        return name

    def _entry(self, account_id: str) -> _Entry:
        return self._known.get(account_id) or _Entry()
