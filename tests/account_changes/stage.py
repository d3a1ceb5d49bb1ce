"""Runs many scenes side by side on one system, and moves the clock for all of them.

Time stands still while any scene has work to do, so no scene is hurried by another. When all are
waiting, the stage grants the least of their wishes: to settle, to finish matches, or to pass time.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import asynccontextmanager
from enum import IntEnum
from typing import NamedTuple

from tests.support.players import PASSWORD, Player, registration
from tests.support.system import settle

_TURN_SECONDS = 0.001
_CARDS_IN_A_HAND = 48
_MOST_HANDS = 40
# Scenes that make requests at once.
_AT_ONCE = 6
_RULE_SETS = ("classic", "cafe", "partnership")
# Every loop that a scene waits for runs at least so often.
TICK_SECONDS = 5

SETTINGS = {
    "pace": 0,
    "rate_limits": False,
    "commit_gap_seconds": 0,
    "http_idle_seconds": 3600,
    # A card is played for each step of the clock, so a match stands still when the clock does.
    "turn_seconds": _TURN_SECONDS,
    # Any two tickets of a pool are paired at once.
    "any_rating_seconds": 0,
    # More lounges with one stake give more pools, so that scenes seldom wait for one.
    "stake_kapalicarsi": 500,
    "stake_saray_bahcesi": 500,
    "stake_has_oda": 500,
    "same_opponent_matches": 2,
    # The two players of a match are a group of their own.
    "league_group_size": 2,
    "league_movers": 1,
    "league_grace_seconds": 0,
    "tournament_schedule": "off",
    "tournament_break_seconds": 0,
    "store_url": "https://shop.example.org/",
    "staff_session_hours": 720,
    "collusion_matches_per_round": 0,
}


class Member(Player):
    """A full account, in one of its sessions."""

    def __init__(self, site, name, session):
        super().__init__(site, session["token"], session["account_id"])
        self.name = name
        self.password = PASSWORD
        self.staff_path = f"/v1/staff/players/{self.account_id}"

    async def signed_in_again(self):
        """In a new session, or None if they are not let in."""
        credentials = {"username": self.name, "password": self.password}
        answer = await self.site.visitor().call("POST", "/v1/sessions", credentials)
        if answer.status in (401, 403):
            return None
        assert answer.status < 300, answer.body
        again = Member(self.site, self.name, answer.body)
        again.password, again.table_id = self.password, self.table_id
        return again

    async def put(self, path, /, **body):
        return await self._succeed("PUT", path, body)


class _Kind(IntEnum):
    SETTLE = 0
    PLAY_OUT = 1
    TIME = 2


class _Wish(NamedTuple):
    kind: _Kind
    at_ms: int
    is_over: Callable[[], Awaitable[bool]] | None
    granted: asyncio.Event

    @property
    def order(self):
        return self.kind, self.at_ms


class Stage:
    """On a `System` or a `Cluster`. Outside `run`, it serves a test as its only scene."""

    def __init__(self, site, staff):
        self.site = site
        self._staff = staff
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._scenes = 0
        self._wishes = []
        self._stirred = asyncio.Event()
        self._taken_pools = set()

    @property
    def now_ms(self):
        return self.site.clock.now_ms()

    async def run(self, scenes):
        """Gives what each coroutine returned or raised."""
        self._scenes = len(scenes)
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(self._perform(scene)) for scene in scenes]
            await self._conduct()
        return [task.result() for task in tasks]

    async def settle(self):
        """Until every event has reached every service. No time passes."""
        await self._wait(_Kind.SETTLE)

    async def play_out(self, player):
        """Until the computer has played every card of this player's match."""

        async def is_over():
            return bool((await player.state())["result"])

        await self._wait(_Kind.PLAY_OUT, is_over=is_over)

    async def wait_until(self, at_ms):
        await self._wait(_Kind.TIME, at_ms)

    async def pass_time(self, seconds):
        await self.wait_until(self.now_ms + seconds * 1000)

    @asynccontextmanager
    async def pool(self, lounge=None):
        """Gives the choices of a Tekli queue in which no other scene has a ticket."""
        while not (free := [one for one in _RULE_SETS if (lounge, one) not in self._taken_pools]):
            await self.settle()
        self._taken_pools.add((lounge, free[0]))
        try:
            yield {"players": 2, "rules": free[0], "lounge": lounge, "people_only": True}
        finally:
            self._taken_pools.remove((lounge, free[0]))

    async def member(self, **changes):
        form = registration(**changes)
        session = await self.site.visitor().post("/v1/accounts", **form)
        return Member(self.site, form["username"], session)

    async def order(self, method, path, **body):
        """As an admin in the staff console."""
        answer = await self._staff.call(method, path, body or None)
        assert answer.status < 300, answer.body
        return answer.body

    async def _perform(self, scene):
        await self._turns.acquire()
        try:
            return await scene
        except Exception as failure:
            return failure
        finally:
            self._turns.release()
            self._scenes -= 1
            self._stirred.set()

    async def _wait(self, kind, at_ms=0, is_over=None):
        wish = _Wish(kind, at_ms, is_over, asyncio.Event())
        if not self._scenes:
            await self._grant([wish])
            return
        self._wishes.append(wish)
        self._stirred.set()
        self._turns.release()
        try:
            await wish.granted.wait()
        finally:
            await self._turns.acquire()

    async def _conduct(self):
        while self._scenes:
            if len(self._wishes) < self._scenes:
                self._stirred.clear()
                await self._stirred.wait()
                continue
            least = min(wish.order for wish in self._wishes)
            due = [wish for wish in self._wishes if wish.order == least]
            self._wishes = [wish for wish in self._wishes if wish.order != least]
            await self._grant(due)

    async def _grant(self, wishes):
        await self.site.settle()
        kind, at_ms = wishes[0].order
        if kind is _Kind.PLAY_OUT:
            await self._play_cards([wish.is_over for wish in wishes])
        elif kind is _Kind.TIME:
            await self._step(max(0, at_ms - self.now_ms) / 1000)
        if kind is not _Kind.SETTLE:
            await self.site.settle()
        for wish in wishes:
            wish.granted.set()

    async def _play_cards(self, matches):
        for _ in range(_MOST_HANDS):
            for _ in range(_CARDS_IN_A_HAND):
                await self._step(_TURN_SECONDS)
            while matches and await matches[-1]():
                matches.pop()
            if not matches:
                return
        raise AssertionError("a match does not end")

    async def _step(self, seconds):
        self.site.clock.jump(seconds)
        await self.site.clock.tasks.finish()
        # A table's timer only hands its card to the batch loop.
        await settle([self.site.databases["table"]])
