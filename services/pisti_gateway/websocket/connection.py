"""A WebSocket connection, taken over from aiohttp once the request is admitted.

aiohttp's own keeps the request, its handler and their buffers for as long as it is open, which is
most of what a table costs in memory. The protocol here is that of the `websockets` library.
"""

import asyncio
import struct
import time
from collections.abc import Awaitable
from typing import Final, Protocol

from aiohttp import web
from websockets import protocol
from websockets.frames import DATA_OPCODES, CloseCode, Frame

from pisti_gateway.http.limits import MAX_FRAME_BYTES
from pisti_gateway.websocket import handshake
from pisti_platform.connections import UNREAD_SECONDS
from pisti_platform.tasks import Tasks

# Several whole matches, so only a client that has stopped reading gets there.
MAX_UNSENT_BYTES: Final = 512 * 1024
# A link that has gone silent, as a sleeping phone's does, is pinged and then cut.
PING_SECONDS: Final = 20
PONG_SECONDS: Final = 5
CLOSE_SECONDS: Final = 2

# A flood is read so much at a time, and other sockets get their turn in between.
_SLICE_BYTES: Final = 1024
_MAX_UNREAD_BYTES: Final = 16 * 1024


class Listener(Protocol):
    def receive(self, message: bytes) -> Awaitable[None]:
        """The next message waits for it."""

    def lost(self) -> None: ...


class Connection(asyncio.Protocol):
    __slots__ = (
        "_fragments",
        "_frames_this_round",
        "_heard_at",
        "_is_dismissed",
        "_is_paused",
        "_is_reading",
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
        self._unread = self._fragments = b""
        self._most_frames = most_frames
        self._frames_this_round = self._stuck_rounds = self._unsent = 0
        self._is_reading = self._is_paused = self._is_dismissed = False
        self._heard_at = self._pinged_at = time.monotonic()
        transport.set_protocol(self)

    def send(self, text: bytes) -> None:
        if self._protocol.state is protocol.OPEN:
            self._write(text_frame(text))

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
        unsent = self._transport.get_write_buffer_size()
        self._stuck_rounds = self._stuck_rounds + 1 if unsent >= self._unsent > 0 else 0
        self._unsent = unsent
        if self._stuck_rounds >= UNREAD_SECONDS:
            self._transport.abort()
        elif self._pinged_at > self._heard_at:
            # The answer may be waiting behind a message that we are still working on.
            if now - self._pinged_at > PONG_SECONDS and not self._is_reading:
                self._transport.abort()
        elif now - self._heard_at > PING_SECONDS and self._protocol.state is protocol.OPEN:
            self._pinged_at = now
            self._protocol.send_ping(b"")
            self._flush()

    def data_received(self, data: bytes) -> None:
        self._unread += data
        if len(self._unread) > _MAX_UNREAD_BYTES and not self._is_paused:
            self._is_paused = True
            self._transport.pause_reading()
        if not self._is_reading:
            self._is_reading = True
            self._tasks.spawn(self._read())

    def connection_lost(self, exc: Exception | None) -> None:
        self._unread = b""
        self._protocol.receive_eof()
        self._listener.lost()

    async def _read(self) -> None:
        try:
            while self._unread:
                self._protocol.receive_data(self._unread[:_SLICE_BYTES])
                self._unread = self._unread[_SLICE_BYTES:]
                for frame in self._protocol.events_received():
                    assert isinstance(frame, Frame)
                    if (message := self._message_ending_in(frame)) is not None:
                        await self._listener.receive(message)
                self._flush()
                if self._unread:
                    await asyncio.sleep(0)
        except Exception:
            self.close(CloseCode.INTERNAL_ERROR)
            raise
        finally:
            self._is_reading = False
            if self._is_paused and not self._transport.is_closing():
                self._is_paused = False
                self._transport.resume_reading()

    def _message_ending_in(self, frame: Frame) -> bytes | None:
        # Bytes that never make up a message do not keep a link open.
        if frame.fin:
            self._heard_at = time.monotonic()
        self._frames_this_round += 1
        if self._frames_this_round > self._most_frames:
            self._unread = b""
            self._transport.abort()
        if frame.opcode not in DATA_OPCODES or self._is_dismissed or self._transport.is_closing():
            return None
        self._fragments += frame.data
        if not frame.fin:
            return None
        message, self._fragments = self._fragments, b""
        return message

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if data == protocol.SEND_EOF:
                self._transport.close()
                asyncio.get_running_loop().call_later(CLOSE_SECONDS, self._transport.abort)
            else:
                self._write(data)

    def _write(self, data: bytes) -> None:
        transport = self._transport
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            transport.abort()  # It would not read a closing frame either.
        else:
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


def text_frame(text: bytes) -> bytes:
    """As RFC 6455 has it. The library's way takes several times as long, three times a play."""
    size = len(text)
    if size < 126:
        return struct.pack("!BB", 0x81, size) + text
    if size < 65_536:
        return struct.pack("!BBH", 0x81, 126, size) + text
    return struct.pack("!BBQ", 0x81, 127, size) + text
