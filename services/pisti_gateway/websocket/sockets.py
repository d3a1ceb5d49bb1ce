"""Players' WebSockets as the tables see them, and the register of those that are open."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum
from typing import ClassVar

import orjson
from prometheus_client import Gauge

from pisti_contracts.table_link_pb2 import WATCH_END_LEFT, WatchEnd
from pisti_gateway.auth.sessions import RECHECK_MS, Identity
from pisti_gateway.http.limits import LINES_SHARE, Limits
from pisti_gateway.websocket.connection import CLOSE_SECONDS, Connection
from pisti_platform.refusals import Limited, unavailable

OPEN = Gauge("pisti_sockets_open", "Open WebSockets")


class Closing(IntEnum):
    MATCH_OVER = 1000
    RESTARTING = 1012
    SESSION_ENDED = 4401
    LEFT_TABLE = 4403
    MAY_NOT_WATCH = 4404


class Socket:
    """A `Watcher`. It never waits, so a slow client holds up nobody else."""

    __slots__ = (
        "_closing",
        "_early",
        "address",
        "awaits_answer",
        "checked_at_ms",
        "connection",
        "identity",
        "quiet_ms",
        "seated",
        "seq",
        "table_id",
    )

    heartbeat_ms: ClassVar[int] = 8000
    is_line: ClassVar[bool] = False

    def __init__(self, identity: Identity, table_id: str, steady_ms: int) -> None:
        self.identity = identity
        self.table_id = table_id
        # The account in each of the table's seats.
        self.seated: tuple[str, ...] = ()
        self.address = ""
        self.checked_at_ms = steady_ms
        self.seq = 0
        self.quiet_ms = 0
        # To a play. The play's frames come just before it, and go out with it.
        self.awaits_answer = False
        self.connection: Connection | None = None
        self._early: tuple[bytes, ...] = ()
        self._closing: Closing | None = None

    def open(self, connection: Connection, first_frames: list[bytes], seq: int) -> None:
        """The first frames go ahead of whatever was pushed during the handshake."""
        self.connection = connection
        self.seq = max(self.seq, seq)
        for frame in (*first_frames, *self._early):
            connection.send(frame)
        self._early = ()
        if self._closing:
            connection.close(self._closing)

    def heartbeat(self, now_ms: int) -> bytes:
        """It has the last `seq`, so that a lost frame shows."""
        return orjson.dumps({"type": "heartbeat", "seq": self.seq, "now_ms": now_ms})

    def pass_second(self, now: float, now_ms: int) -> None:
        if self.connection:
            self.connection.check_link(now)
        self.quiet_ms += 1000
        if self.quiet_ms >= self.heartbeat_ms:
            self.send(self.heartbeat(now_ms))

    def check_session_soon(self) -> None:
        self.checked_at_ms -= RECHECK_MS

    def push(self, frame: bytes, seq: int) -> None:
        self.seq = seq
        if self.awaits_answer and self.connection:
            self.connection.send_with_next(frame)
        else:
            self.send(frame)

    def end(self, reason: WatchEnd.ValueType) -> None:
        self.close(Closing.LEFT_TABLE if reason == WATCH_END_LEFT else Closing.RESTARTING)

    def send(self, frame: bytes) -> None:
        self.quiet_ms = 0
        if self.connection:
            self.connection.send(frame)
        elif not self._closing:
            self._early += (frame,)

    def close(self, closing: Closing) -> None:
        self._closing = self._closing or closing
        if self.connection:
            self.connection.close(self._closing)


class Sockets:
    def __init__(self, limits: Limits) -> None:
        self._none_open = asyncio.Event()
        self._limits = limits
        self._by_account: dict[str, list[Socket]] = {}
        self._by_address: Counter[str] = Counter()
        self._lines_by_address: Counter[str] = Counter()
        self._line_count = 0
        self._all: dict[Socket, None] = {}

    def __iter__(self) -> Iterator[Socket]:
        return iter(self._all)

    @property
    def count(self) -> int:
        return len(self._all)

    def add(self, socket: Socket, address: str) -> None:
        limits, account_id = self._limits, socket.identity.account_id
        alike = [
            one for one in self._by_account.get(account_id, ()) if one.is_line == socket.is_line
        ]
        if len(alike) >= limits.sockets_per_account:
            kind = "lines" if socket.is_line else "sockets"
            raise _too_many(f"An account may have {limits.sockets_per_account} {kind} open.")
        if self._by_address[address] >= limits.sockets_per_address:
            raise _too_many(f"An address may have {limits.sockets_per_address} sockets open.")
        if self.count >= limits.sockets_in_all:
            raise unavailable("The gateway")
        if socket.is_line:
            self._add_line(address)
        socket.address = address
        self._by_account.setdefault(account_id, []).append(socket)
        self._by_address[address] += 1
        self._all[socket] = None
        OPEN.inc()

    def remove(self, socket: Socket) -> None:
        sockets = self._by_account[socket.identity.account_id]
        sockets.remove(socket)
        self._by_address[socket.address] -= 1
        del self._all[socket]
        OPEN.dec()
        if socket.is_line:
            self._lines_by_address[socket.address] -= 1
            self._line_count -= 1
        if not self._by_address[socket.address]:
            del self._by_address[socket.address]
            del self._lines_by_address[socket.address]
        if not sockets:
            del self._by_account[socket.identity.account_id]
        if not self._by_account:
            self._none_open.set()

    def is_at_table(self, account_id: str, table_id: str) -> bool:
        return any(one.table_id == table_id for one in self._by_account.get(account_id, ()))

    def send_to(self, account_id: str, table_id: str, frame: bytes) -> None:
        for socket in self._by_account.get(account_id, ()):
            if socket.table_id == table_id:
                socket.send(frame)

    def end_session(self, account_id: str, session_id: str) -> None:
        for socket in self._by_account.get(account_id, ()):
            if socket.identity.session_id == session_id:
                socket.close(Closing.SESSION_ENDED)

    def end_account(self, account_id: str) -> None:
        for socket in self._by_account.get(account_id, ()):
            socket.close(Closing.SESSION_ENDED)

    async def close_all(self) -> None:
        self._none_open.clear()
        for socket in list(self):
            socket.close(Closing.RESTARTING)
        if self._by_account:
            with suppress(TimeoutError):
                async with asyncio.timeout(2 * CLOSE_SECONDS):
                    await self._none_open.wait()

    def _add_line(self, address: str) -> None:
        limits = self._limits
        if self._lines_by_address[address] >= limits.sockets_per_address * LINES_SHARE:
            raise _too_many("This address has too many lines open.")
        if self._line_count >= limits.sockets_in_all * LINES_SHARE:
            raise unavailable("The gateway")
        self._lines_by_address[address] += 1
        self._line_count += 1


def _too_many(detail: str) -> Limited:
    return Limited("too_many_sockets", detail, retry_after_seconds=5)
