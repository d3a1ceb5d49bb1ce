"""Periodic work: pairing, lapses and clean-up. It reads first, so an idle service never writes."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final

from pisti_contracts.matchmaking_pb2 import Obstacle
from pisti_matchmaking import retention
from pisti_matchmaking.challenges import challenging
from pisti_matchmaking.challenges import store as challenges
from pisti_matchmaking.formation import claims, offers
from pisti_matchmaking.formation.claims import Claim
from pisti_matchmaking.lounges import rules as lounges
from pisti_matchmaking.lounges import stake_saga
from pisti_matchmaking.lounges.admission import Admission
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players import presence
from pisti_matchmaking.queue import store as queue_store
from pisti_matchmaking.queue import tickets
from pisti_matchmaking.rooms import store as rooms
from pisti_platform.clock_steps import ClockSteps
from pisti_platform.refusals import Unavailable
from pisti_platform.storage.database import Database, Transaction

# Other requests wait for one batch, not for the whole queue.
_BATCH: Final = 50

_Work = Callable[[Transaction, Moment], object]


class Sweeps:
    def __init__(
        self, database: Database, admission: Admission, now: Callable[[], Moment], steps: ClockSteps
    ) -> None:
        self._database = database
        self._admission = admission
        self._now = now
        self._steps = steps
        self._followed_ms = 0
        self._following = asyncio.Lock()

    async def pair(self) -> None:
        await self._follow_clock()
        groups = await self._database.read(queue_store.plan, self._now())
        for start in range(0, len(groups), _BATCH):
            await self._database.write(
                queue_store.seat, self._now(), groups[start : start + _BATCH]
            )

    async def wake_rested(self) -> None:
        """Apart from pairing, which must not wait for a wallet that is down."""
        rested = await self._database.read(tickets.due_a_check, self._now())
        for start in range(0, len(rested), _BATCH):
            await self.check_again(rested[start : start + _BATCH])

    async def check_again(self, rested: Sequence[Claim]) -> None:
        """A ticket that cannot be judged yet rests on, until the next sweep."""
        verdicts: dict[Claim, Obstacle | None] = {}

        async def judge(claim: Claim) -> None:
            denial = None
            with suppress(Unavailable):
                if claim.lounge:
                    lounge = lounges.find(self._now().settings, claim.lounge)
                    denial = await self._admission.denial(claim.account_id, lounge)
                if denial is None:
                    verdicts[claim] = None
                elif not (denial.held and denial.obstacle.code in lounges.PASSING_REFUSALS):
                    verdicts[claim] = denial.obstacle

        await asyncio.gather(*map(judge, rested))
        if verdicts:
            await self._database.write(queue_store.end_rests, self._now(), verdicts)

    async def announce_due(self) -> None:
        await self._sweep(
            (presence.fallen_silent, presence.mark_silent),
            (offers.run_out, offers.end_run_out),
            (challenges.run_out, challenging.end_run_out),
        )

    async def end_overdue(self) -> None:
        await self._sweep(
            (stake_saga.unanswered, stake_saga.give_up_on_unanswered),
            (tickets.unnoticed_step_ms, tickets.follow_unnoticed_step),
            (queue_store.lapsed, queue_store.drop_lapsed),
            (rooms.abandoned, rooms.sweep),
        )

    async def forget_old(self) -> None:
        await self._database.write(retention.forget_old, self._now())

    async def _sweep(self, *finds_and_ends: tuple[_Work, _Work]) -> None:
        await self._follow_clock()
        for find, end in finds_and_ends:
            if await self._database.read(find, self._now()):
                await self._database.write(end, self._now())

    async def _follow_clock(self) -> None:
        async with self._following:
            if step_ms := self._steps.total_ms() - self._followed_ms:
                await self._database.write(claims.follow_clock_step, step_ms, self._now().now_ms)
                self._followed_ms += step_ms
