"""One view on one line."""

from typing import TYPE_CHECKING, Any, Final

import orjson

from pisti_gateway.http import answers
from pisti_gateway.http.problems import problem
from pisti_gateway.http.routing import Call
from pisti_gateway.line.reads import Priority
from pisti_gateway.line.view import View
from pisti_platform.refusals import Refusal, Unavailable

if TYPE_CHECKING:
    from pisti_gateway.line.line import Line

# A service whose clock is behind ours is asked again, until the moment is this long past.
_CLOCKS_DIFFER_MS: Final = 10_000


class Watch:
    __slots__ = (
        "_ask",
        "_must_send",
        "_sent",
        "expires_at_ms",
        "id",
        "is_admitted",
        "is_ended",
        "is_kept",
        "line",
        "view",
    )

    def __init__(self, line: "Line", view: View, view_id: str | None) -> None:
        self.line = line
        self.view = view
        self.id = view_id
        # Otherwise it is sent once, unasked, and a refusal is not sent at all.
        self.is_kept = False
        self.is_ended = False
        # The route gave a value when it last answered.
        self.is_admitted = False
        self.expires_at_ms: int | None = None
        self._ask = 0
        self._must_send = True
        # A hash of what was last sent.
        self._sent: int | None = None

    def refresh(self, priority: Priority = Priority.PROMPT) -> None:
        """Reads it and sends it."""
        self._must_send = True
        self.check(priority)

    def check(self, priority: Priority = Priority.ROUTINE) -> None:
        """Reads it, and sends it if it differs."""
        self.line.lines.reads.ask(self, priority)

    def follow_change(self) -> None:
        """Something of somebody else's that it shows has changed."""
        self.refresh()

    def end(self) -> None:
        self.is_ended = True
        self.line.lines.reads.forget(self)

    async def read(self) -> None:
        line, view = self.line, self.view
        self._ask = line.ask
        if self._must_send:
            self._must_send, self._sent = False, None
        path = {view.id_name: self.id} if view.id_name and self.id else {}
        found = await view.read(Call.unasked(line.backend, line.identity, path))
        if view.before_sending and not self.is_ended:
            await view.before_sending(self, found)
        if self.is_ended:
            return
        self.is_admitted = True
        self._note(found)
        value = answers.encode(view.shown(found) if view.shown else found)
        if self._differs(answers.encode(view.compared(found)) if view.compared else value):
            self._send(value)

    def show(self, found: bytes | Unavailable) -> None:
        """Sends what was read for many lines at once, if it differs."""
        if isinstance(found, Unavailable):
            self.refuse(found)
        elif self._differs(found):
            self._send(found)

    def refuse(self, refusal: Refusal) -> None:
        if not isinstance(refusal, Unavailable):
            self.is_admitted = False
            self.line.lines.awaited.pop(self, None)
        if self.is_kept and self._differs(refusal.code):
            self.line.send(refusal_frame(refusal, self.view.name, self.id, self._ask))

    def rest(self) -> None:
        if not self.is_kept:
            self.line.drop(self)

    def _send(self, value: bytes) -> None:
        frame = {"type": self.view.name, "id": self.id, "ask": self._ask}
        self.line.send(orjson.dumps(frame | {"value": orjson.Fragment(value)}))

    def _differs(self, sending: bytes | str) -> bool:
        sent, self._sent = self._sent, hash(sending)
        return sent != self._sent

    def _note(self, found: Any) -> None:
        """What else, besides an event of the player's own, must lead to the next read."""
        line, view = self.line, self.view
        if view.expires_at_ms:
            at_ms = view.expires_at_ms(found)
            is_ahead = at_ms and at_ms > line.backend.clock.now_ms() - _CLOCKS_DIFFER_MS
            self.expires_at_ms = at_ms if is_ahead else None
            line.due_ms = min(line.due_ms, self.expires_at_ms or line.due_ms)
        if view.follows:
            line.lines.followers(view).note(self, view.follows(found))
        if view.is_awaited and view.is_awaited(found):
            line.lines.awaited[self] = None
        else:
            line.lines.awaited.pop(self, None)


def refusal_frame(refusal: Refusal, view: str | None, view_id: str | None, ask: int) -> bytes:
    answered = {"type": "refusal", "view": view, "id": view_id, "ask": ask}
    return orjson.dumps(problem(refusal) | answered)
