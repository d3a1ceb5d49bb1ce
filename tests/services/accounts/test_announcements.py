"""The line reads a view again only on an event, so every change of one must have its event."""

from contextlib import asynccontextmanager

from pisti_accounts import schema
from pisti_accounts.rebuild import PROJECTIONS
from pisti_contracts.accounts_pb2 import AccountChanged, AccountRegistered
from pisti_contracts.friends_pb2 import FriendsChanged
from pisti_contracts.membership_pb2 import VipChanged
from pisti_contracts.protection_pb2 import StakingRestricted
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_contracts.wallet_pb2 import StakesReturned
from tests.services.accounts.staking import (
    DAY,
    HOUR,
    inspection,
    publish,
    published,
    report_spending,
    report_xp,
    reserve,
    set_operator_limit,
    set_vip,
    table_closed,
)
from tests.services.accounts.test_audit import damage
from tests.services.accounts.test_bans import ban
from tests.services.accounts.test_blocks import block, lagging, unblock
from tests.services.accounts.test_friends import REQUESTS, ask, named
from tests.services.matchmaking.scenes import befriend
from tests.support.players import PASSWORD, registration

OF_ACCOUNT = (AccountChanged, AccountRegistered, VipChanged, StakingRestricted)
EVENTS = {
    "/v1/me": OF_ACCOUNT,
    "/v1/me/protection": OF_ACCOUNT,
    "/v1/me/deletion": (AccountChanged,),
    "/v1/friends": (FriendsChanged,),
}


async def told(player, *kinds):
    await player.site.settle()
    events = [one for kind in kinds for one in await published(player.site, kind)]
    return [one for one in events if one.account_id == player.account_id]


async def look(players):
    return {
        (player, path): (len(await told(player, *kinds)), await player.get(path))
        for player in players
        for path, kinds in EVENTS.items()
    }


async def check_step(players, step):
    """The step must change something. A list of friends has an event only if it changed."""
    before = await look(players)
    await step
    after = await look(players)
    assert [view for _, view in before.values()] != [view for _, view in after.values()]
    for (player, path), (events, view) in after.items():
        earlier_events, earlier_view = before[player, path]
        if view != earlier_view:
            assert events > earlier_events, path
        elif path == "/v1/friends":
            assert events == earlier_events


@asynccontextmanager
async def news_for(player):
    """Fills the list with what the player was told meanwhile."""
    news, earlier = [], len(await told(player, FriendsChanged))
    yield news
    news += [(one.change, one.other_id) for one in (await told(player, FriendsChanged))[earlier:]]


async def test_each_change_to_an_account_is_announced_to_it_and_to_friends_who_see_it(
    start_accounts, either_url
):
    site = await start_accounts(postgres_url=either_url)
    ada, can = await named(site, "Ada", "Can")
    await befriend(ada, can)
    await site.restart(terms_version=2)
    match = table_closed("t1", [(ada.account_id, {"won": True, "hands_won": 30})])
    void = MatchVoided(spec=match.spec, outcome=match.outcome)
    for step in (
        lambda: ada.post("/v1/me/terms", version=2),
        lambda: publish(site, "t1", match),
        lambda: publish(site, "t1", void),
        lambda: report_xp(ada, 1),
        lambda: report_xp(ada, 100_000, key="k2"),
        lambda: ada.post("/v1/me/cosmetics", card_back="iznik"),
        lambda: set_vip(ada, site.clock.now_ms() + DAY * 1000),
        lambda: ada.post("/v1/me/cosmetics", frame="sultan"),
        lambda: set_vip(ada, 0, key="k2"),
        lambda: report_spending(ada, 100),
        lambda: reserve(ada, "t2"),
        lambda: publish(site, "t2", StakesReturned(table_id="t2")),
        lambda: ada.post("/v1/me/limit", amount=5000),
        lambda: ada.post("/v1/me/limit", amount=9000),
        lambda: ada.post("/v1/me/limit", amount=5000),
        lambda: set_operator_limit(ada, 7000),
        lambda: report_spending(ada, 100, key="k2"),
        lambda: ada.post("/v1/me/break", days=1),
        lambda: ada.post("/v1/me/exclusion", months=6),
        lambda: ada.post("/v1/me/deletion", password=PASSWORD),
        lambda: ada.delete("/v1/me/deletion"),
    ):
        await check_step([ada, can], step())


