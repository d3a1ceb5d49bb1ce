"""The table service as its callers see it: its calls, and a seat's live frames."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Protocol

from pisti_contracts.interfaces import TableLinkService, TableService
from pisti_contracts.table_link_pb2 import WatchEnd, WatchRequest, WatchResponse
from pisti_contracts.table_pb2 import PlayRequest
from pisti_platform.bus.mailboxes import EVERYONE
from pisti_platform.refusals import NotFound, Refusal

Unwatch = Callable[[], None]
# Is given the play's `seq` once it is on disk, or the refusal. It may not block.
PlayAnswer = Callable[[int | Refusal], None]


@dataclass(eq=False)
class GatewayLink:
    # Where that gateway listens for signals.
    mailbox: int = EVERYONE


# None for a call that came by no gateway's link.
Gateway = GatewayLink | None

calling_gateway: ContextVar[Gateway] = ContextVar("calling_gateway", default=None)


def table_not_found() -> NotFound:
    """The same for a table that does not exist and for one where the caller has no seat."""
    return NotFound("table_not_found", "You have no seat at such a table.")


def cannot_watch() -> NotFound:
    """The same for every cause, or it would give away a block or a player's refusal."""
    return NotFound("cannot_watch", "There is no such table that you can watch.")


class Watcher(Protocol):
    """Neither method may block. Both can be called before `watch` has returned."""

    def push(self, frame: bytes, seq: int) -> None: ...

    def end(self, reason: WatchEnd.ValueType) -> None: ...


class Tables(TableService, Protocol):
    async def watch(self, request: WatchRequest, watcher: Watcher) -> tuple[WatchResponse, Unwatch]:
        """Gives the state now, and pushes every frame after it. A seat's watch is its presence."""

    def offer_play(self, request: PlayRequest, deadline: float, answer: PlayAnswer) -> bool:
        """Like `play`, with no task to wait for it. The answer comes after its frames.

        False if the table is not at hand, so that `play` must be called. A malformed play is
        refused at once. `deadline` is on the monotonic clock.
        """


class TableReplica(Tables, TableLinkService, Protocol):
    def gateway_linked(self) -> None: ...

    def gateway_lost(self, gateway: Gateway = None) -> None:
        """Comes before that gateway's watches are given up."""
