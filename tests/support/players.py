"""Players who use the API as any client does."""

import asyncio
import hashlib
import itertools
import secrets
from typing import NamedTuple

import aiohttp
import orjson

from pisti_gateway.line.views import ALWAYS_SENT

PASSWORD = "çay ve simit"
# Only reached when a test has failed, so it can be long enough for a loaded machine.
PATIENCE_SECONDS = 90

_numbers = itertools.count(1)


class Answer(NamedTuple):
    status: int
    body: dict
    headers: object

    @property
    def refusal(self):
        return self.status, self.body.get("code")


def registration(**changes):
    return {
        "username": f"oyuncu_{next(_numbers)}",
        "password": PASSWORD,
        "birth_date": "1990-04-23",
        "accept_terms": True,
    } | changes


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


async def until(probe):
    """Asks until the answer is true, and gives it. For real sockets and processes."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not (answer := await probe()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return answer


class Site:
    """A running Pişti, from outside."""

    def __init__(self, url=None):
        self.url = url
        # No connection is kept, so that a restart of the server never meets a stale one.
        self.http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True, limit=0))

    async def close(self):
        await self.http.close()

    def visitor(self, token=None):
        return Player(self, token)

    async def sign_up(self, **changes):
        return await self._enter("/v1/accounts", **registration(**changes))

    async def guest(self):
        return await self._enter("/v1/guests", adult=True, accept_terms=True)

    async def room(self, players=2, *, people=None, **choices):
        """Guests in seat order, in a private room that has not started."""
        host, *others = [await self.guest() for _ in range(people or players)]
        code = (await host.post("/v1/rooms", players=players, **choices))["code"]
        for other in others:
            await other.post(f"/v1/rooms/{code}/join")
        return code, [host, *others]

    async def table(self, players=2, *, dealt=True, **choices):
        """Guests in seat order, at a private table."""
        code, people = await self.room(players, **choices)
        table_id = (await people[0].post(f"/v1/rooms/{code}/start"))["table_id"]
        for person in people:
            person.table_id = table_id
            if dealt:
                await person.send_seed()
        return people

    async def _enter(self, path, **body):
        entered = await self.visitor().post(path, **body)
        return Player(self, entered["token"], entered["account_id"])


class Player:
    def __init__(self, site, token=None, account_id=None):
        self.site = site
        self.token = token
        self.account_id = account_id
        self.table_id = None

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    async def call(self, method, path, body=None, *, headers=None):
        """Whatever the answer. A path with no leading slash is at the player's table."""
        data = body if isinstance(body, bytes | None) else orjson.dumps(body)
        async with self.site.http.request(
            method, self._url(path), data=data, headers=self.headers | (headers or {})
        ) as response:
            return Answer(response.status, orjson.loads(await response.read()), response.headers)

    async def get(self, path):
        return await self._succeed("GET", path)

    async def post(self, path, /, **body):
        return await self._succeed("POST", path, body)

    async def delete(self, path):
        return await self._succeed("DELETE", path)

    async def refused(self, path, /, **body):
        """The status and code with which a POST is answered."""
        return (await self.call("POST", path, body)).refusal

    async def state(self):
        return await self.get("")

    async def practice(self, players=2, *, dealt=True, **choices):
        self.table_id = (await self.post("/v1/practice", players=players, **choices))["table_id"]
        if dealt:
            await self.send_seed()
        return self

    async def queue(self, players=2, rules="classic", **choices):
        return await self.post("/v1/queue", players=players, rules=rules, **choices)

    async def seated_at(self):
        self.table_id = (await self.get("/v1/queue"))["table_id"]
        return self.table_id

    async def send_seed(self):
        await self.post("ready", client_seed=secrets.token_hex(16))

    async def play(self, card=None):
        card = card or (await self.state())["hand"][0]
        return await self.post("plays", card=card, request_id=secrets.token_hex(8))

    async def play_on(self, *, plays=None, choose=lambda state: state["hand"][0]):
        """Polls and plays until the match is over, or for so many plays. Gives the last state."""

        async def my_move():
            state = await self.state()
            return state if state["result"] or state["turn"] == state["seat"] else None

        for _ in itertools.count() if plays is None else range(plays):
            if (state := await until(my_move))["result"]:
                break
            await self.play(choose(state))
        return await self.state()

    async def connect(self, after=None):
        query = {} if after is None else {"after": after}
        return Stream(
            await self.site.http.ws_connect(self._url("stream"), params=query, headers=self.headers)
        )

    async def open_line(self, after=None, *, wait=True):
        """The player's line. With `wait`, every view that is always sent has come."""
        query = {} if after is None else {"after": after}
        url = self._url("/v1/me/stream")
        line = Line(await self.site.http.ws_connect(url, params=query, headers=self.headers))
        if wait:
            await line.started()
        return line

    async def open_bulletin(self):
        """A visitor's socket, whose frames are like a line's."""
        return Line(await self.site.http.ws_connect(self._url("/v1/bulletin/stream")))

    def _url(self, path):
        if not path.startswith("/"):
            path = f"/v1/tables/{self.table_id}/{path}".rstrip("/")
        return self.site.url + path

    async def _succeed(self, method, path, body=None):
        answer = await self.call(method, path, body)
        assert answer.status < 300, answer.body
        return answer.body


