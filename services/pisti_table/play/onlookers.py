"""The onlookers' watches of one table. They hold no seat, and keep no table in memory."""

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts import table_link_pb2 as link
from pisti_matchlog.state import Phase, Step, Table
from pisti_rules.hand import Seat
from pisti_table.views.onlooker_frames import onlooker_frame
from pisti_table.views.onlooker_state import onlooker_seq
from pisti_table_link.interface import Watcher, cannot_watch


def require_watchable(table: Table, account_id: str) -> None:
    """A player who left hears nothing of a match that goes on, not even as an onlooker."""
    seat = table.seat_of(account_id)
    is_shut_out = seat is not None and table.seats[seat].left and table.phase is not Phase.OVER
    if is_shut_out or not table.spec.watchable:
        raise cannot_watch()


class Onlookers:
    __slots__ = ("_watches",)

    def __init__(self) -> None:
        # With the onlooker's own seat, if they have one at this table.
        self._watches: dict[Watcher, Seat | None] = {}

    def add(self, watcher: Watcher, seat: Seat | None) -> None:
        self._watches[watcher] = seat

    def remove(self, watcher: Watcher) -> None:
        self._watches.pop(watcher, None)

    def push(self, step: Step) -> None:
        if self._watches and (frame := onlooker_frame(step)):
            seq = onlooker_seq(step.after)
            for watcher in list(self._watches):
                watcher.push(frame, seq)
        if isinstance(step.event, ev.Ended):
            self.end(link.WATCH_END_OVER)
        elif isinstance(step.event, ev.SeatLeft) and step.after.match:
            self.end(link.WATCH_END_LEFT, step.event.seat)

    def end(self, reason: link.WatchEnd.ValueType, only: int | None = None) -> None:
        for watcher, seat in list(self._watches.items()):
            if only is None or only == seat:
                del self._watches[watcher]
                watcher.end(reason)
