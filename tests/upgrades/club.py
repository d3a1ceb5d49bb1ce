"""What the people of a small club do around an upgrade, and what they should have in the end."""

import asyncio
import secrets
from collections import Counter

from pisti_contracts.matchmaking_pb2 import StakesRequested, TableFormed
from pisti_contracts.table_pb2 import TableClosed
from pisti_contracts.wallet_pb2 import StakesHeld
from tests.services.chat.talk import ABUSE, put
from tests.services.integrity import office
from tests.support.players import on_turn, play_out, registration
from tests.upgrades.two_releases import eventually

WELCOME, STAKE, WINNINGS, GRANT = 10_000, 500, 450, 777
READERS_OF_TABLES = ("wallet", "accounts", "matchmaking", "league", "integrity")


class Club:
    def __init__(self, cluster):
        self.cluster = cluster
        self.players = []
        self.guests = []
        # By account, worked out from what the players were shown.
        self.balances = Counter()
        self.played_tables = set()
        # By the event that was left unconsumed, the table that is forming and its players.
        self.forming = {}

    async def pair(self):
        pair = [await self.cluster.sign_up() for _ in range(2)]
        self.players += pair
        self.balances.update({player.account_id: WELCOME for player in pair})
        return pair

    async def queue(self, pair, rules="classic"):
        for player in pair:
            await player.queue(rules=rules, lounge="kahvehane")

    async def sit(self, pair):
        """Gives them in seat order, with the first hand dealt."""
        await self.queue(pair)
        await asyncio.gather(*map(self.take_seat, pair))
        return pair if (await pair[0].state())["seat"] == 0 else pair[::-1]

    async def take_seat(self, player):
        async def is_seated():
            assert await player.seated_at()

        await eventually(is_seated, seconds=600)
        await player.send_seed()

    async def finish(self, pair):
        """Gives the winner and the loser."""
        ends = await play_out(pair)
        for player, end in zip(pair, ends, strict=True):
            assert end["status"] == "finished"
            self.balances[player.account_id] += WINNINGS if end["result"]["won"] else -STAKE
        self.played_tables.add(pair[0].table_id)
        return pair if ends[0]["result"]["won"] else pair[::-1]

    async def forfeit(self, player):
        """Sits down with whoever comes, and leaves after the deal."""

        async def is_dealt():
            assert (await player.state())["status"] == "playing"

        await self.take_seat(player)
        await eventually(is_dealt)
        answer = await player.call("POST", "leave", {})
        assert answer.status == 200 or answer.body["code"] == "already_left", answer.body
        self.balances[player.account_id] -= STAKE
        self.played_tables.add(player.table_id)

    async def make_history(self):
        """Finished matches, a refund, a void, a grant, a ban, a block, a warning and a report."""
        self.admin = admin = await self.cluster.first_admin()
        await office.hire(admin, "support")
        self.guests = [await self.cluster.guest() for _ in range(2)]
        await (await self.guests[0].practice(level="easy")).post("leave")
        self.played_tables.add(self.guests[0].table_id)

        self.blocker, self.rude = pair = await self.sit(await self.pair())
        assert await self.rude.refused("chat", text=ABUSE) == (422, "message_blocked")
        await self.blocker.post("reports", seat=1, reason="abuse")
        await put(self.blocker, "blocks/1")
        winner, loser = await self.finish(pair)
        self.refunded_table = loser.table_id
        await self._staff_do(f"matches/{loser.table_id}/refunds", account_id=loser.account_id)
        self.balances[loser.account_id] += STAKE
        grant = {"key": secrets.token_hex(8), "amount": GRANT}
        await self._staff_do(f"players/{winner.account_id}/grants", **grant)
        self.balances[winner.account_id] += GRANT

        await self.queue(leavers := await self.pair())
        await asyncio.gather(*map(self.forfeit, leavers))
        await self._staff_do(f"matches/{leavers[0].table_id}/void", reason="Both lost their link.")
        self.balances.update({player.account_id: STAKE for player in leavers})

        self.banned_form = registration()
        self.banned = await self.cluster.sign_up(**self.banned_form)
        self.balances[self.banned.account_id] = WELCOME
        ban = {"reason": "Abuse"}
        answer = await admin.call("PUT", f"/v1/staff/players/{self.banned.account_id}/ban", ban)
        assert answer.status == 200, answer.body

    async def begin_match(self):
        pair = await self.sit(await self.pair())
        for _ in range(60):
            await (await on_turn(pair))[0].play()
        return pair

    async def leave_every_stage_unconsumed(self):
        cluster = self.cluster
        closing, formed, held, requested = [await self.pair() for _ in range(4)]

        await cluster.stop_consumer("table", "matchmaking")
        closing = await self.sit(closing)
        for reader in READERS_OF_TABLES:
            await cluster.stop_consumer(reader, "table")
        await self.finish(closing)
        closed_table = (await self._published(TableClosed, closing)).table_id

        # Each has a rule set of its own, so that they are paired alike if they queue again.
        await self.queue(formed, "classic")
        self.forming["TableFormed"] = await self._published(TableFormed, formed), formed

        await cluster.stop_consumer("matchmaking", "wallet")
        await cluster.stop_consumer("wallet", "matchmaking")
        await self.queue(held, "cafe")
        self.forming["StakesHeld"] = (spec := await self._published(StakesRequested, held)), held

        async def is_held():
            assert spec.table_id in [one.table_id for one in await cluster.in_kafka(StakesHeld)]

        await eventually(is_held)
        await self.queue(requested, "partnership")
        spec = await self._published(StakesRequested, requested)
        self.forming["StakesRequested"] = spec, requested

        await self._check_unconsumed(closed_table)

    async def _check_unconsumed(self, closed_table):
        cluster = self.cluster
        ids = {event: spec.table_id for event, (spec, _) in self.forming.items()}
        for event, reader, source in (
            ("StakesRequested", "wallet", "matchmaking"),
            ("StakesHeld", "matchmaking", "wallet"),
            ("TableFormed", "table", "matchmaking"),
        ):
            assert (event, ids[event]) in await cluster.unread_by(reader, source)
        for reader in READERS_OF_TABLES:
            assert ("TableClosed", closed_table) in await cluster.unread_by(reader, "table")
        # No call has gone ahead of its consumer.
        for source, event in (("wallet", "StakesRequested"), ("table", "TableFormed")):
            answers = f"SELECT type FROM pisti_{source}.outbox WHERE key = $1"
            assert await cluster.query(answers, ids[event]) == []

    async def _published(self, event, pair):
        """The table of these two, once this event about it is in Kafka."""

        async def find():
            specs = [one.spec for one in await self.cluster.in_kafka(event)]
            theirs = [s for s in specs if pair[0].account_id in (x.account_id for x in s.seats)]
            assert theirs
            return theirs[0]

        return await eventually(find)

    async def _staff_do(self, path, **body):
        """As soon as the services have heard of the match."""

        async def attempt():
            answer = await self.admin.call("POST", f"/v1/staff/{path}", body)
            assert answer.status == 200, answer.body

        await eventually(attempt)
