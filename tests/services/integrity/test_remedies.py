"""Refunds and voids, on matches in Kahvehane."""

import asyncio

from tests.servers import slow_on_postgres
from tests.services.integrity.office import (
    abandoned_practice,
    balance,
    codes,
    first_admin,
    forfeited_match,
    sit_in_kahvehane,
    staked_match,
)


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


async def test_a_refund_ordered_while_the_wallet_is_down_is_paid_when_it_is_back(system, agent):
    path, (player, _) = await forfeited_match(system)
    system.databases["wallet"].is_down = True

    refund = await agent.post(f"{path}/refunds", account_id=player.account_id)
    system.databases["wallet"].is_down = False
    await system.advance(130)

    assert refund["paid"] is False
    assert await balance(player) == 10_000
    assert [one["paid"] for one in (await agent.get(path))["refunds"]] == [True]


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
