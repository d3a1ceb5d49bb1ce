"""What each player should have, worked out from the product's rules and none of the wallet's."""

from collections import Counter

from pisti_contracts.inbox_pb2 import ListNoticesRequest
from pisti_contracts.interfaces import InboxService
from pisti_contracts.league_pb2 import PrizeAwarded
from pisti_contracts.table_pb2 import TableClosed
from pisti_contracts.wallet_pb2 import LedgerPosted
from pisti_wallet.ledger import store as ledger_store

# Two losses from being turned away from Kahvehane.
WELCOME = 5_500
BONUS = 1_000
REFUND = 300
STAKE = 500
WINNINGS, VIP_WINNINGS = 950, 970


class ChipsModel:
    def __init__(self, account_ids, vip_id):
        self._account_ids = account_ids
        self._vip_id = vip_id
        # An account and an amount, by what makes the gift happen once.
        self.gifts = {}
        self.voided = set()
        self.refunds = set()

    async def check(self, system, *, is_at_rest):
        """While events are on their way, the wallet may lag but must be right as far as it goes."""
        records = await system.databases["wallet"].read(ledger_store.records)
        keys = {record.key for record in records}
        assert sum(record.amount + record.held for record in records) == 0, "chips made or lost"
        due = await self._due(system, lambda key: is_at_rest or key in keys)
        told = Counter()
        for posted in await system.published("wallet", LedgerPosted):
            told.update({entry.account: entry.amount for entry in posted.entries})
        for account_id in self._account_ids:
            purse = await system.databases["wallet"].read(ledger_store.purse_of, account_id)
            assert purse.balance + purse.held == due[account_id], "chips differ from those due"
            on_feed = told[account_id], told[f"held:{account_id}"]
            assert on_feed == (purse.balance, purse.held), "chips differ from those on the feed"
            assert min(purse.balance, purse.held) >= 0, "overdrawn"
            assert not (is_at_rest and purse.held), "a stake is held for ever"
            if is_at_rest:
                await _check_notices(system, account_id, records)

    async def _due(self, system, counts):
        due = Counter({one: WELCOME for one in self._account_ids if counts(f"welcome/{one}")})
        for account_id, amount in self.gifts.values():
            due[account_id] += amount
        for table_id, account_id in self.refunds:
            due[account_id] += REFUND * counts(f"grant/refund/{table_id}/{account_id}")
        for prize in await system.published("league", PrizeAwarded):
            due[prize.account_id] += prize.amount * counts(f"prize/{prize.key}")
        for closed in await system.published("table", TableClosed):
            table_id = closed.spec.table_id
            is_undone = table_id in self.voided and counts(f"void/{table_id}")
            is_played = closed.spec.stake and not closed.outcome.void_reason
            if is_played and counts(f"end/{table_id}") and not is_undone:
                for seat, result in zip(closed.spec.seats, closed.outcome.seats, strict=True):
                    winnings = VIP_WINNINGS if seat.account_id == self._vip_id else WINNINGS
                    due[seat.account_id] += winnings * result.won - STAKE
        return due


async def _check_notices(system, account_id, records):
    request = ListNoticesRequest(account_id=account_id, limit=100)
    notices = (await system.client(InboxService).list_notices(request)).page.notices
    told = [(one.kind, one.amount) for one in notices if one.kind in ("grant", "prize", "refund")]
    given = [
        ("refund" if one.key.startswith("grant/refund/") else one.kind, one.amount)
        for one in records
        if one.account == account_id and one.kind in ("grant", "prize")
    ]
    assert sorted(told) == sorted(given), "a gift is not told once"
