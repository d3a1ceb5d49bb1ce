"""This gateway's copy of players' blocks and refusals, so that a crowd costs one read.

An event makes a copy stale at once. Its age does too, in case that event is lost.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import Final, NamedTuple

from cachetools import LRUCache

from pisti_contracts.chat_pb2 import ListBlocksAroundRequest
from pisti_contracts.interfaces import ChatService, ProfileService, ProtectionService
from pisti_contracts.profiles_pb2 import ListVisibilitiesRequest
from pisti_contracts.protection_pb2 import GetProtectionRequest
from pisti_gateway.http.one_at_a_time import Turns
from pisti_gateway.watching.rules import Wishes
from pisti_platform import deadlines
from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable, unavailable

FRESH_MS: Final = 5000

_WAIT_SECONDS: Final = 2
# After a failure, so that each friends list does not wait in turn for a service that is down.
_REST_MS: Final = 1000
_ADMITTED_MS: Final = 600_000
_AT_ONCE: Final = 1000
_REMEMBERED: Final = 100_000


class _Copy(NamedTuple):
    # None once an event has said that they changed.
    wishes: Wishes | None = None
    until_ms: int = 0


class Permissions:
    def __init__(
        self,
        profiles: ProfileService,
        protection: ProtectionService,
        chat: ChatService,
        clock: Clock,
    ) -> None:
        self._profiles = profiles
        self._protection = protection
        self._chat = chat
        self._clock = clock
        self._copies: LRUCache[str, _Copy] = LRUCache(_REMEMBERED)
        self._admitted_until_ms: LRUCache[str, int] = LRUCache(_REMEMBERED)
        self._turns = Turns()
        self._rests_until_ms = clock.steady_ms()

    async def admits(self, onlooker_id: str) -> bool:
        """False for a guest on a site that keeps guests from other people."""
        now_ms = self._clock.steady_ms()
        if self._admitted_until_ms.get(onlooker_id, now_ms) <= now_ms:
            request = GetProtectionRequest(account_id=onlooker_id)
            if (await self._protection.get_protection(request)).full_account_needed:
                return False
            self._admitted_until_ms[onlooker_id] = now_ms + _ADMITTED_MS
        return True

    async def wishes_of(self, account_ids: Iterable[str]) -> dict[str, Wishes]:
        """Empty ids are passed over. It refuses rather than guess, while a service is down."""
        people = tuple(dict.fromkeys(filter(None, account_ids)))
        asked_ms = self._clock.steady_ms()
        while len(known := self._known(people, asked_ms)) < len(people):
            await self._turns.take(people, partial(self._read_missing, people, asked_ms))
        return known

    def forget(self, account_id: str) -> bool:
        """Gives whether anybody here has asked about this player."""
        if is_known := account_id in self._copies:
            self._copies[account_id] = _Copy()
        return is_known

    def _known(self, people: Iterable[str], at_ms: int) -> dict[str, Wishes]:
        copies = ((one, self._copies.get(one)) for one in people)
        return {
            one: copy.wishes
            for one, copy in copies
            if copy and copy.wishes and copy.until_ms > at_ms
        }

    async def _read_missing(self, people: tuple[str, ...], asked_ms: int) -> None:
        known = self._known(people, asked_ms)
        if not (missing := [one for one in people if one not in known][:_AT_ONCE]):
            return
        now_ms = self._clock.steady_ms()
        if now_ms < self._rests_until_ms:
            raise unavailable("Watching")
        before = {one: self._copies.setdefault(one, _Copy()) for one in missing}
        try:
            with deadlines.at_most(_WAIT_SECONDS):
                found = await self._read(missing)
        except Unavailable:
            self._rests_until_ms = self._clock.steady_ms() + _REST_MS
            raise
        for one, earlier in before.items():
            # Otherwise it changed meanwhile, and this answer may be the old one.
            if self._copies.get(one) is earlier:
                self._copies[one] = _Copy(found[one], now_ms + FRESH_MS)

    async def _read(self, people: list[str]) -> dict[str, Wishes]:
        shown = await self._profiles.list_visibilities(ListVisibilitiesRequest(account_ids=people))
        around = await self._chat.list_blocks_around(ListBlocksAroundRequest(account_ids=people))
        refusing = {one.profile.account_id for one in shown.visibilities if one.refuses_onlookers}
        apart: defaultdict[str, set[str]] = defaultdict(set)
        for block in around.blocks:
            apart[block.account_id].add(block.blocked_account_id)
            apart[block.blocked_account_id].add(block.account_id)
        return {one: Wishes(one in refusing, frozenset(apart[one])) for one in people}
