"""A WebSocket connection, taken over from aiohttp once the request is admitted.

aiohttp's own keeps the request, its handler and their buffers for as long as it is open, which is
most of what a table costs in memory. The protocol here is that of the `websockets` library,
but for short text frames, which carry every play and take it several times as long.
"""

import asyncio
import struct
import time
from collections.abc import Coroutine
from contextvars import Context
from typing import Any, Final, Protocol

import structlog
from aiohttp import web
from websockets import protocol
from websockets.frames import DATA_OPCODES, CloseCode, Frame
from websockets.speedups import apply_mask

from pisti_gateway.http.limits import MAX_FRAME_BYTES
from pisti_gateway.websocket import handshake
from pisti_platform.connections import UNREAD_SECONDS
from pisti_platform.tasks import Tasks

log = structlog.get_logger()

# Several whole matches, so only a client that has stopped reading gets there.
MAX_UNSENT_BYTES: Final = 512 * 1024
# A link that has gone silent, as a sleeping phone's does, is pinged and then cut.
PING_SECONDS: Final = 20
PONG_SECONDS: Final = 5
CLOSE_SECONDS: Final = 2

# A flood is read so much at a time, and other sockets get their turn in between.
_SLICE_BYTES: Final = 1024
_MAX_UNREAD_BYTES: Final = 16 * 1024
# Of a frame's first two bytes: a whole text message, and a client's mask.
_WHOLE_TEXT: Final = 0x81
_MASKED: Final = 0x80
_MOST_SHORT_BYTES: Final = 125


class Listener(Protocol):
    def receive(self, message: bytes) -> Coroutine[Any, Any, None] | None:
        """The next message waits for what it returns, and for `go_on` if it calls `wait`."""

    def lost(self) -> None: ...


