"""Who is at a table just now. It lives in memory: after a restart every seat is held afresh.

Times are on the steady clock.
"""

from typing import Final, NamedTuple

from pisti_platform.bus.mailboxes import EVERYONE
from pisti_rules.hand import Seat
from pisti_table_link.interface import Gateway, Watcher, calling_gateway

_HANDLING_COUNTS_MS: Final = 5000


class Watch(NamedTuple):
    seat: Seat
    gateway: Gateway


class Presence:
    __slots__ = ("_handled_at_ms", "_heard_through", "_held_from_ms", "watches")

    def __init__(self, players: int, now_ms: int) -> None:
        self.watches: dict[Watcher, Watch] = {}
        self._held_from_ms = [now_ms] * players
        self._heard_through: dict[Seat, Gateway] = {}
        self._handled_at_ms: dict[Seat, int] = {}

    def see(self, seat: Seat, now_ms: int) -> None:
        self._held_from_ms[seat] = now_ms
        self._heard_through[seat] = calling_gateway.get() or self._heard_through.get(seat)

    def hold_afresh(self, seat: Seat, now_ms: int) -> None:
        self._held_from_ms[seat] = now_ms

    def watch(self, watcher: Watcher, seat: Seat) -> None:
        self.watches[watcher] = Watch(seat, calling_gateway.get())

    def unwatch(self, watcher: Watcher, now_ms: int) -> Seat | None:
        """The seat, if that was its last watch."""
        watch = self.watches.pop(watcher, None)
        if watch is None or self.is_linked(watch.seat):
            return None
        self._held_from_ms[watch.seat] = now_ms
        self._heard_through[watch.seat] = watch.gateway
        return watch.seat

    def was_heard(self, seat: Seat) -> bool:
        return seat in self._heard_through

    def is_linked(self, seat: Seat) -> bool:
        return any(watch.seat == seat for watch in self.watches.values())

    def mailboxes(self) -> set[int]:
        """Of the gateways that have the players' sockets."""
        gateways = (watch.gateway for watch in self.watches.values())
        return {gateway.mailbox if gateway else EVERYONE for gateway in gateways}

    def behind(self, gateway: Gateway) -> set[Seat]:
        """Seats with a socket on that gateway, and those with none whose last request it passed."""
        return {watch.seat for watch in self.watches.values() if watch.gateway is gateway} | {
            seat
            for seat, last in self._heard_through.items()
            if last is gateway and not self.is_linked(seat)
        }

    def absent_since_ms(self, seat: Seat) -> int | None:
        return None if self.is_linked(seat) else self._held_from_ms[seat]

    def handle_cards(self, seat: Seat, now_ms: int) -> None:
        self._handled_at_ms[seat] = now_ms

    def is_handling_cards(self, seat: Seat, now_ms: int) -> bool:
        handled_at_ms = self._handled_at_ms.get(seat)
        return handled_at_ms is not None and now_ms - handled_at_ms <= _HANDLING_COUNTS_MS
