"""An onlooker's WebSocket."""

from collections.abc import Sequence
from typing import NamedTuple

from pisti_gateway.auth.sessions import Identity
from pisti_gateway.websocket.connection import Connection, text_frame
from pisti_gateway.websocket.sockets import Closing, Socket


class Pushed(NamedTuple):
    frame: bytes
    # The table's `seq` before this frame. A frame that has no number leaves it as it is.
    after_seq: int
    seq: int


class Batch:
    """The frames that a table has pushed since the last round, encoded once for everybody."""

    __slots__ = ("closing", "encoded", "frames")

    def __init__(self, frames: Sequence[Pushed], closing: Closing | None) -> None:
        self.frames = frames
        self.encoded = b"".join(text_frame(one.frame) for one in frames)
        self.closing = closing


class Onlooker(Socket):
    """It is at no table, so no chat or voice can reach it, and it keeps nobody's seat.

    It counts as a line, which leaves players the room that is kept for their tables' sockets.
    """

    __slots__ = ("_held",)

    is_line = True

    def __init__(self, identity: Identity, steady_ms: int) -> None:
        super().__init__(identity, "", steady_ms)
        # What came before its first state was sent. None from then on.
        self._held: list[Batch] | None = []

    def begin(self, connection: Connection, state: bytes, seq: int) -> None:
        held, self._held = self._held or [], None
        self.open(connection, [] if self._closing else [state], seq)
        for batch in held:
            self.deliver(batch)

    def deliver(self, batch: Batch) -> None:
        if self._held is not None:
            self._held.append(batch)
            return
        frames = batch.frames
        if self.connection and frames and frames[0].after_seq >= self.seq:
            self.seq, self.quiet_ms = frames[-1].seq, 0
            self.connection.send_encoded(batch.encoded)
        elif self.connection:  # Its first state holds some of these already.
            for one in frames:
                if one.after_seq >= self.seq:
                    self.push(one.frame, one.seq)
        if batch.closing:
            self.close(batch.closing)
