import asyncio
import time
from socket import socketpair

import pytest
from websockets.frames import Frame, Opcode

from pisti_gateway.auth.sessions import Identity
from pisti_gateway.websocket import connection as limits
from pisti_gateway.websocket.connection import Connection, text_frame
from pisti_gateway.websocket.sockets import Socket
from pisti_platform.tasks import Tasks

MOST_FRAMES = 600


class Line:
    """A wire, with the test at its far end and as its listener."""

    async def open(self):
        near, far = socketpair()
        loop = asyncio.get_running_loop()
        self.transport, _ = await loop.create_connection(asyncio.Protocol, sock=near)
        self.reader, self.writer = await asyncio.open_connection(sock=far)
        self.messages, self.is_lost, self.may_pass = (
            asyncio.Queue(),
            asyncio.Event(),
            asyncio.Event(),
        )
        self.may_pass.set()
        self.tasks = Tasks()
        self.connection = Connection(self.transport, self, self.tasks, MOST_FRAMES)

    async def receive(self, message):
        self.messages.put_nowait(message)
        await self.may_pass.wait()
        if message == b"fault":
            raise KeyError

    def lost(self):
        self.is_lost.set()

    def send(self, data, opcode=Opcode.TEXT, fin=True):
        self.writer.write(Frame(opcode, data, fin).serialize(mask=True))

    async def expect(self, data):
        assert await self.reader.readexactly(len(data)) == data


@pytest.fixture
async def line():
    await (line := Line()).open()
    yield line
    line.transport.abort()
    line.writer.close()
    await line.tasks.cancel()


async def test_what_is_pushed_during_the_handshake_follows_the_first_frames(line):
    socket = Socket(Identity("account", "session", 0), "table", 0)

    socket.push(b"late", 2)
    socket.open(line.connection, [b"state"], 1)

    await line.expect(b"\x81\x05state\x81\x04late")
    assert socket.seq == 2


async def test_a_message_may_come_in_pieces_with_a_ping_between(line):
    line.send(b"pi", fin=False)
    line.send(b"?", Opcode.PING)
    line.send(b"sti", Opcode.CONT)

    assert await line.messages.get() == b"pisti"
    await line.expect(b"\x8a\x01?")


async def test_a_flood_waits_in_the_network_and_arrives_whole_and_in_order(line):
    flood = [b"%1000d" % number for number in range(500)]
    line.may_pass.clear()
    for message in flood:
        line.send(message)

    assert await line.messages.get() == flood[0]
    assert not line.transport.is_reading()
    line.may_pass.set()
    assert [await line.messages.get() for _ in flood[1:]] == flood[1:]


async def test_a_flood_of_pings_is_cut_off(line):
    for _ in range(MOST_FRAMES + 1):
        line.send(b"", Opcode.PING)

    await line.is_lost.wait()


async def test_a_client_that_ignores_our_closing_is_no_longer_heard(line):
    line.connection.close(4401)
    line.send(b"play")
    line.send(b"\x03\xe8", Opcode.CLOSE)

    await line.is_lost.wait()
    assert line.messages.empty()


