"""Steps that the tests of the line share."""

import asyncio
from collections import Counter

import jwt

from pisti_gateway.line.views import VIEWS
from pisti_platform.topics import source_of
from tests.support.players import until


async def emit(system, event, key="key"):
    await system.databases[source_of(type(event))].write(lambda work: work.emit(key, event))


async def sent(system, line):
    """The frames that the line has been sent since the last look, once all is quiet."""
    await system.settle()
    return await line.drain()


async def kinds_sent(system, line):
    return [frame.get("view", frame["type"]) for frame in await sent(system, line)]


async def hang_up(system, line):
    """Returns once the server has noticed."""
    before = system.metric("pisti_lines_open")
    await line.close()
    await until(lambda: asyncio.sleep(0, system.metric("pisti_lines_open") < before))


async def befriend(one, other):
    await one.post("/v1/friends/requests", username=(await other.get("/v1/me"))["username"])
    (request,) = (await other.get("/v1/friends"))["incoming"]
    return (await other.post(f"/v1/friends/requests/{request['request_id']}/accept"))["friend_id"]


class Spy:
    """Notes the gateway's calls of one method. It can hold their answers back, or fail them."""

    def __init__(self, client, method):
        self.requests = []
        self.error = None
        self.under_way = 0
        self.was_called = asyncio.Event()
        self._may_answer = asyncio.Event()
        self._may_answer.set()
        self._method = getattr(client, method)
        setattr(client, method, self._call)

    def hold(self):
        self._may_answer.clear()

    def release(self):
        self._may_answer.set()

    async def _call(self, request):
        self.requests.append(request)
        self.was_called.set()
        if self.error:
            raise self.error
        self.under_way += 1
        try:
            answer = await self._method(request)
            await self._may_answer.wait()
        finally:
            self.under_way -= 1
        return answer


class ReadCounter:
    def __init__(self, system):
        self._system = system
        self._before = Counter()
        self.take()

    def take(self):
        """By view, the reads since the last look."""
        now = Counter(
            {one: self._system.metric("pisti_line_reads_total", view=one) for one in VIEWS}
        )
        since, self._before = now - self._before, now
        return dict(since)


def session_of(player):
    return jwt.decode(player.token, options={"verify_signature": False})["sid"]
