import asyncio

import pytest
from sqlalchemy import select

from pisti_accounts import schema
from pisti_accounts.privacy import store as deletions
from pisti_accounts.privacy.eraser import Eraser
from pisti_contracts import wallet_pb2
from pisti_contracts.accounts_pb2 import ListProfilesRequest, SessionEnded
from pisti_contracts.interfaces import AccountsService
from pisti_contracts.protection_pb2 import AccountDeleted, StakingRestricted
from pisti_platform.storage.schema import outbox
from tests.services.accounts.staking import (
    accounts_faults,
    check,
    code,
    jump_to,
    ms,
    publish,
    published,
    report_spending,
    report_xp,
    reserve,
    table_closed,
)
from tests.support.players import PASSWORD, play_out, until

SWEEP_SECONDS = 10


async def delete(player):
    return await player.post("/v1/me/deletion", password=PASSWORD)


async def deleted_ids(site):
    return [event.account_id for event in await published(site, AccountDeleted)]


async def dump(site, tables):
    def read(transaction):
        return repr([transaction.execute(select(table)).all() for table in tables])

    return await site.databases["accounts"].read(read)


async def pending_deletion(site):
    """A player whose deletion waits only for the next sweep."""
    player = await site.sign_up()
    await reserve(player, "t1")
    await delete(player)
    await publish(site, "t1", wallet_pb2.StakesRefused(table_id="t1"))
    return player


async def test_deletion_erases_the_player_ends_all_sessions_and_frees_the_name(site_on_either):
    site = site_on_either
    player, other = await site.sign_up(username="Zeynep", gender="female"), await site.guest()
    laptop = await site.visitor().post("/v1/sessions", username="Zeynep", password=PASSWORD)
    await player.post("/v1/me/break", days=1)
    await report_spending(player, 5)

    assert (await delete(player))["status"] == "deleted"

    for token in (player.token, laptop["token"]):
        assert (await site.visitor(token).call("GET", "/v1/me")).status == 401
    assert len(await published(site, SessionEnded)) == 2
    assert await deleted_ids(site) == [player.account_id]
    kept = await dump(site, schema.metadata.sorted_tables)
    assert (player.account_id in kept, other.account_id in kept) == (False, True)
    assert "Zeynep" not in kept + await dump(site, [outbox])
    profiles = ListProfilesRequest(account_ids=[player.account_id])
    assert not (await site.client(AccountsService).list_profiles(profiles)).profiles
    assert (await site.sign_up(username="Zeynep")).account_id != player.account_id


async def test_a_full_account_confirms_by_password_and_a_guest_need_not(site):
    player, guest = await site.sign_up(), await site.guest()
    assert await player.refused("/v1/me/deletion") == (403, "wrong_password")
    assert await player.refused("/v1/me/deletion", password="yanlış") == (403, "wrong_password")
    assert (await player.get("/v1/me/deletion"))["status"] == "none"
    assert (await guest.post("/v1/me/deletion"))["status"] == "deleted"


async def test_deletion_waits_for_an_exclusion_and_then_happens_by_itself(site_on_either):
    site = site_on_either
    player = await site.sign_up()
    await player.post("/v1/me/exclusion", months=6)
    assert await delete(player) == {
        "status": "pending",
        "requested_at_ms": site.clock.now_ms(),
        "not_before_ms": ms("2026-09-04T12:00:00+03:00"),
    }
    await jump_to(site, "2026-09-04T11:59:59+03:00")
    assert await deleted_ids(site) == []
    await site.restart(down_seconds=1)
    await site.advance(3 * SWEEP_SECONDS)
    assert await deleted_ids(site) == [player.account_id]


async def test_deletion_waits_for_a_reservation_that_the_wallet_has_not_answered(site):
    player = await site.sign_up()
    await reserve(player, "t1")
    assert (await delete(player))["status"] == "pending"
    await site.advance(3 * SWEEP_SECONDS)
    assert await deleted_ids(site) == []
    await publish(site, "t1", wallet_pb2.StakesRefused(table_id="t1"))
    await site.advance(SWEEP_SECONDS)
    assert (await player.call("GET", "/v1/me")).status == 401


