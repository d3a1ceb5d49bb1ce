"""One person's web client at a table. tests/services/cli/test_crowd.py holds it to a recording."""

import asyncio
import secrets
from itertools import count
from typing import Final, Protocol

import aiohttp
import orjson

from pisti_cli.loadtest.client import Failed, Json
from pisti_cli.loadtest.crowd.app import App, send
from pisti_rules.deal import seed_hash

_SEED_BYTES: Final = 16
_REQUEST_ID_BYTES: Final = 12
_PLAY_PREFIX_BYTES: Final = 8


class Listener(Protocol):
    def turn_came(self, seat: "Seat") -> None: ...

    def card_seen(self, seat: "Seat", card: str, player: int) -> None: ...

    def turn_timed_out(self) -> None: ...


class Seat:
    def __init__(self, app: App, table_id: str) -> None:
        self.table_id = table_id
        self.number = 0
        self.hand: list[str] = []
        self.is_on_turn = self.is_staked = False
        # The leader's total before this hand, and the cards that have been played in it.
        self.points = self.cards = 0
        self.is_dealt = asyncio.Event()
        self._app = app
        self._seed = secrets.token_hex(_SEED_BYTES)
        self._seq = 0
        self._play_prefix, self._plays = secrets.token_hex(_PLAY_PREFIX_BYTES), count()
        self._socket: aiohttp.ClientWebSocketResponse | None = None

    async def follow(self, listener: Listener) -> None:
        """Returns once the result is on the screen. The socket stays open until `close`."""
        app = self._app
        await app.show_table()
        self._socket = await app.client.connect(app.headers, f"/v1/tables/{self.table_id}/stream")
        result = None
        async for message in self._socket:
            if message.type is not aiohttp.WSMsgType.TEXT:
                break
            frame = orjson.loads(message.data)
            if frame["type"] == "refusal":
                raise Failed(f"table refused: {frame['code']}")
            if not result:
                result = await self._take(frame, listener)
            elif frame["type"] == "answer" and "hands" in frame["value"]:
                return await app.show_result(self.table_id, is_staked=self.is_staked)
        raise Failed(f"socket closed with {self._socket.close_code}")

    async def play(self) -> None:
        """The first card of the hand."""
        self.is_on_turn = False
        play = {"type": "play", "card": self.hand[0], "seq": self._seq}
        await self._ask(play | {"request_id": f"{self._play_prefix}{next(self._plays)}"})

    async def say(self, text: str) -> None:
        line = {"text": text, "request_id": secrets.token_hex(_REQUEST_ID_BYTES)}
        await self._app.ask("POST", f"/v1/tables/{self.table_id}/chat", line)

    async def close(self) -> None:
        self.is_on_turn = False
        if self._socket:
            await self._socket.close()

    async def _take(self, frame: Json, listener: Listener) -> Json | None:
        """Gives the result, if the frame has it."""
        match frame["type"]:
            case "ack" | "answer" | "heartbeat":
                return None
            case "state":
                frame = frame["state"]
                await self._meet(frame)
                for card in frame.get("plays") or ():
                    listener.card_seen(self, card, -1)
            case "pledges_shown":
                await self._reveal(frame["seed_hashes"])
            case "hand_dealt":
                self.points, self.cards = max(frame["totals"]), 0
            case "card_played":
                self.cards += 1
                if frame["seat"] == self.number:
                    self.hand.remove(frame["card"])
                    if frame.get("timed_out"):
                        listener.turn_timed_out()
                listener.card_seen(self, frame["card"], frame["seat"])
        self._seq = frame.get("seq", self._seq)
        if frame.get("hand"):
            self.hand = frame["hand"]
            self.is_dealt.set()
        if "turn" in frame:
            self.is_on_turn = frame["turn"] == self.number
            if self.is_on_turn:
                listener.turn_came(self)
        result: Json | None = frame.get("result")
        if result:
            if result["void_reason"]:
                raise Failed(f"table void: {result['void_reason']}")
            await self._ask({"type": "get", "route": "record"})
        return result

    async def _meet(self, state: Json) -> None:
        self.number, self.is_staked = state["seat"], bool(state["stake"])
        self.points, self.cards = max(state.get("totals") or [0]), len(state.get("plays") or ())
        if state["status"] == "starting" and not state["pledged"] and not state["seed_hashes"]:
            await self._ask({"type": "ready", "seed_hash": seed_hash(self._seed)})
        await self._ask({"type": "get", "route": "chat", "after": 0})
        await self._ask({"type": "get", "route": "voice"})

    async def _reveal(self, hashes: list[str | None]) -> None:
        if hashes[self.number] == seed_hash(self._seed):
            await self._ask({"type": "ready", "client_seed": self._seed})

    async def _ask(self, frame: Json) -> None:
        assert self._socket
        await send(self._socket, {"request_id": secrets.token_hex(_REQUEST_ID_BYTES)} | frame)
