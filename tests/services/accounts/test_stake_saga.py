import jwt
import pytest

from pisti_contracts.protection_pb2 import StakesReserved
from pisti_contracts.wallet_pb2 import StakesRefused
from tests.services.accounts.staking import (
    accounts_faults,
    publish,
    published,
    reserve,
    set_vip,
)
from tests.services.accounts.test_bans import ban
from tests.services.wallet.lounge import BOT, OPEN_WITHIN_SECONDS, request_for
from tests.support.players import PASSWORD


def session_of(player):
    return jwt.decode(player.token, options={"verify_signature": False})["sid"]


async def ask(site, request):
    """What accounts says of each person: the refusal, and whether they are a VIP."""
    await publish(site, request.spec.table_id, request)
    return [
        [(one.refusal, one.vip) for one in answer.reservations]
        for answer in await published(site, StakesReserved)
        if answer.spec == request.spec
    ]


async def staked(*players):
    return [(await player.get("/v1/me/protection"))["staked"] for player in players]


async def test_each_persons_stake_is_reserved_with_whether_they_are_a_vip(site_on_either):
    site = site_on_either
    ada, can = await site.sign_up(), await site.sign_up()
    await set_vip(can, site.clock.now_ms() + 1)
    request = request_for(site, ada, BOT, can, BOT, session_ids={ada.account_id: session_of(ada)})

    assert await ask(site, request) == [[("", False), ("", True)]]
    assert await staked(ada, can) == [500, 500]
    assert await accounts_faults(site) == []


async def test_one_refusal_reserves_nobodys_stake_even_while_the_wallet_is_silent(site):
    ada, can = await site.sign_up(), await site.sign_up()
    await can.post("/v1/me/limit", amount=499)
    site.databases["wallet"].writes_may_pass.clear()

    assert await ask(site, request_for(site, ada, can)) == [[("", False), ("monthly_limit", False)]]
    assert await staked(ada, can) == [0, 0]
    site.databases["wallet"].writes_may_pass.set()


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        (lambda one: one.delete("/v1/sessions/current"), "signed_out"),
        (ban, "account_banned"),
        (lambda one: one.post("/v1/me/deletion", password=PASSWORD), "account_not_found"),
    ],
)
async def test_nobody_is_staked_for_a_session_that_has_ended(site, change, refusal):
    ada = await site.sign_up(username="Ada")
    await site.visitor().post("/v1/sessions", username="Ada", password=PASSWORD)
    request = request_for(site, ada, BOT, session_ids={ada.account_id: session_of(ada)})
    await change(ada)
    assert await ask(site, request) == [[(refusal, False)]]


async def test_another_players_session_stakes_nobody(site):
    ada, can = await site.sign_up(), await site.sign_up()
    request = request_for(site, ada, BOT, session_ids={ada.account_id: session_of(can)})
    assert await ask(site, request) == [[("signed_out", False)]]


async def test_a_late_request_reserves_nothing_and_one_from_history_gets_no_answer(site):
    ada = await site.sign_up()
    late, old = request_for(site, ada, BOT), request_for(site, ada, BOT)
    await publish(site, old.spec.table_id, StakesRefused(table_id=old.spec.table_id))
    await site.jump(OPEN_WITHIN_SECONDS + 1)

    assert (await ask(site, late), await ask(site, old)) == ([[]], [])
    assert await staked(ada) == [0]


async def test_a_stake_that_an_older_wallet_reserved_by_a_call_counts_once(site):
    ada = await site.sign_up()
    await ada.post("/v1/me/limit", amount=500)
    request = request_for(site, ada, BOT)
    await reserve(ada, request.spec.table_id)

    assert await ask(site, request) == [[("", False)]]
    assert await staked(ada) == [500]
