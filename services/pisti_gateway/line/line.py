"""One open line, with the views that it carries."""

from typing import TYPE_CHECKING, Final

import orjson

from pisti_gateway.auth.sessions import Identity
from pisti_gateway.line.reads import Priority
from pisti_gateway.line.view import View
from pisti_gateway.line.watches import Watch
from pisti_gateway.websocket.sockets import Closing, Socket
from pisti_platform.refusals import Conflict

if TYPE_CHECKING:
    from pisti_gateway.backend import Backend
    from pisti_gateway.line.lines import Lines

# Besides the views that are always sent.
MAX_WATCHES: Final = 32


class LineSocket(Socket):
    """What a player's line shares with a visitor's socket."""

    __slots__ = ()

    heartbeat_ms = 25_000
    is_line = True

    def heartbeat(self, now_ms: int) -> bytes:
        return orjson.dumps({"type": "heartbeat", "now_ms": now_ms})


class Line(LineSocket):
    __slots__ = ("ask", "backend", "due_ms", "notice_seq", "opened_at_ms", "watches")

    def __init__(self, backend: "Backend", identity: Identity, notice_seq: int | None) -> None:
        super().__init__(identity, "", backend.clock.steady_ms())
        self.backend = backend
        self.opened_at_ms = backend.clock.now_ms()
        # The highest that the client has sent.
        self.ask = 0
        # Of the last notice that the client has, once that is known.
        self.notice_seq = notice_seq
        # When the token runs out, or a view does.
        self.due_ms = identity.expires_at_ms
        self.watches: list[Watch] = []

    @property
    def lines(self) -> "Lines":
        return self.backend.lines

    def find(self, view: View, view_id: str | None) -> Watch | None:
        return next((one for one in self.watches if one.view is view and one.id == view_id), None)

    def watch(self, view: View, view_id: str | None) -> Watch:
        """Keeps the view until it is dropped. Nothing is read yet."""
        watch = self.find(view, view_id)
        if watch and watch.is_kept:
            return watch
        if sum(one.is_kept and not one.view.is_always_sent for one in self.watches) >= MAX_WATCHES:
            detail = f"A line may watch {MAX_WATCHES} views at once."
            raise Conflict("too_many_watches", detail, limit=MAX_WATCHES)
        watch = watch or self._add(view, view_id)
        watch.is_kept = True
        return watch

    def send_unasked(self, view: View, view_id: str) -> None:
        (self.find(view, view_id) or self._add(view, view_id)).check(Priority.PROMPT)

    def drop(self, watch: Watch) -> None:
        self.watches.remove(watch)
        self.lines.unlist(watch)
        watch.end()

    def pass_second(self, now: float, now_ms: int) -> None:
        super().pass_second(now, now_ms)
        if self.due_ms <= now_ms:
            self._pass_due_time(now_ms)

    def _pass_due_time(self, now_ms: int) -> None:
        self.due_ms = self.identity.expires_at_ms
        if self.due_ms <= now_ms:
            self.close(Closing.SESSION_ENDED)
            return
        for watch in self.watches:
            if watch.expires_at_ms and watch.expires_at_ms <= now_ms:
                watch.expires_at_ms = None
                watch.check()
            self.due_ms = min(self.due_ms, watch.expires_at_ms or self.due_ms)

    def _add(self, view: View, view_id: str | None) -> Watch:
        self.watches.append(watch := (view.kind_of_watch or Watch)(self, view, view_id))
        self.lines.enlist(watch)
        return watch
