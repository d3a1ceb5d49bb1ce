"""Other games name a player by their subject at the provider."""

from pisti_contracts import accounts_pb2, membership_pb2, wallet_pb2
from pisti_contracts import protection_pb2 as pb
from pisti_contracts.interfaces import (
    AccountsService,
    MembershipService,
    ProtectionService,
    WalletService,
)
from tests.services.accounts.staking import code, refusal
from tests.support.players import PASSWORD
from tests.support.provider import LINK, UNLINK

ADA = {"outside_id": "auth0|ada"}


async def test_every_call_of_another_game_takes_the_outside_id(start_system, provider):
    site = await start_system(**provider.settings)
    ada = await provider.enter(site, ADA["outside_id"])
    membership, protection = site.client(MembershipService), site.client(ProtectionService)
    wallet = site.client(WalletService)

    # A key counts once, however the player is named.
    for named in (ADA, {"account_id": ada.account_id}):
        report = {"game": "okey", "key": "1", "amount": 300, **named}
        await membership.report_xp(membership_pb2.ReportXpRequest(report=report))
        await protection.report_spending(pb.ReportSpendingRequest(report=report))
        await wallet.grant(wallet_pb2.GrantRequest(key="order", amount=50, **named))
    until_ms = site.clock.now_ms() + 1000
    await membership.set_vip(
        membership_pb2.SetVipRequest(game="a", key="1", until_ms=until_ms, **ADA)
    )
    await membership.get_wardrobe(membership_pb2.GetWardrobeRequest(**ADA))
    await membership.choose_cosmetics(membership_pb2.ChooseCosmeticsRequest(**ADA))
    await protection.set_operator_limit(pb.SetOperatorLimitRequest(amount=900, **ADA))
    await protection.set_own_limit(pb.SetOwnLimitRequest(amount=800, **ADA))
    stake = {"amount": 100, **ADA}
    await protection.reserve_stake(pb.ReserveStakeRequest(table_id="0" * 26, stake=stake))

    found = await site.client(AccountsService).get_account(accounts_pb2.GetAccountRequest(**ADA))
    assert (found.account.account_id, found.account.xp) == (ada.account_id, 300)
    assert (await protection.check_stake(pb.CheckStakeRequest(stake=stake))).vip
    assert (await protection.get_protection(pb.GetProtectionRequest(**ADA))).protection.room == 400
    assert (await wallet.get_balance(wallet_pb2.GetBalanceRequest(**ADA))).balance == 10_050
    await protection.take_break(pb.TakeBreakRequest(days=1, **ADA))
    assert await code(protection.check_stake(pb.CheckStakeRequest(stake=stake))) == "on_break"
    await protection.self_exclude(pb.SelfExcludeRequest(months=6, **ADA))
    assert await code(protection.check_stake(pb.CheckStakeRequest(stake=stake))) == "self_excluded"


async def test_an_outside_id_that_names_nobody_is_refused(studio_on_either, provider):
    site = studio_on_either
    ada = await provider.enter(site, "ada")

    def look_up(**named):
        return site.client(AccountsService).get_account(accounts_pb2.GetAccountRequest(**named))

    for outside_id in ("ADA", "a\0", "x" * 100_000, ada.account_id):
        assert await code(look_up(outside_id=outside_id)) == "account_not_found"
    both = await refusal(look_up(outside_id="ada", account_id=ada.account_id))
    assert "not both" in both.detail
    await site.restart(oidc_issuer=None)
    assert "no identity provider" in (await refusal(look_up(outside_id="ada"))).detail


async def test_a_grant_that_is_repeated_after_an_unlink_is_known_as_paid(studio, provider):
    ada, wallet = await studio.sign_up(), studio.client(WalletService)
    await ada.post(LINK, id_token=provider.token(ADA["outside_id"]), password=PASSWORD)

    def grant(key="order", amount=50):
        return wallet.grant(wallet_pb2.GrantRequest(key=key, amount=amount, **ADA))

    first = await grant()
    await ada.post(UNLINK, password=PASSWORD)

    assert await grant() == first
    assert await code(grant(amount=60)) == "key_reused"
    assert await code(grant(key="another")) == "account_not_found"
    assert (await ada.get("/v1/wallet"))["balance"] == 10_050
