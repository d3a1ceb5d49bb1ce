"""A crowd shares its work, and each in it is still judged alone."""

import asyncio
from random import Random

import pytest
from sqlalchemy import event

from pisti_accounts.protection.api import ProtectionApi
from pisti_contracts.interfaces import MatchmakingService, ProtectionService, WalletService
from pisti_contracts.matchmaking_pb2 import JoinQueueRequest, StakesRequested
from pisti_contracts.protection_pb2 import (
    CheckStakesRequest,
    SetOwnLimitRequest,
    Stake,
    StakesReserved,
    TakeBreakRequest,
)
from pisti_contracts.table_pb2 import Outcome, TableClosed, TableSpec
from pisti_contracts.wallet_pb2 import GetBalancesRequest, StakesHeld
from pisti_matchmaking import consumers
from pisti_matchmaking.formation import claims
from pisti_matchmaking.formation import store as formations
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.queue import store as queue
from pisti_matchmaking.queue.rules.pairing import Pool
from pisti_matchmaking.settings import MatchmakingSettings
from pisti_platform.ids import new_id
from pisti_platform.refusals import Invalid, unavailable
from pisti_platform.storage.migrate import migrate
from pisti_platform.storage.sqlite import SqliteDatabase
from pisti_wallet.api import WalletApi
from tests.services.matchmaking.scenes import chips, members, our_faults, published, tables_of

NOW = Moment(1000, Random(1), MatchmakingSettings())


def statements_of_matches(transaction, people):
    """From the queue, through the stakes, to the end."""
    ids, statements = [new_id(0, NOW.random) for _ in range(people)], []
    event.listen(transaction.connection, "before_cursor_execute", lambda *_: statements.append(1))
    effects = consumers.main_effects(lambda: NOW)
    queue.join(transaction, NOW, Pool(2, "classic", "kahvehane"), list(map(queue.Join, ids)))
    tables = formations.among(transaction, [one.place for one in claims.among(transaction, ids)])
    assert len(tables) == people // 2
    effects.have(transaction, [StakesHeld(table_id=table_id) for table_id in tables])
    outcome = Outcome(ended_at_ms=NOW.now_ms, seats=[{}, {}])
    effects.have(transaction, [TableClosed(spec=t.spec, outcome=outcome) for t in tables.values()])
    assert claims.among(transaction, ids) == []
    return len(statements)


async def test_fifty_matches_take_as_many_statements_as_one(tmp_path):
    database = SqliteDatabase("matchmaking", tmp_path)
    await database.write(migrate, "matchmaking")

    one, fifty = [await database.write(statements_of_matches, people) for people in (2, 100)]

    await database.close()
    assert fifty == one


def record_calls(monkeypatch, calls, api, name, *, is_known=True):
    answer = getattr(api, name)

    async def recording(self, request):
        calls.append(name)
        if not is_known:
            raise unavailable("A replica of an older release")
        return await answer(self, request)

    monkeypatch.setattr(api, name, recording)


@pytest.mark.parametrize("is_upgraded", [True, False])
async def test_a_rush_on_a_lounge_shares_its_calls_and_each_gets_their_own_answer(
    system, monkeypatch, is_upgraded
):
    resting, *people = await members(system, 5)
    guest, calls = await system.guest(), []
    await system.client(ProtectionService).take_break(
        TakeBreakRequest(account_id=resting.account_id, days=1)
    )
    await system.settle()
    record_calls(monkeypatch, calls, WalletApi, "get_balances", is_known=is_upgraded)
    record_calls(monkeypatch, calls, ProtectionApi, "check_stakes", is_known=is_upgraded)
    record_calls(monkeypatch, calls, ProtectionApi, "check_stake")

    requests = [
        JoinQueueRequest(account_id=one.account_id, players=2, rules="cafe", lounge="kahvehane")
        for one in (resting, guest, people[0], *people)
    ]
    join = system.client(MatchmakingService).join_queue
    answers = await asyncio.gather(*map(join, requests), return_exceptions=True)
    await system.settle()

    codes = [getattr(answer, "code", None) for answer in answers]
    assert codes == ["on_break", "guest_account", None, "already_queued", *[None] * 3]
    assert sorted(calls) == [
        *["check_stake"] * (0 if is_upgraded else 7),
        "check_stakes",
        "get_balances",
    ]
    assert len(set(filter(None, await tables_of(people)))) == 2
    assert [await chips(one) for one in people] == [(9500, 500)] * 4
    assert await our_faults(system) == []


async def test_stakes_that_are_asked_for_together_cannot_pass_a_monthly_limit(system):
    (person,) = await members(system, 1)
    await system.client(ProtectionService).set_own_limit(
        SetOwnLimitRequest(account_id=person.account_id, amount=700)
    )
    now_ms, seats = system.clock.now_ms(), [{"account_id": person.account_id}, {}]

    def ask_twice(transaction):
        for _ in range(2):
            table_id = new_id(now_ms, system.random)
            spec = TableSpec(
                table_id=table_id,
                seats=seats,
                stake=500,
                open_by_ms=now_ms + 1000,
                lounge="kahvehane",
            )
            transaction.emit("one shard", StakesRequested(spec=spec))

    await system.databases["matchmaking"].write(ask_twice)
    await system.settle()

    answers = await published(system, StakesReserved)
    assert sorted(one.reservations[0].refusal for one in answers) == ["", "monthly_limit"]


async def test_the_calls_for_many_answer_in_order_and_refuse_what_they_cannot_take(system):
    (member,), unknown = await members(system, 1), new_id(0, Random(0))
    wallet, protection = system.client(WalletService), system.client(ProtectionService)
    ids = [unknown, member.account_id, unknown]

    balances = await wallet.get_balances(GetBalancesRequest(account_ids=ids))
    stakes = [Stake(account_id=one, amount=500) for one in ids]
    checked = await protection.check_stakes(CheckStakesRequest(stakes=stakes))

    assert [one.balance for one in balances.balances] == [0, 10_000, 0]
    assert [one.refusal.code for one in checked.checks] == [
        "account_not_found",
        "",
        "account_not_found",
    ]
    for account_ids in (["no id"], [unknown] * 1001):
        with pytest.raises(Invalid, match="account_ids"):
            await wallet.get_balances(GetBalancesRequest(account_ids=account_ids))
    for refused in ([Stake(outside_id="somebody")], stakes[:1] * 1001):
        with pytest.raises(Invalid, match="stakes"):
            await protection.check_stakes(CheckStakesRequest(stakes=refused))
