"""One table of a load test: its guests play match after match over WebSockets."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final, Protocol

import aiohttp
import orjson

from pisti_cli.loadtest.client import FAILURES, Failed, Json
from pisti_cli.loadtest.schedule import Schedule

_RETRY_SECONDS: Final = 1
_OPTIONS: Final = {"players": 2, "rules": "classic", "target": 101}


class Surroundings(Protocol):
    schedule: Schedule
    matches: int

    async def ask(self, token: str, method: str, path: str, body: Json | None = None) -> Json: ...

    async def connect(self, token: str, path: str) -> aiohttp.ClientWebSocketResponse: ...

    def send(self, sending: Callable[[], Awaitable[None]]) -> None: ...

    def note_seen(self, due: float) -> None: ...

    def note_error(self, error: BaseException | str) -> None: ...


class _Seat:
    __slots__ = ("hand", "number", "socket")

    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.socket = socket
        self.number = 0
        self.hand: list[str] = []


class LoadTable:
    def __init__(self, around: Surroundings, tokens: list[str]) -> None:
        """With one token, a bot has the other seat."""
        self.is_dealt = asyncio.Event()
        # When each card that was sent and is not yet seen was due.
        self.flying: dict[str, float] = {}
        self._around = around
        self._tokens = tokens
        self._turns = 0

    async def run(self) -> None:
        has_failed = False
        while True:
            try:
                await self._play_match(await self._sit(has_failed))
                self._around.matches += 1
                has_failed = False
            except* FAILURES as failures:
                self._around.note_error(failures.exceptions[0])
                has_failed = True
            self._turns += 1
            # They are still owed, and still late.
            self._around.schedule.owed.extendleft(self.flying.values())
            self.flying.clear()
            if has_failed:
                await asyncio.sleep(_RETRY_SECONDS)

    async def _sit(self, has_failed: bool) -> str:
        ask, host = self._around.ask, self._tokens[0]
        standing = await ask(host, "GET", "/v1/queue") if has_failed else {}
        if standing.get("table_id"):
            return str(standing["table_id"])
        if len(self._tokens) == 1:
            opened = await ask(host, "POST", "/v1/practice", _OPTIONS | {"level": "hard"})
        else:
            code = (
                standing.get("room_code")
                or (await ask(host, "POST", "/v1/rooms", _OPTIONS))["code"]
            )
            await ask(self._tokens[1], "POST", f"/v1/rooms/{code}/join")
            opened = await ask(host, "POST", f"/v1/rooms/{code}/start")
        return str(opened["table_id"])

    async def _play_match(self, table_id: str) -> None:
        async with asyncio.TaskGroup() as seats:
            for token in self._tokens:
                seats.create_task(self._follow(token, f"/v1/tables/{table_id}"))

    async def _follow(self, token: str, path: str) -> None:
        async with await self._around.connect(token, f"{path}/stream") as socket:
            seat = _Seat(socket)
            async for message in socket:
                if message.type is not aiohttp.WSMsgType.TEXT:
                    break
                frame = orjson.loads(message.data)
                if frame["type"] == "state":
                    frame = frame["state"]
                    seat.number = frame["seat"]
                    if frame["status"] == "starting" and not frame["revealed"]:
                        seed = {"client_seed": secrets.token_hex(16)}
                        await self._around.ask(token, "POST", f"{path}/ready", seed)
                if frame.get("result"):
                    if frame["result"]["void_reason"]:
                        raise Failed(f"table void: {frame['result']['void_reason']}")
                    return
                self._take(seat, frame)
        raise Failed(f"socket closed with {socket.close_code}")

    def _take(self, seat: _Seat, frame: Json) -> None:
        if frame.get("type") == "refusal":
            raise Failed(f"play refused: {frame['code']}")
        if frame.get("type") == "card_played":
            self._see_card(seat, frame)
        if "hand" in frame:
            seat.hand = frame["hand"]
            self.is_dealt.set()
        if frame.get("turn") == seat.number:
            self._turns += 1
            self._around.schedule.offer(partial(self._play, seat, self._turns))

    def _see_card(self, seat: _Seat, frame: Json) -> None:
        is_own = frame["seat"] == seat.number
        if is_own:
            seat.hand.remove(frame["card"])
            if frame.get("timed_out"):
                self._around.note_error("turn timed out")
        if is_own == (len(self._tokens) == 1) and frame["card"] in self.flying:
            self._around.note_seen(self.flying.pop(frame["card"]))

    def _play(self, seat: _Seat, turn: int, due: float) -> bool:
        if turn != self._turns or seat.socket.closed:
            return False
        self.flying[seat.hand[0]] = due
        play = {"type": "play", "card": seat.hand[0], "request_id": str(turn)}
        self._around.send(
            partial(seat.socket.send_frame, orjson.dumps(play), aiohttp.WSMsgType.TEXT)
        )
        return True
