"""What a banned player can still do, and what the feed and the gateways hear of a ban."""

import pytest

from pisti_contracts import account_admin_pb2 as pb
from pisti_contracts import accounts_pb2
from pisti_contracts.interfaces import AccountsService
from pisti_gateway import app as gateway
from pisti_platform.storage import outbox
from tests.services.accounts.staking import DAY, HOUR, accounts_faults, code, published
from tests.services.accounts.test_bans import ban, lift, sign_in
from tests.services.accounts.test_friends import presence
from tests.services.accounts.test_stake_saga import session_of
from tests.services.integrity.office import first_admin
from tests.services.matchmaking.scenes import befriend
from tests.support.players import PASSWORD

BANNED, ENDED, FINE = (403, "account_banned"), (401, "unauthenticated"), (200, None)


async def meets(player, path="/v1/me"):
    return (await player.call("GET", path)).refusal


async def ban_events(site):
    kinds = {kind.DESCRIPTOR.full_name: kind for kind in (pb.BanBegan, pb.BanEnded)}
    envelopes = await site.databases["accounts"].read(
        lambda transaction: list(outbox.read_all(transaction, "accounts"))
    )
    return [kinds[one.type].FromString(one.payload) for one in envelopes if one.type in kinds]


async def test_a_guest_has_the_account_back_the_moment_that_the_ban_runs_out(site_on_either):
    site = site_on_either
    guest = await site.guest()
    await ban(guest, hours=1)
    await site.jump(HOUR - 0.001)
    assert await meets(guest) == BANNED

    await site.advance(0.001)
    assert await meets(guest) == FINE
    assert await guest.get("/v1/me/ban") == {"ban": None, "guest": True, "has_password": False}
    assert await published(site, accounts_pb2.SessionEnded) == []
    assert await accounts_faults(site) == []


async def test_a_full_accounts_tokens_stay_ended_after_the_ban_and_in_the_next(site_on_either):
    site = site_on_either
    player = await site.sign_up(username="İrem")
    await ban(player, hours=1)
    tokens = [player, site.visitor((await sign_in(site)).body["token"])]
    assert [await meets(one) for one in tokens] == [ENDED, ENDED]

    await site.jump(HOUR)
    await ban(player, key="k2")
    assert [await meets(one, "/v1/me/ban") for one in tokens] == [ENDED, ENDED]
    (ended,) = await published(site, accounts_pb2.SessionEnded)
    assert ended.at_ms == site.clock.now_ms() - HOUR * 1000


@pytest.mark.parametrize("token", ["a guest's", "the old one", "a refused sign-in's"])
async def test_a_banned_player_can_read_why_export_and_delete_and_nothing_else(system, token):
    is_guest = token == "a guest's"
    player = await (system.guest() if is_guest else system.sign_up(username="İrem"))
    await ban(player, reason="Spam", hours=1)
    if token == "a refused sign-in's":
        player = system.visitor((await sign_in(system)).body["token"])

    for path in ("/v1/wallet", "/v1/queue", "/v1/friends"):
        assert await meets(player, path) == (BANNED if is_guest else ENDED)
    told = (await player.get("/v1/me/ban"))["ban"]
    assert (told["reason"], told["until_ms"]) == ("Spam", system.clock.now_ms() + HOUR * 1000)
    assert (await player.get("/v1/me/export"))["bans"] == [told]
    assert (await player.post("/v1/me/deletion", password=PASSWORD))["status"] == "deleted"
    assert await meets(player, "/v1/me/ban") == ENDED
    await system.settle()
    assert await system.faults() == []


async def test_a_guest_who_signs_out_while_banned_stays_out(site):
    guest = await site.guest()
    await ban(guest)
    await guest.delete("/v1/sessions/current")
    await lift(guest)
    await site.restart()
    assert await meets(guest) == ENDED