async def test_deletion_waits_until_a_staked_match_is_settled(system):
    people = [await system.sign_up(), await system.sign_up()]
    for person in people:
        await person.queue(lounge="kahvehane")
    await system.advance(1)
    for person in people:
        await until(person.seated_at)
        await person.send_seed()
    assert (await delete(people[0]))["status"] == "pending"
    await system.advance(SWEEP_SECONDS)
    assert await deleted_ids(system) == []
    await play_out(people)
    await system.advance(SWEEP_SECONDS)
    assert await deleted_ids(system) == [people[0].account_id]
    assert await system.faults() == []


async def test_a_pending_deletion_blocks_stakes_until_it_is_cancelled(site):
    player = await pending_deletion(site)
    assert await code(reserve(player, "t2")) == "deletion_pending"
    assert len(await published(site, StakingRestricted)) == 1
    assert (await player.get("/v1/me/deletion"))["status"] == "pending"
    assert (await player.delete("/v1/me/deletion"))["status"] == "none"
    await site.advance(3 * SWEEP_SECONDS)
    assert await code(check(player)) is None


async def test_deletion_needs_no_wallet(site):
    player = await site.sign_up()
    await site.settle()
    site.databases["wallet"].is_down = True
    assert (await delete(player))["status"] == "deleted"


@pytest.mark.parametrize(
    "kind", [wallet_pb2.POSTING_KIND_SETTLED, wallet_pb2.POSTING_KIND_RETURNED]
)
async def test_deletion_waits_for_the_posting_that_ends_a_held_stake(site, kind):
    player = await site.sign_up()
    await reserve(player, "t1")
    await publish(site, "t1", wallet_pb2.StakesHeld(table_id="t1"))
    await delete(player)
    for posted, deleted in ((wallet_pb2.POSTING_KIND_STAKED, []), (kind, [player.account_id])):
        await publish(site, "t1", wallet_pb2.LedgerPosted(kind=posted, reference="t1"))
        await site.advance(SWEEP_SECONDS)
        assert await deleted_ids(site) == deleted


async def test_replicas_that_sweep_together_delete_once(site_on_either):
    site = site_on_either
    player = await pending_deletion(site)
    eraser = Eraser(site.databases["accounts"], site.clock)
    await asyncio.gather(*(eraser.sweep() for _ in range(6)))
    assert await deleted_ids(site) == [player.account_id]


async def test_a_sweep_that_began_before_a_cancellation_does_not_decide_the_next_request(site):
    player = await pending_deletion(site)
    database, now_ms = site.databases["accounts"], site.clock.now_ms()
    (account_id,) = await database.read(deletions.ready, now_ms)
    await player.delete("/v1/me/deletion")
    await reserve(player, "t2")
    assert (await delete(player))["status"] == "pending"

    assert await database.write(deletions.carry_out, account_id, now_ms) is None
    assert (await player.get("/v1/me/protection"))["staked"] == 500


async def test_nothing_that_arrives_late_brings_a_deleted_account_back(site):
    player = await site.sign_up()
    await delete(player)
    await publish(site, "t1", table_closed("t1", [(player.account_id, {"won": True}), ("", {})]))
    for call in (report_xp(player, 5), report_spending(player, 5), reserve(player, "t2")):
        assert await code(call) == "account_not_found"
    assert player.account_id not in await dump(site, schema.metadata.sorted_tables)
    assert await accounts_faults(site) == []


async def test_the_others_at_a_table_see_a_deleted_player_with_no_name(system):
    leaver, other = await system.table()
    assert (await other.state())["seats"][0]["name"]
    await leaver.post("/v1/me/deletion")
    seats = (await other.state())["seats"]
    assert (seats[0]["name"], [seat["deleted"] for seat in seats]) == (None, [True, False])