async def test_a_list_of_friends_has_an_event_when_it_changes_and_only_then(site_on_either):
    site = site_on_either
    ada, can, ece = await named(site, "Ada", "Can", "Ece")
    guest = await site.guest()

    async def newest(player, part, key="request_id"):
        return (await player.get("/v1/friends"))[part][0][key]

    async def dismiss(player, part):
        await player.delete(f"{REQUESTS}/{await newest(player, part)}")

    async def accept(player):
        await player.post(f"{REQUESTS}/{await newest(player, 'incoming')}/accept")

    async def unfriend(player):
        await player.delete(f"/v1/friends/{await newest(player, 'friends', 'friend_id')}")

    for step in (
        lambda: ask(ada, "Can"),
        lambda: dismiss(ada, "outgoing"),
        lambda: ask(ada, "Can"),
        lambda: dismiss(can, "incoming"),
        lambda: dismiss(ada, "outgoing"),
        lambda: ask(ada, "Can"),
        lambda: ask(can, "Ada"),
        lambda: unfriend(can),
        lambda: ask(can, "Ada"),
        lambda: accept(ada),
        lambda: block(ada, can),
        lambda: ask(can, "Ada"),
        lambda: unblock(ada, can),
        lambda: block(ada, can),
        lambda: ask(ada, "DemliÇay34"),
        lambda: ask(ece, "Can"),
        lambda: block(ece, can),
        lambda: ask(guest, "Ada"),
        lambda: befriend(guest, ece),
        lambda: guest.post("/v1/me/upgrade", **registration(username="Naz")),
    ):
        await check_step([ada, can, ece, guest], step())
    await ask(can, "Naz")
    await check_step([ada, can, ece], guest.post("/v1/me/deletion", password=PASSWORD))


async def test_friends_are_told_of_a_sign_out_and_of_a_ban(site):
    ada, can, ece = await named(site, "Ada", "Can", "Ece")
    for friend in (can, ece):
        await befriend(ada, friend)
    await check_step([ada], can.delete("/v1/sessions/current"))
    await check_step([ada], ban(ece))


async def test_a_request_and_its_answer_name_the_other_player(site):
    ada, can = await named(site, "Ada", "Can")
    async with news_for(ada) as asker, news_for(can) as asked:
        await befriend(ada, can)
    assert asker == [("other", ""), ("accepted", can.account_id)]
    assert asked == [("request", ada.account_id), ("request_gone", ada.account_id)]


async def test_a_sender_hears_the_same_whether_ignored_declined_blocked_or_asking_a_bot(site):
    ada, _, can, ece, naz = await named(site, "Ada", "Ata", "Can", "Ece", "Naz")
    await block(naz, ada)
    for name in ("Ata", "Can", "Ece", "Naz", "DemliÇay34"):
        async with news_for(ada) as news:
            request_id = await ask(ada, name)
            if name == "Can":
                await can.delete(f"{REQUESTS}/{request_id}")
            if name == "Ece":
                await block(ece, ada)
            await ask(ada, name)
        assert news == [("other", "")]


async def test_a_block_is_announced_once_whichever_consumer_hears_it_first(site):
    for late in ("accounts", schema.PROJECTOR):
        ada, can = await site.sign_up(), await site.sign_up()
        await befriend(ada, can)
        async with news_for(can) as news, lagging(site, late):
            await block(ada, can)
        assert news == [("other", "")]


async def test_a_request_that_lapses_is_announced_to_both(site):
    ada, can = await named(site, "Ada", "Can")
    await ask(ada, "Can")
    async with news_for(ada) as asker, news_for(can) as asked:
        await site.jump(30 * DAY)
        await site.jump(HOUR)
    assert (asker, asked) == ([("other", "")], [("request_gone", ada.account_id)])


async def test_a_rebuild_announces_nothing(site):
    ada, can = await named(site, "Ada", "Can")
    await report_xp(ada, 500)
    await block(ada, can)
    await ask(can, "Ada")
    await damage(site, "UPDATE accounts SET xp = 0")
    await damage(site, "DELETE FROM blocks")
    before = await told(ada, AccountChanged, FriendsChanged)
    for rebuild in PROJECTIONS.values():
        await rebuild(inspection(site), lambda *_: None)
    assert (await ada.get("/v1/me"))["xp"] == 500
    assert await told(ada, AccountChanged, FriendsChanged) == before
