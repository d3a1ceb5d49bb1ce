"""Refunds and voids, on matches in Kahvehane."""

import asyncio

from pisti_contracts.interfaces import WalletService
from pisti_contracts.voids_pb2 import RefundOrdered
from pisti_contracts.wallet_pb2 import GrantRequest
from pisti_integrity import schema
from pisti_integrity.cases import remedies
from pisti_integrity.staff import audit_trail
from tests.servers import slow_on_postgres
from tests.services.integrity.office import (
    abandoned_practice,
    as_time_passes,
    balance,
    codes,
    first_admin,
    forfeited_match,
    published,
    sit_in_kahvehane,
    staked_match,
)
from tests.support.players import PASSWORD
from tests.support.tampering import tamper


async def test_a_refund_is_paid_once_however_often_it_is_ordered(system_on_either):
    system = system_on_either
    agent = await first_admin(system)
    path, (player, other) = await forfeited_match(system)
    refunds, loser = f"{path}/refunds", player.account_id

    answers = await asyncio.gather(*(agent.post(refunds, account_id=loser) for _ in range(4)))

    assert {(one["amount"], one["paid"]) for one in answers} == {(500, True)}
    assert sorted(one["repeated"] for one in answers) == [False, True, True, True]
    assert await agent.refused(refunds, account_id=loser, amount=950) == (409, "already_refunded")
    assert [await balance(one) for one in (other, player)] == [9500, 10_000]
    assert await system.faults() == []


async def test_a_refund_goes_only_to_a_player_of_the_match_and_up_to_a_winners_share(system, agent):
    path, (player, _) = await forfeited_match(system)
    stranger = await system.sign_up()
    refunds, loser = f"{path}/refunds", player.account_id

    for order in (
        {"account_id": stranger.account_id},
        {"account_id": loser, "amount": 1001},
        {"account_id": loser, "amount": 0},
    ):
        assert await agent.refused(refunds, **order) == (422, "invalid_request")
    await agent.post(refunds, account_id=loser, amount=1000)

    assert [await balance(one) for one in (player, stranger)] == [10_500, 10_000]


async def test_a_refund_ordered_while_the_wallet_is_down_is_paid_once_it_is_back(system, agent):
    path, (player, _) = await forfeited_match(system)
    system.databases["wallet"].is_down = True

    refunds = [
        await as_time_passes(system, agent.post(f"{path}/refunds", account_id=player.account_id))
        for _ in range(2)
    ]
    system.databases["wallet"].is_down = False
    assert await system.faults() == []
    await system.advance(10)

    assert [(one["paid"], one["repeated"]) for one in refunds] == [(False, False), (False, True)]
    assert await balance(player) == 10_000
    assert [one["paid"] for one in (await agent.get(path))["refunds"]] == [True]
    assert len(await published(system, RefundOrdered)) == 1


async def test_a_deleted_account_takes_no_refund(system, agent):
    path, (player, _) = await forfeited_match(system)
    await player.post("/v1/me/deletion", password=PASSWORD)
    await system.settle()

    for _ in range(2):
        refusal = await agent.refused(f"{path}/refunds", account_id=player.account_id)
        assert refusal == (404, "account_not_found")

    assert (await agent.get(path))["refunds"] == []
    await agent.post(f"{path}/void", reason="x")
    await system.settle()
    assert await system.faults() == []


async def test_what_the_first_release_promised_is_ordered_and_paid_once(system_on_either):
    system, database = system_on_either, system_on_either.databases["integrity"]
    _, (unpaid, granted) = await forfeited_match(system)
    table_id = unpaid.table_id
    # That release had the wallet pay one, and was stopped before it marked the row.
    key, note = f"refund/{table_id}/{granted.account_id}", f"İade / refund: {table_id}"
    grant = GrantRequest(key=key, account_id=granted.account_id, amount=500, note=note)
    await system.client(WalletService).grant(grant)
    rows = [(table_id, one.account_id, 500, "root", 0, False, None) for one in (unpaid, granted)]
    rows.append((table_id, "paid before", 500, "root", 0, True, None))
    await database.write(lambda work: work.insert_rows(schema.refunds, rows))
    await database.write(audit_trail.write, 0, "root", audit_trail.deed("refund", table_id))
    assert await system.faults() == []

    await asyncio.gather(*(remedies.order_backlog(database) for _ in range(3)))
    await system.advance(11)

    assert [await balance(one) for one in (unpaid, granted)] == [10_000, 10_000]
    assert len(await published(system, RefundOrdered)) == 2
    assert all(one.paid for one in await database.read(remedies.refunds_of, table_id))
    assert await system.faults() == []


async def test_the_audit_finds_an_edited_refund(system, agent):
    path, (player, _) = await forfeited_match(system)
    await agent.post(f"{path}/refunds", account_id=player.account_id)
    await system.settle()

    tamper(system, "integrity", "UPDATE refunds SET amount = 1, paid = FALSE")

    ordered, paid = await system.faults()
    assert "not on file as it was ordered" in ordered
    assert "was paid, but is on file as unpaid" in paid


@slow_on_postgres
async def test_a_void_returns_every_stake_and_the_standings_once(system_on_either):
    system = system_on_either
    agent, match = await first_admin(system), await staked_match(system)

    voidings = await asyncio.gather(
        *(agent.post(f"{match.path}/void", reason=f"reason {n}") for n in range(4))
    )
    await system.settle()

    assert len({one["reason"] for one in voidings}) == 1
    assert [await balance(one) for one in (match.winner, match.loser)] == [10_000, 10_000]
    case = await agent.get(match.path)
    assert case["match"]["status"] == "voided"
    assert {"voiding_agrees", "payout_agrees", "standings_agree", "hash_agrees"} <= codes(
        case, "ok"
    )
    assert codes(case, "fault") | codes(case, "unchecked") == set()
    assert all(one["sp_undone"] == one["sp_change"] for one in case["standings"])
    late = await agent.refused(f"{match.path}/refunds", account_id=match.loser.account_id)
    assert late == (409, "match_voided")
    assert await system.faults() == []


async def test_voiding_a_refunded_match_must_be_asked_for_twice(system, agent):
    path, (player, _) = await forfeited_match(system)
    await agent.post(f"{path}/refunds", account_id=player.account_id)

    assert await agent.refused(f"{path}/void", reason="x") == (409, "already_refunded")
    await agent.post(f"{path}/void", reason="x", despite_refunds=True)
    await system.settle()

    assert await balance(player) == 10_500


async def test_a_running_match_takes_no_remedy(system, agent):
    player, _ = await sit_in_kahvehane(system)
    path = f"/v1/staff/matches/{player.table_id}"

    assert await agent.refused(f"{path}/void", reason="x") == (409, "match_not_over")
    refund = await agent.refused(f"{path}/refunds", account_id=player.account_id)
    assert refund == (409, "match_not_over")


async def test_an_unstaked_match_takes_no_refund_and_an_undealt_one_no_void(system, agent):
    played = await abandoned_practice(system)
    undealt = await (await system.guest()).practice(dealt=False)
    await undealt.post("leave")

    refunds = f"/v1/staff/matches/{played.table_id}/refunds"
    assert await agent.refused(refunds, account_id=played.account_id) == (409, "nothing_staked")
    void = f"/v1/staff/matches/{undealt.table_id}/void"
    assert await agent.refused(void, reason="x") == (409, "never_dealt")
    assert codes(await agent.get(f"/v1/staff/matches/{undealt.table_id}"), "fault") == set()
