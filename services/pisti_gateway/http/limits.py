"""Limits of rate and size. docs/api.md states them."""

import math
from collections import OrderedDict
from typing import Final

from pisti_gateway.settings import GatewaySettings
from pisti_platform.clock import Clock
from pisti_platform.open_files import files_for_players
from pisti_platform.refusals import Limited

MAX_BODY_BYTES: Final = 16 * 1024
MAX_FRAME_BYTES: Final = 4 * 1024
# Of the sockets that a gateway or an address may have. The rest is kept for those at tables.
LINES_SHARE: Final = 3 / 4

# However many files there are, as each connection also takes memory.
_MOST_CONNECTIONS: Final = 20_000
_BURST_SECONDS: Final = 4
_FLOOD_TIMES: Final = 3
_GUESSES: Final = 10
_GUESSES_PER_SECOND: Final = 1 / 30
_TABLES: Final = 20
_TABLES_PER_SECOND: Final = 1 / 30
_ROOM_PREVIEWS: Final = 30
_ROOM_PREVIEWS_PER_SECOND: Final = 1 / 5
_DRAWINGS: Final = 20
_DRAWINGS_PER_SECOND: Final = 1 / 5
_VISITORS_PER_ADDRESS: Final = 100
_REMEMBERED: Final = 200_000


class Buckets:
    """A token bucket for each key."""

    def __init__(self, clock: Clock, per_second: float, burst: float, *, enabled: bool) -> None:
        self._clock = clock
        self._cost_ms = 1000 / per_second
        self._burst_ms = max(1, burst) * self._cost_ms
        self._enabled = enabled
        self._full_at_ms: OrderedDict[str, float] = OrderedDict()

    def take(self, key: str) -> None:
        if not self._enabled:
            return
        now_ms = self._clock.steady_ms()
        full_at_ms = max(now_ms, self._full_at_ms.get(key, 0)) + self._cost_ms
        if (over_ms := full_at_ms - now_ms - self._burst_ms) > 0:
            seconds = math.ceil(over_ms / 1000)
            detail = f"Too many requests. Try again in {seconds} s."
            raise Limited("rate_limited", detail, retry_after_seconds=seconds)
        self._full_at_ms[key] = full_at_ms
        self._full_at_ms.move_to_end(key)
        if len(self._full_at_ms) > _REMEMBERED:
            self._full_at_ms.popitem(last=False)

    def give_back(self, key: str) -> None:
        """Undoes one `take`."""
        if key in self._full_at_ms:
            self._full_at_ms[key] -= self._cost_ms

    def refill(self, key: str) -> None:
        self._full_at_ms.pop(key, None)


class Limits:
    def __init__(self, settings: GatewaySettings, clock: Clock) -> None:
        on, rate, entries = (
            settings.rate_limits,
            settings.requests_per_second,
            settings.entries_per_minute,
        )
        # By account or, without a good token, by address.
        self.requests = Buckets(clock, rate, rate * _BURST_SECONDS, enabled=on)
        # Sign-ups, guests and sign-ins, by address.
        self.entries = Buckets(clock, entries / 60, entries, enabled=on)
        # Wrong passwords, by address and username: by username alone, anybody could lock one out.
        self.guesses = Buckets(clock, _GUESSES_PER_SECOND, _GUESSES, enabled=on)
        # Practice and rooms started, by account: bots play each out, and it is kept for good.
        self.tables = Buckets(clock, _TABLES_PER_SECOND, _TABLES, enabled=on)
        # Looks at a room with no account, by address, since each may be a guess at a code.
        self.room_previews = Buckets(clock, _ROOM_PREVIEWS_PER_SECOND, _ROOM_PREVIEWS, enabled=on)
        # Pictures of shared matches that have to be drawn anew, by address.
        self.drawings = Buckets(clock, _DRAWINGS_PER_SECOND, _DRAWINGS, enabled=on)
        self._are_on = on
        self.sockets_per_account = settings.sockets_per_account if on else math.inf
        self.visitors_per_address = _VISITORS_PER_ADDRESS if on else math.inf
        # Refusing a frame also takes time, so a socket that goes far beyond its rate is cut.
        self.frames_per_second = _FLOOD_TIMES * rate * _BURST_SECONDS if on else math.inf

    @property
    def sockets_in_all(self) -> int:
        """An eighth of the files stays free for requests."""
        return files_for_players() * 7 // 8

    @property
    def sockets_per_address(self) -> float:
        return self.sockets_in_all // 2 if self._are_on else math.inf

    @property
    def visitors_in_all(self) -> int:
        """Those who have no account must not crowd out players' lines."""
        return self.sockets_in_all // 8

    @property
    def onlookers_in_all(self) -> int:
        """Onlookers count as lines, and must not crowd out all the real ones."""
        return self.sockets_in_all // 2

    def connections(self, open_sockets: int) -> int:
        return min(files_for_players() - open_sockets, _MOST_CONNECTIONS)
