"""The lines that are open on this gateway, and the ways to find those that a change concerns."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain

from prometheus_client import Gauge

from pisti_gateway.line.brackets import Bracket
from pisti_gateway.line.followers import Followers
from pisti_gateway.line.line import Line
from pisti_gateway.line.presence import Presence
from pisti_gateway.line.reads import Priority, Reads
from pisti_gateway.line.view import View
from pisti_gateway.line.watches import Watch
from pisti_platform.clock import Clock

OPEN = Gauge("pisti_lines_open", "Players' open lines")


class Lines:
    def __init__(self, reads: Reads, presence: Presence, clock: Clock) -> None:
        self.reads = reads
        self.presence = presence
        # Watches whose players are waiting for a change.
        self.awaited: dict[Watch, None] = {}
        # By tournament, while somebody watches.
        self.brackets: dict[str, Bracket] = {}
        self._clock = clock
        self._by_account: dict[str, list[Line]] = {}
        self._watchers: dict[tuple[View, str], dict[Watch, None]] = {}
        self._followers: dict[View, Followers] = {}

    def __iter__(self) -> Iterator[Line]:
        return chain.from_iterable(self._by_account.values())

    def add(self, line: Line, views: Iterable[View]) -> None:
        self._by_account.setdefault(line.identity.account_id, []).append(line)
        OPEN.inc()
        self.presence.line_opened(line.identity)
        for view in views:
            line.watch(view, None).refresh(Priority.ROUTINE)

    def remove(self, line: Line) -> None:
        account_id = line.identity.account_id
        self._by_account[account_id].remove(line)
        if not self._by_account[account_id]:
            del self._by_account[account_id]
        OPEN.dec()
        self.presence.line_closed(line.identity)
        for watch in line.watches[:]:
            line.drop(watch)

    def of(self, account_id: str) -> Sequence[Line]:
        return self._by_account.get(account_id, ())

    def refresh(self, account_id: str, *views: View, view_id: str | None = None) -> None:
        """Sends these views again on the account's lines that carry them.

        A `view_id` picks among those of the views that have ids.
        """
        for line in self.of(account_id):
            for watch in line.watches:
                if watch.view in views and (view_id is None or watch.id in (None, view_id)):
                    watch.refresh()

    def watchers(self, view: View, view_id: str | None = None) -> Collection[Watch]:
        """Of a view that is sent only while it is watched."""
        return self._watchers.get(_key(view, view_id), ())

    def followers(self, view: View) -> Followers:
        if view not in self._followers:
            self._followers[view] = Followers(view, self.reads, self._clock)
        return self._followers[view]

    def enlist(self, watch: Watch) -> None:
        if not watch.view.is_always_sent:
            self._watchers.setdefault(_key(watch.view, watch.id), {})[watch] = None

    def unlist(self, watch: Watch) -> None:
        self.awaited.pop(watch, None)
        if watch.view.follows:
            self.followers(watch.view).forget(watch)
        if not watch.view.is_always_sent:
            key = _key(watch.view, watch.id)
            del self._watchers[key][watch]
            if not self._watchers[key]:
                del self._watchers[key]


def _key(view: View, view_id: str | None) -> tuple[View, str]:
    """A room's code may be typed in any case, and with dashes."""
    return view, re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", view_id or "")).upper()
