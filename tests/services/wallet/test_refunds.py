import asyncio

import pytest

from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.voids_pb2 import RefundOrdered
from pisti_contracts.wallet_pb2 import RefundAnswered
from pisti_wallet.grants import refunds
from tests.services.wallet.lounge import chips, grant, publish, published, wallet_faults

TABLE = "1" * 26


def order(player, amount=500):
    return RefundOrdered(table_id=TABLE, account_id=player.account_id, amount=amount)


async def refusals(system):
    return [answer.refusal for answer in await published(system, RefundAnswered)]


async def test_a_refund_is_paid_once_and_every_order_is_answered_without_accounts(system):
    ada = await system.sign_up()
    system.databases["accounts"].is_down = True
    for _ in range(2):
        await publish(system, order(ada))
    paid = RefundAnswered(table_id=TABLE, account_id=ada.account_id)
    assert await published(system, RefundAnswered) == [paid, paid]
    assert await chips(system, ada) == (10_500, 0)
    system.databases["accounts"].is_down = False
    assert await wallet_faults(system) == []


async def test_a_refund_s_line_has_its_table_and_a_grant_s_has_none(system):
    ada = await system.sign_up()
    await grant(system, ada, 1)
    await publish(system, order(ada))
    lines = (await ada.get("/v1/wallet/statement?limit=2"))["lines"]
    assert [(one["table_id"], one["reference"]) for one in lines] == [(TABLE, None), (None, None)]


async def test_a_refund_that_the_first_release_paid_by_a_call_is_not_paid_again(system):
    ada = await system.sign_up()
    await grant(
        system, ada, 500, f"refund/{TABLE}/{ada.account_id}", note=f"İade / refund: {TABLE}"
    )
    await publish(system, order(ada))
    assert (await refusals(system), await chips(system, ada)) == ([""], (10_500, 0))


@pytest.mark.parametrize(("amount", "code"), [(501, "key_reused"), (0, "invalid_request")])
async def test_an_order_that_cannot_be_paid_is_answered_with_the_reason(system, amount, code):
    ada = await system.sign_up()
    await publish(system, order(ada))
    await publish(system, order(ada, amount))
    assert (await refusals(system), await chips(system, ada)) == (["", code], (10_500, 0))


async def test_a_deleted_account_gets_no_refund_but_one_that_it_had_still_counts_as_paid(system):
    ada, can = await system.sign_up(), await system.sign_up()
    await publish(system, order(ada))
    for player in (ada, can):
        await publish(system, AccountDeleted(account_id=player.account_id))
        await publish(system, order(player))
    answers = await published(system, RefundAnswered)
    assert {one.account_id: one.refusal for one in answers} == {
        ada.account_id: "",
        can.account_id: "account_not_found",
    }


async def test_batches_of_refunds_in_opposite_orders_never_deadlock(system_on_either):
    system = system_on_either
    players = [await system.sign_up() for _ in range(4)]
    batches = [[order(player) for player in turn] for turn in [players, players[::-1]] * 2]
    runs = []

    def pay(transaction, batch):
        runs.append(batch)
        refunds.pay(transaction, batch, 0)

    await asyncio.gather(*(system.databases["wallet"].write(pay, batch) for batch in batches))
    assert len(runs) == len(batches), "the loser of a deadlock is run again"
    assert [await chips(system, player) for player in players] == [(10_500, 0)] * 4
