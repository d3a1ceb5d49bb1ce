"""One person's web client, away from the table. Each method sends what a screen or a button does.

tests/services/cli/test_crowd.py holds them to a recording of the real client.
"""

import asyncio
import secrets
from collections.abc import Callable
from typing import Final

import aiohttp
import orjson

from pisti_cli.loadtest.client import ANSWER_SECONDS, FAILURES, Client, Failed, Json, bearer

# A view's name, and its id if it has one.
View = tuple[str, str | None]

_SENT_UNASKED: Final = (
    *("queue", "account", "wallet", "daily_bonus", "invitations", "friends", "challenges"),
    *("my_tournaments", "chat_standing", "inbox"),
)
_LOBBY: Final = ("lobby", "open_rooms", "featured_table")
_BROWSER: Final = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/140.0.0.0"
# The client asks once for the answer, once on leaving the screen, and once on showing the next.
_ASKS_ON_JOINING: Final = 3


async def send(socket: aiohttp.ClientWebSocketResponse, frame: Json) -> None:
    await socket.send_frame(orjson.dumps(frame), aiohttp.WSMsgType.TEXT)


class App:
    def __init__(self, client: Client, address: str) -> None:
        """A server that trusts the test as its proxy takes `address` for this person's."""
        self.client = client
        self.headers = {"User-Agent": _BROWSER, "X-Forwarded-For": address}
        self.credentials: Json | None = None
        self.whereabouts: Json = {}
        self._line: aiohttp.ClientWebSocketResponse | None = None
        self._reading: asyncio.Task[None] | None = None
        self._asks = 0
        self._watched: set[View] = set()
        # The offer of a rematch stays open until the next table.
        self._rematch: set[View] = set()
        self._unanswered: set[str] = set()
        self._failure: BaseException | None = None
        self._news = asyncio.Event()

    async def register(self, username: str | None) -> None:
        """As a guest, without a name."""
        registration = None
        if username:
            self.credentials = {"username": username, "password": secrets.token_hex(12)}
            registration = self.credentials | {"birth_date": "1990-05-17", "accept_terms": True}
        self.headers |= bearer(await self.client.enter(self.headers, registration))

    async def open(self) -> None:
        await self.close()
        for path in ("/v1/terms", "/v1/ways-in"):
            await self.ask("GET", path)
        await self._open_line()

    async def sign_in(self) -> None:
        await self.close()
        self.headers |= bearer((await self.ask("POST", "/v1/sessions", self.credentials))["token"])
        await self.ask("GET", "/v1/me")
        await self._open_line()

    async def close(self) -> None:
        if self._reading:
            self._reading.cancel()
            await asyncio.wait([self._reading])
        if self._line:
            await self._line.close()
        self._line = self._reading = self._failure = None

    async def ask(self, method: str, path: str, body: Json | None = None) -> Json:
        return await self.client.ask(self.headers, method, path, body)

    async def show_lobby(self) -> None:
        await self._show(*_LOBBY)

    async def show_league(self) -> None:
        await self._show("league", "standing")
        await self.ask("GET", "/v1/league/board?around=me&limit=50")

    async def show_leaderboard(self) -> None:
        await self._show("standing")
        await self.ask("GET", "/v1/leaderboard")

    async def show_lounges(self) -> None:
        await self._show("lounges")

    async def show_table(self) -> None:
        self._rematch = set()
        await self._show()

    async def show_result(self, table_id: str, *, is_staked: bool) -> None:
        self._rematch = {("rematch", table_id)}
        await self._show("match", *["payout"] * is_staked, view_id=table_id)

    async def join_queue(self, lounge: str = "", *, players: int = 2) -> None:
        """Four wait for people only."""
        ticket = {
            "players": players,
            "rules": "classic",
            "people_only": players == 4,
            "any_rules": False,
            "keep_practice": True,
        }
        await self.ask("POST", "/v1/queue", ticket | {"lounge": lounge} if lounge else ticket)
        for _ in range(_ASKS_ON_JOINING):
            await self._watch(("queue", None))
        await self._show()

    async def leave_queue(self) -> None:
        await self.ask("DELETE", "/v1/queue")
        await self._watch(("queue", None))
        await self.show_lobby()

    async def find_table(self, after: str) -> str:
        """Waits until the line names a table other than that one."""
        await self._until(lambda: self.whereabouts.get("table_id") not in (None, after), "table")
        return str(self.whereabouts["table_id"])

    def check_line(self) -> None:
        if self._failure:
            raise self._failure

    async def _open_line(self) -> None:
        await self.ask("GET", "/v1/me")
        self._watched, self._rematch, self._unanswered = set(), set(), set(_SENT_UNASKED)
        self._line = await self.client.connect(self.headers, "/v1/me/stream")
        self._reading = asyncio.create_task(self._read(self._line))
        await self.show_lobby()

    async def _show(self, *names: str, view_id: str | None = None) -> None:
        """Watches these views in place of the last screen's, and waits for their values."""
        assert self._line
        wanted = {("bulletin", None), *self._rematch, *((name, view_id) for name in names)}
        before, self._watched = self._watched, wanted
        for view in wanted - before:
            await self._watch(view)
        for name, old_id in before - wanted:
            await send(self._line, {"type": "unwatch", "view": name, "id": old_id})
        await self._until(lambda: not self._unanswered, "view")

    async def _watch(self, view: View) -> None:
        assert self._line
        self._asks += 1
        self._unanswered.add(view[0])
        await send(self._line, {"type": "watch", "view": view[0], "id": view[1], "ask": self._asks})

    async def _until(self, is_so: Callable[[], bool], awaited: str) -> None:
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                while not (self._failure or is_so()):
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise Failed(f"no {awaited} in {ANSWER_SECONDS} s") from None
        self.check_line()

    async def _read(self, line: aiohttp.ClientWebSocketResponse) -> None:
        try:
            async for message in line:
                if message.type is not aiohttp.WSMsgType.TEXT:
                    break
                self._take(orjson.loads(message.data))
            raise Failed(f"line closed with {line.close_code}")
        except FAILURES as failure:
            self._failure = failure
            self._news.set()

    def _take(self, frame: Json) -> None:
        name = frame["type"]
        if name == "refusal":
            # A result screen asks before the league has counted the match.
            if frame["code"] != "match_not_found":
                raise Failed(f"view {frame['view']} refused: {frame['code']}")
            name = frame["view"]
        elif name == "queue":
            self.whereabouts = frame["value"]
        self._unanswered.discard(name)
        self._news.set()
