"""Guests, days of activity and VIP on the feed, and the history that an earlier release left."""

import asyncio

import pytest

from pisti_accounts import schema
from pisti_accounts.identity import ban_events, history
from pisti_accounts.identity.rules.account import Account
from pisti_contracts.account_admin_pb2 import AccountBanned, BanBegan, BanEnded
from pisti_contracts.accounts_pb2 import (
    AccountActive,
    AccountRegistered,
    GuestCreated,
    SessionEnded,
)
from pisti_contracts.membership_pb2 import VipChanged
from pisti_platform.calendar import DAY_MS, HOUR_MS
from pisti_platform.ids import new_id
from tests.services.accounts import test_banned_players as banned
from tests.services.accounts.staking import accounts_faults, jump_to, ms, published, set_vip
from tests.support.players import PASSWORD, registration

CATCH_UP_SECONDS = 5
NEW_YEAR_MS = ms("2026-01-01T00:30:00+03:00")


async def days(site, account_id):
    return sorted(e.day for e in await published(site, AccountActive) if e.account_id == account_id)


async def write_as_before(site, table, **row):
    """Only the columns that the first release knew."""
    await site.databases["accounts"].write(lambda work: work.execute(table.insert().values(row)))


async def old_account(site, name, *, registered_ms=None, accepted_ms=None):
    account_id = new_id(NEW_YEAR_MS, site.random)
    account = Account(account_id, name, 1, accepted_ms or NEW_YEAR_MS, NEW_YEAR_MS)
    if registered_ms:
        account = account._replace(password_hash="x")
        event = AccountRegistered(account_id=account_id, at_ms=registered_ms)
        await site.databases["accounts"].write(lambda work: work.emit(account_id, event))
    await write_as_before(site, schema.accounts, **account._asdict(), skeleton=name)
    return account_id


async def test_a_guest_is_announced_once_and_a_full_account_never(site):
    guest, _ = await site.guest(), await site.sign_up()
    created = GuestCreated(account_id=guest.account_id, at_ms=site.clock.now_ms())
    await guest.post("/v1/me/upgrade", **registration())
    await site.advance(CATCH_UP_SECONDS)
    assert await published(site, GuestCreated) == [created]


async def test_an_account_is_active_once_on_each_istanbul_day_that_it_is_used(site_on_either):
    site = site_on_either
    player = await site.sign_up(username="Ada")

    def sign_in():
        return site.visitor().post("/v1/sessions", username="Ada", password=PASSWORD)

    await jump_to(site, "2026-03-05T23:59:58+03:00")
    await player.get("/v1/me")
    await site.advance(5)
    await jump_to(site, "2026-03-08T00:00:00+03:00")
    await asyncio.gather(sign_in(), sign_in(), player.get("/v1/me"))
    await site.advance(5)
    assert await days(site, player.account_id) == ["2026-03-04", "2026-03-05", "2026-03-08"]


async def test_each_change_of_vip_is_announced_once(site):
    player, now_ms = await site.guest(), site.clock.now_ms()
    for until_ms, key in ((now_ms + DAY_MS, "k1"), (now_ms + DAY_MS, "k1"), (0, "k2")):
        await set_vip(player, until_ms, key)
    changes = [(one.until_ms, one.at_ms) for one in await published(site, VipChanged)]
    assert changes == [(now_ms + DAY_MS, now_ms), (0, now_ms)]


async def test_earlier_guests_and_days_reach_the_feed_once(site_on_either, monkeypatch):
    site, later_ms = site_on_either, NEW_YEAR_MS + DAY_MS
    monkeypatch.setattr(history, "BATCH", 2)
    guest = await old_account(site, "a")
    upgraded = await old_account(site, "b", registered_ms=later_ms, accepted_ms=later_ms + DAY_MS)
    full = await old_account(site, "c", registered_ms=NEW_YEAR_MS, accepted_ms=later_ms)
    seen = {"session_id": "s", "expires_at_ms": 0, "seen_ms": NEW_YEAR_MS + 9 * DAY_MS}
    await write_as_before(site, schema.sessions, account_id=guest, **seen)
    assert await accounts_faults(site) == []

    database = site.databases["accounts"]
    await asyncio.gather(site.advance(CATCH_UP_SECONDS), *map(history.publish, [database] * 3))

    guests = [(one.account_id, one.at_ms) for one in await published(site, GuestCreated)]
    assert sorted(guests) == sorted([(guest, NEW_YEAR_MS), (upgraded, NEW_YEAR_MS)])
    assert await days(site, guest) == ["2026-01-01", "2026-01-10"]
    assert await days(site, upgraded) == ["2026-01-01", "2026-01-02", "2026-01-03"]
    assert await days(site, full) == ["2026-01-01", "2026-01-02"]
    assert await accounts_faults(site) == []


@pytest.mark.parametrize(("ended_by_the_ban", "status"), [(True, 200), (False, 401)])
async def test_a_guest_whom_the_first_release_banned_gets_the_account_back(
    site, ended_by_the_ban, status
):
    guest, now_ms = await site.guest(), site.clock.now_ms()
    own = {"account_id": guest.account_id}
    if not ended_by_the_ban:
        await guest.delete("/v1/sessions/current")

    def ban_as_before(work):
        gone = schema.sessions.delete().filter_by(**own).returning(schema.sessions.c.session_id)
        for session_id in work.execute(gone).scalars():
            work.emit(guest.account_id, SessionEnded(**own, session_id=session_id))
        work.emit(guest.account_id, AccountBanned(**own, at_ms=now_ms))
        order = {"key": "k", "number": 0, "reason": "x", "hours": 1, "at_ms": now_ms}
        work.execute(schema.ban_orders.insert().values(**own, **order))

    await site.databases["accounts"].write(ban_as_before)
    await site.restart()
    await site.advance(CATCH_UP_SECONDS)
    assert (await guest.call("GET", "/v1/me")).status == (403 if ended_by_the_ban else 401)

    await site.jump(3600)
    await site.advance(CATCH_UP_SECONDS)
    assert (await guest.call("GET", "/v1/me")).status == status


async def test_earlier_bans_reach_the_feed_once_and_shut_nobody_out(site_on_either):
    site = site_on_either
    player = await (await site.guest()).practice()
    stream, own = await player.connect(), {"account_id": player.account_id}
    times = [NEW_YEAR_MS + day * DAY_MS for day in range(3)]
    for number, order in enumerate([{"reason": "x", "hours": 1}, {"reason": "x"}, {}]):
        row = {"key": f"k{number}", "number": number, "at_ms": times[number]}
        await write_as_before(site, schema.ban_orders, **own, **row, **order)

    sweeps = (ban_events.sweep(site.databases["accounts"], site.clock, DAY_MS) for _ in range(3))
    await asyncio.gather(*sweeps)
    await site.settle()

    assert await banned.ban_events(site) == [
        BanBegan(**own, at_ms=times[0], until_ms=times[0] + HOUR_MS),
        BanEnded(**own, at_ms=times[0] + HOUR_MS),
        BanBegan(**own, at_ms=times[1]),
        BanEnded(**own, at_ms=times[2], lifted=True),
    ]
    await stream.send(type="nonsense")
    assert (await stream.next("refusal"))["code"] == "invalid_request"
    assert await banned.meets(player) == banned.FINE
