"""Four players in Kahvehane, and the staff. Each action is followed by the flow of its events."""

from contextlib import suppress

from pisti_contracts.interfaces import MembershipService, WalletService
from pisti_contracts.membership_pb2 import SetVipRequest
from pisti_contracts.table_pb2 import TableClosed, VoidReason
from pisti_contracts.voids_pb2 import MatchVoided, RefundOrdered
from pisti_contracts.wallet_pb2 import GrantRequest, StakesRefused
from pisti_platform.calendar import day_of
from pisti_platform.refusals import Conflict
from pisti_wiring.audit import faults_of
from tests.simulation.chips_model import BONUS, REFUND, WELCOME, ChipsModel
from tests.simulation.unruly_broker import UnrulySystem
from tests.support.shortcuts import copy_migrated

PLAYERS = 4
# Nobody plays a card, so the clock plays them all within MATCH_SECONDS.
SETTINGS = {
    "limit_raise_hours": 0,
    "welcome_chips": WELCOME,
    "bot_fill_seconds": 0.5,
    "turn_seconds": 0.005,
}
MATCH_SECONDS = 4
SEED_SECONDS = 10
HOLD_CHECK_SECONDS = 200
YEAR_MS = 365 * 86_400_000


class Club:
    async def open(self, data, postgres_url, random):
        self.random = random
        self.system = system = UnrulySystem(data, postgres_url, **SETTINGS)
        if not postgres_url:
            copy_migrated(data, system.services)
        await system.start()
        self.players = [await system.sign_up() for _ in range(PLAYERS)]
        account_ids = [player.account_id for player in self.players]
        until_ms = system.clock.now_ms() + YEAR_MS
        await system.client(MembershipService).set_vip(
            SetVipRequest(game="store", key="1", account_id=account_ids[0], until_ms=until_ms)
        )
        self.model = ChipsModel(account_ids, vip_id=account_ids[0])

    async def close(self):
        await self.system.close()
        await self.system.stop()

    async def flow(self):
        await self.system.flow(self.random)

    async def ask(self, number, method, path, **body):
        """A refusal is an answer like any other, but nothing may break."""
        answer = await self.players[number].call(method, path, body or None)
        assert answer.status < 500, answer.body
        return answer

    async def queue(self, numbers, size):
        for number in numbers:
            await self.ask(number, "POST", "/v1/queue", players=size, lounge="kahvehane")
        await self.system.advance(1)

    async def leave(self, numbers):
        for number in numbers:
            if await self.players[number].seated_at():
                await self.ask(number, "POST", "leave")
            else:
                await self.ask(number, "DELETE", "/v1/queue")

    async def play(self, leavers):
        for number, player in enumerate(self.players):
            if await player.seated_at():
                await self.ask(number, "POST", "ready", client_seed="ab")
        await self.leave(leavers)
        await self.system.advance(MATCH_SECONDS)

    async def claim_bonus(self, number):
        account_id = self.players[number].account_id
        await self.ask(number, "POST", "/v1/wallet/daily-bonus")
        self.model.gifts[account_id, day_of(self.system.clock.now_ms())] = account_id, BONUS

    async def grant(self, number, key, amount):
        account_id = self.players[number].account_id
        with suppress(Conflict):
            request = GrantRequest(key=key, account_id=account_id, amount=amount)
            await self.system.client(WalletService).grant(request)
        self.model.gifts.setdefault(key, (account_id, amount))

    async def refund(self, number, table_id):
        """As the integrity service does. The same order may be given again."""
        account_id = self.players[number].account_id
        order = RefundOrdered(table_id=table_id, account_id=account_id, amount=REFUND)
        await self.system.databases["integrity"].write(
            lambda transaction: transaction.emit(table_id, order)
        )
        self.model.refunds.add((table_id, account_id))

    async def void(self, age):
        """As the integrity service does. Age 0 is the last match that can be voided."""
        finished = [
            closed
            for closed in await self.system.published("table", TableClosed)
            if not closed.outcome.void_reason and closed.spec.table_id not in self.model.voided
        ]
        if finished:
            finished.sort(key=lambda closed: -closed.outcome.ended_at_ms)
            closed, now_ms = finished[age % len(finished)], self.system.clock.now_ms()
            event = MatchVoided(spec=closed.spec, outcome=closed.outcome, at_ms=now_ms)
            await self.system.databases["integrity"].write(
                lambda transaction: transaction.emit(closed.spec.table_id, event)
            )
            self.model.voided.add(closed.spec.table_id)

    async def audit(self):
        """What `pisti audit` runs, bar the service whose events are made up here."""
        databases = self.system.databases
        for service in sorted(databases.keys() - {"integrity"}):
            faults = [fault async for fault in faults_of(service, databases)]
            assert not faults, f"the audit of {service} says {faults}"

    async def come_to_rest(self):
        self.system.delayed = set()
        for number in range(PLAYERS):
            await self.ask(number, "DELETE", "/v1/queue")
        await self.flow()
        await self.system.advance(SEED_SECONDS + MATCH_SECONDS)
        await self.flow()
        await self.system.jump(HOLD_CHECK_SECONDS)
        await self.flow()

    async def count_what_happened(self):
        seen = self.system.seen
        seen["refused stakes"] = len(await self.system.published("wallet", StakesRefused))
        seen["voidings"] = len(self.model.voided)
        for closed in await self.system.published("table", TableClosed):
            reason = closed.outcome.void_reason
            if closed.spec.stake:
                seen[VoidReason.Name(reason) if reason else "settlements"] += 1
        return seen