async def test_a_client_that_stops_reading_is_cut_off_and_its_frames_are_dropped(line):
    for _ in range(20 * limits.MAX_UNSENT_BYTES // 1000):
        line.connection.send(b" " * 1000)

    await line.is_lost.wait()
    assert line.transport.get_write_buffer_size() == 0


async def test_a_silent_link_is_pinged_and_then_cut(line):
    pinged_at = time.monotonic() + limits.PING_SECONDS + 1
    line.connection.check_link(pinged_at)
    await line.expect(b"\x89\x00")

    line.connection.check_link(pinged_at + limits.PONG_SECONDS - 1)
    assert not line.transport.is_closing()
    line.connection.check_link(pinged_at + limits.PONG_SECONDS + 1)
    await line.is_lost.wait()


async def test_a_link_that_answers_the_ping_is_kept(line, monkeypatch):
    monkeypatch.setattr(limits, "PING_SECONDS", 0)
    line.connection.check_link(pinged_at := time.monotonic())
    await line.expect(b"\x89\x00")
    line.send(b"", Opcode.PONG)
    line.send(b"and then")
    await line.messages.get()

    line.connection.check_link(pinged_at + limits.PONG_SECONDS + 1)

    assert not line.transport.is_closing()


async def test_a_close_is_answered_and_nothing_is_sent_after_it(line):
    line.send(b"\x03\xe8", Opcode.CLOSE)
    await line.is_lost.wait()
    line.connection.send(b"late")

    assert await line.reader.read() == b"\x88\x02\x03\xe8"


async def test_a_fault_of_ours_closes_the_socket_and_is_logged(line, logged):
    line.send(b"fault")

    await line.expect(b"\x88\x02\x03\xf3")
    await line.tasks.finish()
    assert logged.pop()["event"] == "background task failed"


@pytest.mark.parametrize(
    ("size", "head"),
    [(125, "817d"), (126, "817e007e"), (65_535, "817effff"), (65_536, "817f0000000000010000")],
)
def test_a_frame_states_its_size_in_the_shortest_form(size, head):
    assert text_frame(b"x" * size) == bytes.fromhex(head) + b"x" * size


async def test_bytes_that_never_end_a_message_do_not_keep_a_link_open(line, monkeypatch):
    monkeypatch.setattr(limits, "PING_SECONDS", 0)
    line.connection.check_link(pinged_at := time.monotonic())
    line.connection.data_received(
        Frame(Opcode.TEXT, b"pi", fin=False).serialize(mask=True) + b"\x80"
    )
    await line.tasks.finish()

    line.connection.check_link(pinged_at + limits.PONG_SECONDS + 1)

    assert line.transport.is_closing()


async def test_a_link_is_not_cut_while_its_answer_waits_behind_our_own_work(line):
    line.may_pass.clear()
    line.send(b"play")
    await line.messages.get()

    line.connection.check_link(pinged_at := time.monotonic() + limits.PING_SECONDS + 1)
    line.connection.check_link(pinged_at + limits.PONG_SECONDS + 1)

    assert not line.transport.is_closing()


async def test_a_client_that_reads_nothing_for_half_a_minute_is_cut_off(line):
    while not line.transport.get_write_buffer_size():
        line.connection.send(b" " * 1000)

    for _ in range(limits.UNREAD_SECONDS):
        line.connection.check_link(time.monotonic())
    assert not line.transport.is_closing()
    line.connection.check_link(time.monotonic())
    assert line.transport.is_closing()


@pytest.mark.parametrize("piece", [1, 3, 7, 5000])
async def test_messages_are_the_same_however_the_network_cuts_them(line, piece):
    messages = [b"", b"a" * 125, b"b" * 126, b"c" * 2000, b"\x81\x80mask"]
    wire = b"".join(Frame(Opcode.TEXT, one).serialize(mask=True) for one in messages)

    for start in range(0, len(wire), piece):
        line.connection.data_received(wire[start : start + piece])

    assert [await line.messages.get() for _ in messages] == messages


@pytest.mark.parametrize(
    ("wire", "code"),
    [
        (Frame(Opcode.TEXT, b"bare").serialize(mask=False), 1002),
        (Frame(Opcode.TEXT, b"", fin=False).serialize(mask=True), 1002),
        (bytes.fromhex("81ff00000000ffffffff"), 1009),
    ],
    ids=["unmasked", "unfinished", "too large"],
)
async def test_nothing_is_heard_after_a_breach_of_the_protocol(line, wire, code):
    line.writer.write(wire)
    line.send(b"play")

    assert (await line.reader.readexactly(4))[2:] == code.to_bytes(2)
    assert line.messages.empty()


async def test_a_frame_that_waits_for_an_answer_is_not_lost_or_passed(line):
    socket = Socket(Identity("account", "session", 0), "table", 0)
    socket.open(line.connection, [], 1)
    socket.awaits_answer = True

    socket.push(b"one", 2)
    socket.send(b"beat")
    socket.push(b"two", 3)
    socket.close(1012)

    await line.expect(b"\x81\x03one\x81\x04beat\x81\x03two\x88\x02\x03\xf4")