async def test_another_game_is_refused_a_banned_player_unless_it_asks_otherwise(site):
    accounts = site.client(AccountsService)
    guest, player = await site.guest(), await site.sign_up(username="İrem")
    await ban(guest)
    await ban(player, key="k2")

    for one, refusal in ((guest, "account_banned"), (player, "unauthenticated")):
        request = accounts_pb2.CheckSessionRequest(session_id=session_of(one))
        assert await code(accounts.check_session(request)) == refusal
        request.allow_banned = True
        assert (await accounts.check_session(request)).banned
    both = accounts_pb2.CheckSessionsRequest(session_ids=map(session_of, (guest, player)))
    assert await accounts.check_sessions(both) == accounts_pb2.CheckSessionsResponse(
        suspended_session_ids=[session_of(guest)]
    )
    credentials = accounts_pb2.SignInRequest(username="İrem", password=PASSWORD)
    assert await code(accounts.sign_in(credentials)) == "account_banned"


async def test_every_gateway_acts_on_a_ban_and_on_its_end_at_once(system):
    guest = await (await system.guest()).practice()
    first = system.url
    await gateway.start(system.runtime)
    streams, urls = [], (first, system.runtime.url)
    for system.url in urls:
        streams.append(await guest.connect())

    await ban(guest)
    assert [await stream.closed_with() for stream in streams] == [4401, 4401]
    for system.url in urls:
        assert await meets(guest) == BANNED
    await lift(guest)
    for system.url in urls:
        assert await meets(guest) == FINE


async def test_a_ban_holds_at_its_own_gateway_before_any_event_comes(system):
    admin, guest = await first_admin(system), await system.guest()
    await system.runtime.bus.stop()

    await admin.call("PUT", f"/v1/staff/players/{guest.account_id}/ban", {"reason": "x"})

    assert (await guest.call("GET", "/v1/wallet")).refusal == (403, "account_banned")


async def test_a_ban_holds_at_a_table_while_accounts_is_down(system):
    guest = await (await system.guest()).practice()
    player = await system.sign_up(username="İrem")
    await ban(guest)
    await ban(player, key="k2")
    refused = system.visitor((await sign_in(system)).body["token"])
    system.databases["accounts"].is_down = True

    assert await meets(guest, "") == BANNED
    assert await meets(refused, f"/v1/tables/{guest.table_id}") == ENDED


async def test_a_banned_friend_stays_a_friend_and_shows_offline_until_they_are_back(site):
    watcher, guest = await site.guest(), await site.guest()
    await befriend(watcher, guest)
    await ban(guest)
    await guest.get("/v1/me/ban")
    assert await meets(guest) == BANNED
    await site.advance(5)
    assert await presence(watcher) == "offline"

    await lift(guest)
    assert await presence(guest) == "online"
    await site.advance(5)
    assert await presence(watcher) == "online"


async def test_the_feed_hears_once_of_each_bans_beginning_and_end(site_on_either):
    site = site_on_either
    player = await site.guest()
    own, start_ms, hour_ms = {"account_id": player.account_id}, site.clock.now_ms(), HOUR * 1000
    await lift(player, key="k0")
    await ban(player, key="k1", hours=1)
    await ban(player, key="k2", hours=2)
    await site.jump(3 * HOUR)
    await site.restart()
    await site.advance(2)
    await ban(player, key="k3", hours=1)
    await lift(player, key="k4")
    await lift(player, key="k5")
    await site.jump(2 * HOUR)

    later_ms = start_ms + 3 * hour_ms + 2000
    assert await ban_events(site) == [
        pb.BanBegan(**own, at_ms=start_ms, until_ms=start_ms + hour_ms),
        pb.BanBegan(**own, at_ms=start_ms, until_ms=start_ms + 2 * hour_ms),
        pb.BanEnded(**own, at_ms=start_ms + 2 * hour_ms),
        pb.BanBegan(**own, at_ms=later_ms, until_ms=later_ms + hour_ms),
        pb.BanEnded(**own, at_ms=later_ms, lifted=True),
    ]


async def test_a_guests_token_outlasts_a_timed_ban_by_thirty_days(start_accounts, either_url):
    site = await start_accounts(postgres_url=either_url, session_days=2)
    guest, unbanned = await site.guest(), await site.guest()
    await ban(guest, hours=10 * 24)
    await site.jump(9 * DAY)
    await site.advance(20)
    assert (await meets(guest), await meets(guest, "/v1/me/ban")) == (BANNED, FINE)
    assert await meets(unbanned) == ENDED

    await site.jump(30 * DAY)
    assert await meets(guest) == FINE
    await site.jump(DAY)
    assert await meets(guest) == ENDED
