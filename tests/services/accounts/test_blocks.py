"""No order of events makes two players friends against a block."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from pisti_accounts import schema
from pisti_accounts.rebuild import PROJECTIONS
from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerUnblocked
from pisti_contracts.friends_pb2 import FriendshipChanged
from pisti_platform.bus.consumer import Consumer
from pisti_platform.storage import outbox
from tests.services.accounts.staking import accounts_faults, inspection, publish, published
from tests.services.accounts.test_audit import damage
from tests.services.accounts.test_friends import NOBODY, REQUESTS, ask, named, names
from tests.services.matchmaking.scenes import befriend

ENFORCE_SECONDS = 5


async def block(one, other, event=PlayerBlocked):
    pair = event(account_id=one.account_id, blocked_account_id=other.account_id)
    await publish(one.site, one.account_id, pair)


async def unblock(one, other):
    await block(one, other, PlayerUnblocked)


@asynccontextmanager
async def lagging(site, *consumers):
    caught_up, handle = asyncio.Event(), Consumer._handle

    async def hold_up(consumer, *delivery):
        if consumer.name in consumers:
            await caught_up.wait()
        await handle(consumer, *delivery)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Consumer, "_handle", hold_up)
        yield
    caught_up.set()
    await site.settle()


async def stored_friendships(site):
    rows = schema.friendships.select()
    return len(await site.databases["accounts"].read(lambda work: work.execute(rows).all())) // 2


async def test_a_request_cannot_be_accepted_once_its_sender_has_blocked(site_on_either):
    ada, can = await named(site_on_either, "Ada", "Can")
    request_id = await ask(ada, "Can")
    await block(ada, can)
    assert await can.refused(f"{REQUESTS}/{request_id}/accept") == (404, "friend_request_not_found")
    assert [await one.get("/v1/friends") for one in (ada, can)] == [NOBODY, NOBODY]


async def test_requests_in_both_directions_wait_unseen_while_a_block_stands(site):
    ada, can = await named(site, "Ada", "Can")
    await block(ada, can)
    asked = {can: await ask(ada, "Can"), ada: await ask(can, "Ada")}
    for one, request_id in asked.items():
        assert (await one.refused(f"{REQUESTS}/{request_id}/accept"))[0] == 404
        assert [len(part) for part in (await one.get("/v1/friends")).values()] == [0, 0, 1]

    await unblock(ada, can)
    assert (await can.post(f"{REQUESTS}/{asked[can]}/accept"))["friend_id"]


async def test_the_blocked_players_request_ends_without_their_learning_of_it(site):
    ada, can = await named(site, "Ada", "Can")
    request_id = await ask(can, "Ada")
    before = await can.get("/v1/friends")
    await block(ada, can)
    assert await can.get("/v1/friends") == before

    await unblock(ada, can)
    assert await ada.get("/v1/friends") == NOBODY
    assert await ask(can, "Ada") == request_id
    assert await names(ada, "incoming") == ["Can"]


@pytest.mark.parametrize("late", [("accounts", schema.PROJECTOR), (schema.PROJECTOR,)])
async def test_a_friendship_made_before_the_block_is_heard_is_ended(site, late):
    ada, can = await named(site, "Ada", "Can")
    async with lagging(site, *late):
        await block(ada, can)
        friend_id = await befriend(ada, can)

    assert await can.get("/v1/friends") == NOBODY
    code = (await can.post("/v1/rooms", players=2))["code"]
    invited = await can.refused(f"/v1/rooms/{code}/invitations", friend_id=friend_id)
    assert invited == (404, "friend_not_found")
    await site.advance(ENFORCE_SECONDS)
    assert await stored_friendships(site) == 0
    assert (await published(site, FriendshipChanged))[-1].ended_at_ms


async def test_history_ends_a_friendship_against_a_block_and_none_made_after_one_was_lifted(site):
    ada, can, ece = await named(site, "Ada", "Can", "Ece")
    async with lagging(site, schema.PROJECTOR):
        await block(ada, can)
        await block(ada, ece)
        await unblock(ada, ece)
        for other in (can, ece):
            await befriend(ada, other)
        # The main consumer has passed them all, and the projector only the two blocks.
        heard = await site.databases["chat"].read(outbox.read_after, "chat", {})
        consumers = {one.name: one for one in site.runtime.bus.consumers}
        await consumers["accounts"].deliver("chat", heard)
        projector = consumers[schema.PROJECTOR]
        await projector.database.write(projector._apply, "chat", heard[:2])
        await site.advance(ENFORCE_SECONDS)
        assert await stored_friendships(site) == 2

    await site.advance(ENFORCE_SECONDS)
    assert (await names(ada, "friends"), await stored_friendships(site)) == (["Ece"], 1)


@pytest.mark.parametrize(
    ("projection", "statement", "fault"),
    [
        ("friend_blocks", "DELETE FROM blocks", "is missing"),
        (
            "friend_blocks",
            "INSERT INTO blocks SELECT other_id, account_id, enforced FROM blocks",
            "does not stand",
        ),
        ("marks", "UPDATE accounts SET marked = false", "is not marked, but was"),
    ],
)
async def test_the_audit_finds_damage_and_a_rebuild_mends_it(site, projection, statement, fault):
    ada, can = await named(site, "Ada", "Can")
    for change in (block, unblock, block):
        await change(ada, can)
    await damage(site, statement)
    (found,) = await accounts_faults(site)
    assert fault in found

    await PROJECTIONS[projection](inspection(site), lambda *_: None)
    assert await accounts_faults(site) == []


async def test_a_replica_that_knows_none_of_the_newer_tables_deletes_from_them(site_on_either):
    site = site_on_either
    ada, can = await site.guest(), await site.guest()
    await block(ada, can)
    await block(can, ada)
    for table in ("sessions", "accounts"):
        await damage(site, f"DELETE FROM {table} WHERE account_id = '{can.account_id}'")
    assert await accounts_faults(site) == []
