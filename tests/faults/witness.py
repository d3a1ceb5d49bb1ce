"""A player who plays staked matches through any fault, and keeps a history of all it was told."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import aiohttp
import orjson

from tests.support.players import registration

LOUNGE = "kahvehane"

_LINK_FAILURES = (aiohttp.ClientError, ConnectionError, TimeoutError)
# A heartbeat comes after 8 s, so a gateway that is silent for longer is frozen or cut off.
_SILENCE_SECONDS = 10
_RETRY_SECONDS = 0.3
_POLL_SECONDS = 1
_STALL_SECONDS = 1


@dataclass
class Sitting:
    """One table, as its player saw it."""

    table_id: str
    seat: int | None = None
    stake: int = 0
    # The card and the `seq` of each play that was acknowledged, by request id.
    acknowledged: dict = field(default_factory=dict)
    # The start and the end of each long gap between two events, while a seat was to play.
    stalls: list = field(default_factory=list)
    moved_at: float = 0
    frames: list = field(default_factory=list)
    result: dict | None = None
    left: bool = False
    seq: int = 0

    @property
    def is_over(self):
        return self.left or self.result is not None

    @property
    def is_void(self):
        return bool(self.result and self.result["void_reason"])


@dataclass(frozen=True)
class Habits:
    players: int
    think_seconds: Callable[[], float]
    # For each card.
    leave_chance: float = 0
    # For each lost socket: the player opens the app afresh, and must ask where they sit.
    reopen_chance: float = 0


class Witness:
    def __init__(self, http, gateways, name, habits, random):
        self.name = name
        self.account_id = None
        self.sittings = {}
        self.wants_more = True
        self._http = http
        self._gateways = gateways
        self._gateway = random.choice(gateways)
        self._habits = habits
        self._random = random
        self._headers = {}

    @property
    def table_in_play(self):
        return next((key for key, one in self.sittings.items() if not one.is_over), None)

    async def sign_up(self):
        entered = await self.ask("POST", "/v1/accounts", registration(username=self.name))
        self.account_id = entered["account_id"]
        self._headers = {"Authorization": f"Bearer {entered['token']}"}

    async def play(self, most_matches=None):
        """Match after match. Once it `wants_more` no longer, it finishes the one it is in."""
        while table_id := await self._find_table():
            sitting = self.sittings.setdefault(table_id, Sitting(table_id))
            await _Seat(self, sitting, self._habits, self._random).play()
            if sum(not one.is_void for one in self.sittings.values()) == most_matches:
                self.wants_more = False

    async def ask(self, method, path, body=None):
        """The body of the first answer that is not an outage. A refusal's has a `code`."""
        while True:
            with suppress(*_LINK_FAILURES):
                async with (
                    asyncio.timeout(_SILENCE_SECONDS),
                    self._http.request(
                        method, self._gateway + path, json=body, headers=self._headers
                    ) as response,
                ):
                    answer = orjson.loads(await response.read())
                    assert response.status != 500, f"{method} {path} failed: {answer}"
                    if response.status < 500:
                        return answer
            await self.try_elsewhere()

    async def connect(self, sitting):
        url = f"{self._gateway}/v1/tables/{sitting.table_id}/stream?after={sitting.seq}"
        async with asyncio.timeout(_SILENCE_SECONDS):
            return await self._http.ws_connect(
                url, headers=self._headers, timeout=aiohttp.ClientWSTimeout(ws_close=0.1)
            )

    async def try_elsewhere(self):
        following = self._gateways.index(self._gateway) + 1
        self._gateway = self._gateways[following % len(self._gateways)]
        await asyncio.sleep(_RETRY_SECONDS)

    async def _find_table(self):
        while True:
            queue = await self.ask("GET", "/v1/queue")
            known = self.sittings.get(queue["table_id"])
            if queue["table_id"] and not known:
                return queue["table_id"]
            if not self.wants_more:
                if not queue["ticket"]:
                    return None
                await self.ask("DELETE", "/v1/queue")
            elif not queue["ticket"]:
                choice = {"players": self._habits.players, "lounge": LOUNGE}
                answer = await self.ask("POST", "/v1/queue", choice)
                if answer.get("code") == "insufficient_chips":
                    self.wants_more = False
            await asyncio.sleep(_POLL_SECONDS)


