import asyncio

import pytest

from pisti_contracts import account_admin_pb2 as pb
from pisti_contracts.interfaces import AccountAdminService
from tests.services.accounts.staking import HOUR, accounts_faults, check, code, published, refusal
from tests.support.players import PASSWORD


async def ban(player, key="k1", reason="Chip dumping", **term):
    request = pb.BanAccountRequest(key=key, account_id=player.account_id, reason=reason, **term)
    answer = await player.site.client(AccountAdminService).ban_account(request)
    await player.site.settle()
    return answer.standing


async def lift(player, key="k2"):
    request = pb.LiftBanRequest(key=key, account_id=player.account_id)
    return (await player.site.client(AccountAdminService).lift_ban(request)).standing


async def find(site, query):
    request = pb.FindAccountRequest(query=query)
    return (await site.client(AccountAdminService).find_account(request)).standing


def sign_in(site, password=PASSWORD):
    return site.visitor().call("POST", "/v1/sessions", {"username": "İrem", "password": password})


async def test_an_account_is_found_by_its_id_or_by_its_name_as_typed(site_on_either):
    site = site_on_either
    player = await site.sign_up(username="İrem")
    await site.sign_up(username=player.account_id)
    await player.post("/v1/me/limit", amount=900)
    for query in (" irem ", player.account_id.upper()):
        standing = await find(site, query)
        assert standing.account.account_id == player.account_id
        assert standing.protection.monthly_limit == 900
    for query in ("", "kimse", "a\0b", "%"):
        assert await code(find(site, query)) == "account_not_found"


async def test_a_ban_is_told_to_whoever_knows_the_password_until_it_runs_out(site):
    player = await site.sign_up(username="İrem")
    until_ms = site.clock.now_ms() + 2 * HOUR * 1000
    await ban(player, reason=" Chip\ndumping ", hours=2)

    told = await sign_in(site)
    assert told.refusal == (403, "account_banned")
    assert (told.body["reason"], told.body["until_ms"]) == ("Chip dumping", until_ms)
    assert (await sign_in(site, "not the password")).refusal == (401, "wrong_credentials")
    assert await code(check(player)) == "account_banned"

    await site.jump(2 * HOUR)
    assert (await sign_in(site)).status == 201
    assert await code(check(player)) is None


async def test_a_ban_for_good_holds_until_it_is_lifted_and_repeats_change_nothing(site_on_either):
    site = site_on_either
    player = await site.sign_up(username="İrem")
    await asyncio.gather(*(ban(player) for _ in range(4)))
    await site.jump(10_000 * HOUR)
    assert (await sign_in(site)).body["until_ms"] is None

    await lift(player)
    standing = await ban(player)
    assert not standing.HasField("ban")
    assert [one.lifted_at_ms for one in standing.bans] == [site.clock.now_ms()]
    assert (await sign_in(site)).status == 201

    await ban(player, key="k3", reason="Again")
    assert (await lift(player)).ban.reason == "Again"
    assert len(await published(site, pb.AccountBanned)) == 2
    assert await accounts_faults(site) == []


async def test_a_key_serves_one_order(site):
    player, other = await site.guest(), await site.guest()
    await ban(player)
    for attempt in (ban(other), ban(player, hours=1), ban(player, reason="x"), lift(player, "k1")):
        assert await code(attempt) == "key_reused"
    assert (await other.call("GET", "/v1/me")).status == 200


async def test_a_malformed_order_bans_nobody(site):
    player = await site.guest()
    for field, value in [("hours", 0), ("reason", " "), ("reason", "a\0"), ("key", "")]:
        assert (await refusal(ban(player, **{field: value}))).facts == {"field": field}
    assert (await player.call("GET", "/v1/me")).status == 200


@pytest.mark.parametrize("lounge", [None, "kahvehane"])
async def test_a_ban_ends_a_ticket(system, lounge):
    banned, other = await system.sign_up(), await system.sign_up()
    await banned.queue(lounge=lounge)
    await ban(banned)
    await other.queue(lounge=lounge)
    await system.advance(1)
    assert await other.seated_at() is None


async def test_a_ban_stops_a_guests_token_and_sockets_and_ends_a_place_in_a_room(system):
    code, (host, member) = await system.room()
    seated, _ = await system.table()
    stream = await seated.connect()

    await ban(host)
    await ban(seated, key="k2")

    assert await stream.closed_with() == 4401
    assert (await host.call("GET", "/v1/me")).refusal == (403, "account_banned")
    room = await member.get(f"/v1/rooms/{code}")
    assert (room["seats"][0], room["host_seat"]) == (None, 1)