class Stream:
    """A table's WebSocket. It reads all the time, as a browser does, and so answers pings."""

    def __init__(self, socket):
        self.socket = socket
        self.frames = []
        self._unread = asyncio.Queue()
        self._reading = asyncio.create_task(self._read())

    async def next(self, *types):
        """The next frame of one of these types, or of any."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while frame := await self._unread.get():
                if not types or frame["type"] in types:
                    return frame
        raise ConnectionError(f"closed with {self.socket.close_code}")

    async def send(self, **frame):
        await self.socket.send_json(frame)

    async def close(self):
        await self.socket.close()
        await self._reading

    async def closed_with(self):
        await asyncio.wait_for(self._reading, PATIENCE_SECONDS)
        return self.socket.close_code

    async def _read(self):
        async for message in self.socket:
            if message.type == aiohttp.WSMsgType.TEXT:
                self.frames.append(orjson.loads(message.data))
                self._unread.put_nowait(self.frames[-1])
        self._unread.put_nowait(None)


class Line(Stream):
    """A player's line. `await line.value("wallet")` is the next value of that view."""

    def __init__(self, socket):
        super().__init__(socket)
        self._asks = itertools.count(1)

    async def started(self):
        waiting = {view.name for view in ALWAYS_SENT}
        while waiting:
            frame = await self.next()
            waiting.discard(frame.get("view", frame["type"]))

    async def value(self, view):
        return (await self.next(view))["value"]

    async def notice(self):
        return (await self.next("notice"))["notice"]

    def latest(self, view, view_id=None):
        """What an app would show by now."""
        value = None
        for frame in (one for one in self.frames if one.get("id") == view_id):
            if frame["type"] == view:
                value = frame["value"]
            elif (view, frame["type"]) == ("bracket", "bracket_matches"):
                matches = value["matches"] + frame["matches"]
                by_place = {(one["round"], one["slot"]): one for one in matches}
                value = value | {"matches": list(by_place.values())}
        return value

    async def shows(self, view, is_wanted, view_id=None):
        """Waits until the latest value is as wanted, and gives it."""
        while (value := self.latest(view, view_id)) is None or not is_wanted(value):
            await self.next()
        return value

    async def watch(self, view, view_id=None):
        """Gives the frame that answers: the view's, or a refusal."""
        await self.send(type="watch", view=view, id=view_id, ask=(ask := next(self._asks)))
        while True:
            frame = await self.next(view, "refusal")
            if frame.get("view", view) == view and frame["id"] == view_id and frame["ask"] >= ask:
                return frame

    async def drain(self):
        """All that the server has sent and `next` has not given, but for heartbeats."""
        await self.send(type="marker", view="marker")
        frames = []
        while (frame := await self.next()).get("view") != "marker":
            frames.append(frame)
        return [frame for frame in frames if frame["type"] != "heartbeat"]


async def on_turn(people):
    """The player whose turn it is, and the one after."""
    turn = (await people[0].state())["turn"]
    return people[turn], people[(turn + 1) % len(people)]


async def play_out(people):
    """Plays a match in which every seat is a person's. Gives each one's last state."""
    by_seat = {(await person.state())["seat"]: person for person in people}
    state = await people[0].state()
    while not state["result"]:
        hands = {seat: (await person.state())["hand"] for seat, person in by_seat.items()}
        seat = state["turn"]
        while hands[seat]:
            await by_seat[seat].play(hands[seat].pop(0))
            seat = (seat + 1) % len(people)
        state = await people[0].state()
    return [await person.state() for person in people]
