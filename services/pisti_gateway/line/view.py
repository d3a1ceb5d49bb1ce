"""What a view is. views.py lists them."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pisti_gateway.http.routing import Call
    from pisti_gateway.line.watches import Watch


@dataclass(frozen=True, eq=False, slots=True)
class View:
    """The answer of a GET route, kept fresh. The functions below are given what `read` gave."""

    name: str
    answer: type
    read: Callable[["Call"], Awaitable[Any]]
    # The name of the path's parameter that the view's id stands for.
    id_name: str | None = None
    is_always_sent: bool = False
    # A player may be waiting for it, so it is read ahead of the others.
    is_urgent: bool = False
    # Its service answers a crowd in batches, so many are read at once.
    is_batched: bool = False
    # The part that is sent, if `read` gives more.
    shown: Callable[[Any], object] | None = None
    # What counts as a difference, if some of the answer changes all the time.
    compared: Callable[[Any], object] | None = None
    # When it will change with no event.
    expires_at_ms: Callable[[Any], int | None] | None = None
    # Other people's things that it shows. `Followers` finds it by these.
    follows: Callable[[Any], Iterable[str]] | None = None
    # Whether the player is waiting for it to change, so that a lost event would strand them.
    is_awaited: Callable[[Any], object] | None = None
    before_sending: Callable[["Watch", Any], Awaitable[None]] | None = None
    # For a view that is not read for each line.
    kind_of_watch: type["Watch"] | None = None
