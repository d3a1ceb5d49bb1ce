"""A reset takes off the address and the provider's link that somebody else may have added."""

import pytest

from tests.services.accounts.recovery.steps import (
    ADDRESS,
    DAY,
    NEW,
    add_address,
    ask_for_link,
    opens,
    recovery_code,
    reset,
    staff_link,
)
from tests.services.integrity.office import first_admin
from tests.support import provider as providers
from tests.support.mail_server import code_in
from tests.support.players import PASSWORD
from tests.support.provider import LINK, SIGN_IN

BOTH, NEITHER = (ADDRESS, True), (None, False)


@pytest.fixture
async def provider(tmp_path):
    async with providers.running(tmp_path) as started:
        yield started


@pytest.fixture
def start_site(start_system, post, provider):
    async def start(**settings):
        site = await start_system(**post.settings, **provider.settings, **settings)
        provider.keep_time_with(site)
        return site

    return start


@pytest.fixture
def add_both(post, provider):
    async def add(site, player):
        await add_address(site, post, player)
        await player.post(LINK, id_token=provider.token(), password=PASSWORD)

    return add


async def left_after(site, code):
    """The address, and whether the link is there."""
    back = site.visitor((await reset(site, code)).body["token"])
    export = await back.get("/v1/me/export")
    return export["recovery"]["email"], bool(export["provider_links"])


async def test_a_link_from_staff_shuts_a_thief_out_however_long_they_had_the_account(
    either_url, start_site, add_both, post, provider
):
    site = await start_site(postgres_url=either_url)
    ada = await site.sign_up(username="Ada")
    await site.jump(1)
    await add_both(site, ada)
    await site.jump(100 * DAY)
    await ask_for_link(site, username="Ada")
    thiefs = code_in(await post.next(site))

    assert await left_after(site, await staff_link(await first_admin(site), ada)) == NEITHER

    assert (await post.next(site))["Subject"].endswith("Bu adres hesabından kaldırıldı")
    assert not await opens(site, thiefs)
    again = await site.visitor().refused(SIGN_IN, id_token=provider.token())
    assert again == (422, "registration_needed")
    ada.token = (await site.visitor().post("/v1/sessions", username="Ada", password=NEW))["token"]
    notices = (await ada.get("/v1/me/notices"))["notices"]
    unread = {notice["reason"] for notice in notices if not notice["read"]}
    assert unread == {"email_dropped", "provider_dropped"}
    assert await site.faults() == []


@pytest.mark.parametrize(("days", "left"), [(29, NEITHER), (31, BOTH)])
async def test_a_recovery_code_takes_off_only_what_is_recent(start_site, add_both, days, left):
    site = await start_site()
    code = await recovery_code(ada := await site.sign_up())
    await site.jump(1)
    await add_both(site, ada)
    await site.jump(days * DAY)

    assert await left_after(site, code) == left


async def test_a_link_by_mail_keeps_the_address_that_it_came_to(start_site, add_both, post):
    site = await start_site()
    ada = await site.sign_up()
    await site.jump(1)
    await add_both(site, ada)
    await ask_for_link(site, email=ADDRESS)

    assert await left_after(site, code_in(await post.next(site))) == (ADDRESS, False)


async def test_the_link_that_made_the_account_stays(start_site, provider):
    site = await start_site()
    ada = await provider.enter(site)

    assert await left_after(site, await staff_link(await first_admin(site), ada)) == (None, True)
    assert (await provider.enter(site)).account_id == ada.account_id


async def test_a_guests_code_takes_off_the_link_by_which_a_thief_kept_the_guest(
    start_site, provider
):
    site = await start_site()
    code = await recovery_code(guest := await site.guest())
    await site.jump(1)
    await guest.post(LINK, id_token=provider.token(), **providers.first_visit())

    assert await left_after(site, code) == NEITHER


async def test_a_reset_is_no_way_round_a_break(start_site, add_both):
    site = await start_site()
    ada = await site.sign_up()
    await site.jump(1)
    await add_both(site, ada)
    await ada.post("/v1/me/break", days=1)

    assert await left_after(site, await staff_link(await first_admin(site), ada)) == (None, True)


async def test_only_staff_take_a_banned_players_link_off(start_site, add_both):
    site = await start_site()
    admin, code = await first_admin(site), await recovery_code(ada := await site.sign_up())
    await site.jump(1)
    await add_both(site, ada)
    await admin.call("PUT", f"/v1/staff/players/{ada.account_id}/ban", {"reason": "Çalındı"})

    assert await left_after(site, code) == (None, True)
    assert await left_after(site, await staff_link(admin, ada)) == NEITHER