class _Seat:
    """Follows a table's frames over as many sockets as it takes, and plays when it is to."""

    def __init__(self, witness, sitting, habits, random):
        self._witness = witness
        self._sitting = sitting
        self._habits = habits
        self._random = random
        self._seed = random.randbytes(16).hex()
        self._hand = []
        self._turn = None
        self._unanswered = None
        self._acknowledged_seq = 0
        sitting.moved_at = asyncio.get_running_loop().time()

    async def play(self):
        while not self._sitting.is_over:
            try:
                async with await self._witness.connect(self._sitting) as socket:
                    await self._follow(socket)
            except aiohttp.WSServerHandshakeError as refusal:
                if refusal.status == 403:  # The seat was given to a bot.
                    self._sitting.left = True
            except _LINK_FAILURES:
                pass
            if not self._sitting.is_over:
                await self._witness.try_elsewhere()
                if (chance := self._habits.reopen_chance) and self._random.random() < chance:
                    await self._witness.ask("GET", "/v1/queue")

    async def _follow(self, socket):
        is_current = False
        while not self._sitting.is_over:
            message = await socket.receive(_SILENCE_SECONDS)
            if message.type != aiohttp.WSMsgType.TEXT:
                return
            frame = orjson.loads(message.data)
            match frame["type"]:
                case "state":
                    is_current = True
                    await self._take_state(frame["state"])
                    if self._unanswered:
                        await socket.send_json(self._unanswered)
                case "ack":
                    played, self._unanswered = self._unanswered, None
                    self._sitting.acknowledged[frame["request_id"]] = (played["card"], frame["seq"])
                    self._acknowledged_seq = frame["seq"]
                case "refusal":
                    if frame["status"] < 500:
                        self._unanswered = None
                    return
                case "heartbeat":
                    pass
                case _ if "seq" in frame:
                    self._take_event(frame)
            if is_current and self._is_to_play():
                await self._play_a_card(socket)

    def _is_to_play(self):
        sitting = self._sitting
        is_caught_up = not self._unanswered and sitting.seq >= self._acknowledged_seq
        return is_caught_up and self._turn == sitting.seat and not sitting.is_over

    async def _take_state(self, state):
        sitting = self._sitting
        sitting.seat, sitting.stake, sitting.seq = state["seat"], state["stake"], state["seq"]
        self._hand, self._turn = state.get("hand", []), state["turn"]
        # Below what was acknowledged only if the log lost it. The checker reports that.
        self._acknowledged_seq = min(self._acknowledged_seq, sitting.seq)
        sitting.result = state["result"]
        if state["status"] == "starting" and not state["revealed"]:
            await self._ask("ready", {"client_seed": self._seed})

    def _take_event(self, frame):
        sitting, now = self._sitting, asyncio.get_running_loop().time()
        sitting.frames.append(frame)
        sitting.seq = frame["seq"]
        if now - sitting.moved_at > _STALL_SECONDS and self._turn is not None:
            sitting.stalls.append((sitting.moved_at, now))
        sitting.moved_at = now
        if frame["type"] == "card_played" and frame["card"] in self._hand:
            self._hand.remove(frame["card"])
        self._hand = list(frame.get("hand", self._hand))
        self._turn = frame.get("turn", self._turn)
        if frame["type"] == "match_ended":
            sitting.result = frame["result"]

    async def _play_a_card(self, socket):
        await asyncio.sleep(self._habits.think_seconds())
        if self._random.random() < self._habits.leave_chance:
            self._sitting.left = (await self._ask("leave")).get("code") in (None, "already_left")
            return
        self._unanswered = {
            "type": "play",
            "card": self._random.choice(self._hand),
            "request_id": self._random.randbytes(8).hex(),
        }
        await socket.send_json(self._unanswered)

    async def _ask(self, what, body=None):
        return await self._witness.ask("POST", f"/v1/tables/{self._sitting.table_id}/{what}", body)
