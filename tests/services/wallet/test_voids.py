import asyncio

import pytest

from pisti_contracts import wallet_pb2 as pb
from pisti_contracts.interfaces import WalletService
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.table_pb2 import VOID_REASON_LEFT_EARLY, VOID_REASON_NOT_OPENED
from pisti_platform.refusals import Invalid
from pisti_wallet.ledger.rules import House
from pisti_wallet.stakes import store as holds
from tests.services.wallet.lounge import (
    BOT,
    announced,
    chips,
    closed,
    finish,
    house,
    publish,
    request_for,
    sit,
    void,
    voided,
    wallet_faults,
)


async def ledger_of(system, table_id):
    request = pb.GetTableLedgerRequest(table_id=table_id)
    return await system.client(WalletService).get_table_ledger(request)


async def statement(player):
    lines = (await player.get("/v1/wallet/statement"))["lines"]
    return [(line["kind"], line["amount"]) for line in lines]


async def lose(system, player, stake):
    await finish(system, await sit(system, player, BOT, stake=stake, minimum_balance=0), winner=1)


@pytest.mark.parametrize("order", [(finish, void, void), (void, finish, void)])
async def test_a_voided_match_returns_every_stake_once_whichever_event_comes_first(system, order):
    ada, can = await system.sign_up(), await system.sign_up()
    table = await sit(system, ada, can)
    for hear in order:
        await hear(system, table, winner=0)

    assert await chips(system, ada) == await chips(system, can) == (10_000, 0)
    assert (await statement(ada))[:3] == [("voided", -450), ("won", 950), ("stake", -500)]
    assert (await statement(can))[:3] == [("voided", 500), ("lost", 0), ("stake", -500)]
    assert await house(system, House.COMMISSION) == 0
    payout = await ada.get(f"/v1/wallet/tables/{table.table_id}")
    assert payout == {"status": "returned", "stake": 500, "paid": 500, "commission": 0}
    assert [type(one) for one in await announced(system, table)] == [
        pb.StakesHeld,
        pb.StakesReturned,
    ]
    assert await wallet_faults(system) == []


async def test_voiding_repays_a_leaver_and_undoes_what_the_bots_won(system):
    ada, can = await system.sign_up(), await system.sign_up()
    table = await sit(system, ada, BOT, can, BOT)
    await finish(system, table, winner=0, left=[2])
    await void(system, table, winner=0, left=[2])
    assert await chips(system, ada) == await chips(system, can) == (10_000, 0)
    assert await house(system, House.BOTS) == 0
    assert await wallet_faults(system) == []


async def test_the_house_makes_up_winnings_that_are_spent_and_leaves_no_debt(system):
    ada, can = await system.sign_up(), await system.sign_up()
    table = await sit(system, ada, can)
    await finish(system, table, winner=0)
    await lose(system, ada, 10_000)
    await sit(system, ada, BOT, stake=350, minimum_balance=0)

    await void(system, table, winner=0)
    assert (await chips(system, ada), await chips(system, can)) == ((0, 350), (10_000, 0))
    assert await house(system, House.WRITE_OFFS) == -350
    assert (await ledger_of(system, table.table_id)).written_off == 350
    assert (await ada.post("/v1/wallet/daily-bonus"))["line"]["balance"] == 1000
    assert await wallet_faults(system) == []


async def test_two_voidings_in_one_batch_do_not_take_the_same_chips(system):
    ada = await system.sign_up()
    tables = [await sit(system, ada, BOT) for _ in range(2)]
    for table in tables:
        await finish(system, table, winner=0)
    await lose(system, ada, 10_400)
    await system.databases["wallet"].write(holds.void, [voided(t, winner=0) for t in tables], 0)
    assert (await chips(system, ada), await house(system, House.WRITE_OFFS)) == ((0, 0), -400)


async def test_a_match_between_deleted_accounts_can_be_voided(system):
    ada, can = await system.sign_up(), await system.sign_up()
    table = await sit(system, ada, can)
    await finish(system, table, winner=0)
    for player in (ada, can):
        await publish(system, AccountDeleted(account_id=player.account_id))
    await void(system, table, winner=0)
    assert await chips(system, ada) == await chips(system, can) == (0, 0)
    assert await wallet_faults(system) == []


async def test_voiding_moves_nothing_if_nothing_was_staked_or_it_went_back_already(system):
    ada = await system.sign_up()
    await void(system, request_for(system, ada, BOT, stake=0).spec, winner=1)
    returned = await sit(system, ada, BOT)
    await finish(system, returned, void=VOID_REASON_LEFT_EARLY)
    await void(system, returned, void=VOID_REASON_LEFT_EARLY)
    assert await statement(ada) == [("released", 500), ("stake", -500), ("welcome", 10_000)]
    assert await wallet_faults(system) == []


async def test_voidings_that_race_with_the_settlement_refund_once(system_on_either):
    system = system_on_either
    ada, can = await system.sign_up(), await system.sign_up()
    table = await sit(system, ada, can, BOT, BOT)
    steps = [(holds.void, [voided(table, winner=0)]), (holds.end, [closed(table, winner=0)])] * 4
    await asyncio.gather(*(system.databases["wallet"].write(*step, 0) for step in steps))
    assert await chips(system, ada) == await chips(system, can) == (10_000, 0)
    assert len(await announced(system, table)) == 2


async def test_staff_see_a_tables_entries_in_order_with_the_houses_side(system_on_either):
    system = system_on_either
    ada = await system.sign_up()
    table = await sit(system, ada, BOT)
    await void(system, table, winner=0)

    found = await ledger_of(system, f" {table.table_id.upper()} ")
    assert dict(found.commission_rates) == {ada.account_id: 500}
    assert [(one.account, one.line.kind, one.line.amount) for one in found.entries] == [
        (ada.account_id, pb.LINE_KIND_STAKE, -500),
        (House.BOTS, pb.LINE_KIND_STAKE, -500),
        (ada.account_id, pb.LINE_KIND_WON, 950),
        (House.BOTS, pb.LINE_KIND_SETTLED, 0),
        (House.COMMISSION, pb.LINE_KIND_SETTLED, 50),
        (ada.account_id, pb.LINE_KIND_VOIDED, -450),
        (House.BOTS, pb.LINE_KIND_VOIDED, 500),
        (House.COMMISSION, pb.LINE_KIND_VOIDED, -50),
    ]


async def test_staff_see_what_became_of_a_hold(system):
    ada = await system.sign_up()
    held, settled, released, expired, undone = [await sit(system, ada, BOT) for _ in range(5)]
    refused = await sit(system, ada, BOT, stake=5_000)
    await finish(system, settled, winner=1)
    await finish(system, released, void=VOID_REASON_LEFT_EARLY)
    await finish(system, expired, void=VOID_REASON_NOT_OPENED)
    await void(system, undone, winner=1)
    for table, status in [
        (request_for(system, ada, BOT).spec, pb.HOLD_STATUS_UNSPECIFIED),
        (refused, pb.HOLD_STATUS_REFUSED),
        (held, pb.HOLD_STATUS_HELD),
        (settled, pb.HOLD_STATUS_SETTLED),
        (released, pb.HOLD_STATUS_RELEASED),
        (expired, pb.HOLD_STATUS_EXPIRED),
        (undone, pb.HOLD_STATUS_VOIDED),
    ]:
        assert (await ledger_of(system, table.table_id)).status == status
    with pytest.raises(Invalid, match="table_id: must"):
        await ledger_of(system, "nonsense\0")
