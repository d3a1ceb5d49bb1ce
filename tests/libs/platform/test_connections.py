"""A connection that keeps us waiting is closed, and never takes the place of one that does not."""

import asyncio
from itertools import pairwise

import pytest
from aiohttp import web

from pisti_platform import connections as limits
from pisti_platform import http
from pisti_platform.connections import Connections
from tests.support.raw_http import RawClient, request

ROOM = 8
GET = request("GET / HTTP/1.1")
HALF_A_BODY = request("POST /echo HTTP/1.1", "Content-Length: 9", body=b"half")


class SweptByHand(Connections):
    def _keep_sweeping(self):
        pass


class Port:
    async def open(self, connections):
        self.connections, self.clients = connections, []
        self.may_answer, self.entered = asyncio.Event(), asyncio.Queue()
        app = web.Application()
        app.router.add_route("*", "/{name:.*}", self._answer)
        self.runner = await http.listen(app, "127.0.0.1", 0, connections)

    async def _answer(self, request):
        if request.path != "/":
            self.entered.put_nowait(None)
        if request.path == "/slow":
            await self.may_answer.wait()
        if request.path == "/echo":
            await asyncio.gather(request.read(), return_exceptions=True)
        return web.Response(body=bytes(30_000_000 if request.path == "/big" else 1))

    async def connect(self, sent=b"", source="127.0.0.1"):
        url = f"http://127.0.0.1:{self.runner.addresses[0][1]}"
        self.clients.append(client := await RawClient.connect(url, local_addr=(source, 0)))
        await self.send(client, sent)
        return client

    async def send(self, client, data):
        client.send(data)
        # Loopback has delivered it, and the server needs a few turns of the loop.
        for _ in range(10):
            await asyncio.sleep(0)

    def wait(self, seconds):
        """Gives how many are still open."""
        for _ in range(seconds):
            self.connections.sweep()
        return len(self.connections)


@pytest.fixture
async def port():
    await (port := Port()).open(SweptByHand(lambda: ROOM))
    yield port
    port.may_answer.set()
    for client in port.clients:
        client.close()
    await port.runner.cleanup()


@pytest.mark.parametrize("sent", [b"", GET[:20]])
async def test_a_head_has_ten_seconds(port, sent):
    client = await port.connect(sent)

    assert (port.wait(limits.HEAD_SECONDS), port.wait(1)) == (1, 0)
    assert (await client.answer()).refusal == (408, "request_timeout")
    assert await client.rest() == b""


async def test_dripping_a_later_request_gains_no_time(port):
    client = await port.connect()
    await client.ask(GET)
    port.wait(30)

    for at in range(limits.HEAD_SECONDS):
        await port.send(client, GET[at : at + 1])
        assert port.wait(1) == 1

    assert port.wait(1) == 0


async def test_an_idle_connection_outlasts_a_proxys_minute_and_is_then_closed_quietly(port):
    client = await port.connect()
    for _ in range(2):
        await client.ask(GET)
        assert port.wait(limits.IDLE_SECONDS) == 1

    assert port.wait(1) == 0
    assert await client.rest() == b""


async def test_half_a_body_is_not_waited_for_for_ever(port):
    await port.connect(HALF_A_BODY)
    await port.entered.get()

    assert (port.wait(limits.HEAD_SECONDS + limits.BODY_SECONDS), port.wait(1)) == (1, 0)


async def test_the_rest_of_a_body_that_nobody_reads_has_ten_seconds(port):
    client = await port.connect(HALF_A_BODY.replace(b"/echo", b"/"))
    assert (await client.answer()).headers["Connection"] == "close"

    assert (port.wait(limits.HEAD_SECONDS), port.wait(1)) == (1, 0)


@pytest.mark.parametrize("connection", ["keep-alive", "close"])
async def test_a_client_that_does_not_read_its_answer_is_cut_off(port, connection):
    await port.connect(request("GET /big HTTP/1.1", f"Connection: {connection}"))
    await port.entered.get()

    assert (port.wait(limits.UNREAD_SECONDS), port.wait(1)) == (1, 0)


async def test_our_own_slowness_is_not_held_against_a_client(port):
    client = await port.connect(request("GET /slow HTTP/1.1"))
    await port.entered.get()

    port.wait(600)
    port.may_answer.set()

    assert (await client.answer()).status == 200


@pytest.mark.parametrize("sent", [b"", GET[:20], HALF_A_BODY], ids=["nothing", "head", "body"])
async def test_a_flood_pushes_out_only_itself(port, sent):
    kept_alive = await port.connect()
    await kept_alive.ask(GET)
    slow_neighbour = await port.connect(GET[:20], source="127.0.0.2")

    for _ in range(3 * ROOM):
        await port.connect(sent)

    assert len(port.connections) == ROOM
    assert (await kept_alive.ask(GET)).status == 200
    assert (await slow_neighbour.ask(GET[20:])).status == 200
    assert (await (await port.connect()).ask(GET)).status == 200


async def test_a_port_that_is_full_of_work_refuses_at_once_and_finishes_the_work(port):
    working = [await port.connect(request("GET /slow HTTP/1.1")) for _ in range(ROOM)]

    refused = await (await port.connect()).answer()
    port.may_answer.set()

    assert (refused.status, refused.headers["Retry-After"]) == (503, "1")
    assert [(await client.answer()).status for client in working] == [200] * ROOM


async def test_the_sweep_runs_by_itself(monkeypatch):
    monkeypatch.setattr(limits, "HEAD_SECONDS", 0)
    await (port := Port()).open(Connections(lambda: ROOM))
    client = await port.connect()

    assert (await client.answer()).status == 408
    client.close()
    await port.runner.cleanup()


async def test_requests_that_come_together_are_read_in_turns_and_none_is_lost(port, monkeypatch):
    monkeypatch.setattr(limits, "_READS_A_TURN", 2)
    clients, entered = [await port.connect() for _ in range(ROOM)], []

    for client in clients:
        client.send(request("GET /slow HTTP/1.1"))
    for _ in range(20):
        await asyncio.sleep(0)
        entered.append(port.entered.qsize())
    port.may_answer.set()

    assert max(after - before for before, after in pairwise([0, *entered])) <= 2
    assert [(await client.answer()).status for client in clients] == [200] * ROOM