class Connection(asyncio.Protocol):
    __slots__ = (
        "_fragments",
        "_frames_this_round",
        "_has_written",
        "_heard_at",
        "_held",
        "_is_dismissed",
        "_is_paused",
        "_is_waiting",
        "_listener",
        "_most_frames",
        "_pinged_at",
        "_protocol",
        "_stuck_rounds",
        "_tasks",
        "_transport",
        "_unread",
        "_unsent",
    )

    def __init__(
        self, transport: asyncio.Transport, listener: Listener, tasks: Tasks, most_frames: float
    ) -> None:
        """A client that sends more than `most_frames` in a second, of any kind, is cut off."""
        self._transport = transport
        self._listener = listener
        self._tasks = tasks
        self._protocol = protocol.Protocol(protocol.SERVER, max_size=MAX_FRAME_BYTES)
        self._unread = self._held = b""
        # Of a message that has begun.
        self._fragments: bytes | None = None
        self._most_frames = most_frames
        self._frames_this_round = self._stuck_rounds = self._unsent = 0
        self._is_waiting = self._is_paused = self._is_dismissed = self._has_written = False
        self._heard_at = self._pinged_at = time.monotonic()
        transport.set_protocol(self)

    def send(self, text: bytes) -> None:
        if self._protocol.state is protocol.OPEN:
            self._write(text_frame(text))

    def send_with_next(self, text: bytes) -> None:
        """It waits for whatever is sent next, which saves a write and a packet."""
        if self._protocol.state is protocol.OPEN:
            self._held += text_frame(text)

    def send_encoded(self, frames: bytes) -> None:
        """Frames from `text_frame`, which many connections can share."""
        if self._protocol.state is protocol.OPEN:
            self._write(frames)

    def close(self, code: int) -> None:
        """What was sent goes out first, and no more is taken in."""
        self._is_dismissed = True
        if self._protocol.state is protocol.OPEN:
            self._protocol.send_close(code)
            self._flush()
            asyncio.get_running_loop().call_later(CLOSE_SECONDS, self._transport.abort)

    def check_link(self, now: float) -> None:
        """Once a second."""
        self._frames_this_round = 0
        if self._has_written or self._unsent:
            unsent = self._transport.get_write_buffer_size()
            self._stuck_rounds = self._stuck_rounds + 1 if unsent >= self._unsent > 0 else 0
            self._unsent, self._has_written = unsent, False
        if self._stuck_rounds >= UNREAD_SECONDS:
            self._transport.abort()
        elif self._pinged_at > self._heard_at:
            # The answer may be waiting behind a message that we are still working on.
            if now - self._pinged_at > PONG_SECONDS and not self._is_waiting:
                self._transport.abort()
        elif now - self._heard_at > PING_SECONDS and self._protocol.state is protocol.OPEN:
            self._pinged_at = now
            self._protocol.send_ping(b"")
            self._flush()

    def wait(self) -> None:
        """No message is passed on until `go_on`."""
        self._is_waiting = True

    def go_on(self) -> None:
        if self._unread:
            asyncio.get_running_loop().call_soon(self._read, context=Context())
        else:
            self._is_waiting = False

    def data_received(self, data: bytes) -> None:
        self._unread += data
        if not self._is_waiting:
            self._read()
        if len(self._unread) > _MAX_UNREAD_BYTES and not self._is_paused:
            self._is_paused = True
            self._transport.pause_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        self._unread = b""
        self._protocol.receive_eof()
        self._listener.lost()

    def _read(self) -> None:
        self._is_waiting, left = False, _SLICE_BYTES
        while self._unread and not self._is_waiting and (size := _frame_size(self._unread)):
            if left <= 0:
                self.wait()
                self.go_on()
                break
            left -= size
            frame, self._unread = self._unread[:size], self._unread[size:]
            try:
                message = self._message_ending_in(frame)
                work = None if message is None else self._listener.receive(message)
            except Exception:
                log.exception("a frame could not be handled")
                self.close(CloseCode.INTERNAL_ERROR)
            else:
                if work is not None:
                    self.wait()
                    self._tasks.spawn(work).add_done_callback(self._worked)
        if self._is_paused and len(self._unread) <= _MAX_UNREAD_BYTES // 2:
            self._is_paused = False
            if not self._transport.is_closing():
                self._transport.resume_reading()

    def _worked(self, task: asyncio.Task[object]) -> None:
        if task.cancelled():
            return
        if task.exception():
            self.close(CloseCode.INTERNAL_ERROR)
        self.go_on()

    def _message_ending_in(self, frame: bytes) -> bytes | None:
        self._frames_this_round += 1
        if self._frames_this_round > self._most_frames:
            self._unread = b""
            self._transport.abort()
            return None
        if (
            frame[0] == _WHOLE_TEXT
            and _MASKED <= frame[1] <= _MASKED + _MOST_SHORT_BYTES
            and self._fragments is None
            and self._protocol.state is protocol.OPEN
        ):
            self._heard_at = time.monotonic()
            message: bytes | None = apply_mask(frame[6:], frame[2:6])
        else:
            message = self._parse(frame)
        return None if self._is_dismissed or self._transport.is_closing() else message

    def _parse(self, data: bytes) -> bytes | None:
        message = None
        self._protocol.receive_data(data)
        for frame in self._protocol.events_received():
            assert isinstance(frame, Frame)
            # Bytes that never make up a message do not keep a link open.
            if frame.fin:
                self._heard_at = time.monotonic()
            if frame.opcode in DATA_OPCODES:
                self._fragments = (self._fragments or b"") + frame.data
                if frame.fin:
                    message, self._fragments = self._fragments, None
        self._flush()
        return message

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if data == protocol.SEND_EOF:
                self._transport.close()
                asyncio.get_running_loop().call_later(CLOSE_SECONDS, self._transport.abort)
            else:
                self._write(data)

    def _write(self, data: bytes) -> None:
        transport, data, self._held = self._transport, self._held + data, b""
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            transport.abort()  # It would not read a closing frame either.
        else:
            self._has_written = True
            transport.write(data)


def take_over(request: web.Request) -> asyncio.Transport | None:
    """Answers a sound handshake, and gives the connection unless it is already gone."""
    transport, http = request.transport, request.protocol
    if transport is None or transport.is_closing():
        return None
    # Told that it is lost, aiohttp forgets the connection, and drops what the handler returns.
    http.transport = None
    http.connection_lost(None)
    transport.write(handshake.acceptance(request))
    return transport


def _frame_size(data: bytes) -> int:
    """Of the first frame, or 0 until it is whole. One that is too large is not waited for."""
    if len(data) < 2:
        return 0
    head, size = 2, data[1] & ~_MASKED
    if size > _MOST_SHORT_BYTES:
        head = 4 if size == _MOST_SHORT_BYTES + 1 else 10
        if len(data) < head:
            return 0
        size = int.from_bytes(data[2:head])
    if size > MAX_FRAME_BYTES:
        return len(data)
    size += head + (4 if data[1] & _MASKED else 0)
    return size if size <= len(data) else 0


def text_frame(text: bytes) -> bytes:
    """As RFC 6455 has it."""
    size = len(text)
    if size < 126:
        return struct.pack("!BB", 0x81, size) + text
    if size < 65_536:
        return struct.pack("!BBH", 0x81, 126, size) + text
    return struct.pack("!BBQ", 0x81, 127, size) + text
