import asyncio

import pytest

from pisti_contracts.interfaces import NamesService
from pisti_contracts.names_pb2 import ImposeNameRequest
from tests.services.accounts.recovery.steps import (
    ADDRESS,
    DAY,
    HOUR,
    NEW,
    WRONG_CODE,
    add_address,
    ask_for_link,
    everything_stored,
    mails_tried,
    opens,
    reset,
    signs_in,
)
from tests.support.mail_server import SITE, code_in, link_in, text_of
from tests.support.players import PASSWORD, until

WRONG_LINK = (403, "invalid_email_code")


async def pending_state(player):
    return (await player.get("/v1/me/recovery"))["pending_email"]["state"]


async def confirm(site, mail):
    return await site.visitor().refused("/v1/email-confirmations", code=code_in(mail))


async def test_a_confirmed_address_gets_a_link_that_works_once(either_url, start_system, post):
    site = await start_system(postgres_url=either_url, site_name="Çay <b>Evi</b>", **post.settings)
    assert (await site.visitor().get("/v1/ways-in"))["mail"]
    await add_address(site, post, await site.sign_up(username="Gülşen"), " Ada@Example.ORG ")

    await ask_for_link(site, email="ADA@example.org", language="en")

    mail = await post.next(site)
    assert (mail.recipients, mail.get_content_type()) == (["Ada@example.org"], "text/plain")
    assert mail["From"].addresses[0].display_name == "Çay <b>Evi</b>"
    assert mail["Subject"] == "Çay <b>Evi</b>: Choose a new password"
    assert text_of(mail).startswith("Hello Gülşen,") and link_in(mail).startswith(f"{SITE}/reset#")
    assert (await reset(site, code_in(mail))).status == 201
    assert (await reset(site, code_in(mail))).refusal == WRONG_CODE
    assert await signs_in(site, "Gülşen", NEW)
    assert (await post.next(site))["Subject"].endswith("Parolan sıfırlandı")
    assert await site.faults() == []


async def test_the_answer_is_the_same_whoever_is_named_and_only_a_confirmed_address_hears(
    mailing, post
):
    await add_address(mailing, post, await mailing.sign_up(username="Işıl"), language="en")
    unconfirmed = await mailing.sign_up(username="Can")
    await unconfirmed.post("/v1/me/email", email="can@example.org", password=PASSWORD)
    await post.next(mailing)
    named = [{"username": name} for name in ("Can", "Kimse", " IŞIL ")]
    named += [{"email": address} for address in ("can@example.org", "kimse@example.org")]

    answers = [await ask_for_link(mailing, **who) for who in named]

    assert answers == [{"delayed": False}] * len(named)
    await mails_tried(mailing)
    assert [(mail["To"], mail["Subject"]) for mail in post.mails[2:]] == [
        (ADDRESS, "Pişti: Choose a new password")
    ]


async def test_a_family_may_share_an_address(mailing, post):
    for name in ("Ada", "Can"):
        await add_address(mailing, post, await mailing.sign_up(username=name))
    await ask_for_link(mailing, email=ADDRESS)
    greetings = {text_of(await post.next(mailing)).split("\n")[0] for _ in range(2)}
    assert greetings == {"Merhaba Ada,", "Merhaba Can,"}


async def test_five_links_come_in_an_hour_and_each_is_good_until_one_is_used(mailing, post):
    await add_address(mailing, post, await mailing.sign_up())
    for _ in range(7):
        await ask_for_link(mailing, email=ADDRESS)
    await mails_tried(mailing)
    codes = [code_in(mail) for mail in post.mails[1:]]
    assert [await opens(mailing, code) for code in codes] == [True] * 5

    await reset(mailing, codes[2])

    assert not any([await opens(mailing, code) for code in codes])


async def test_links_run_out(mailing, post):
    ada = await mailing.sign_up()
    await add_address(mailing, post, ada)
    await ask_for_link(mailing, email=ADDRESS)
    link = await post.next(mailing)
    await ada.post("/v1/me/email", email="yeni@example.org", password=PASSWORD)
    confirmation = await post.next(mailing)
    await mails_tried(mailing)

    await mailing.jump(HOUR)
    assert not await opens(mailing, code_in(link))
    await mailing.jump(DAY - HOUR)
    assert await confirm(mailing, confirmation) == WRONG_LINK
    assert (await ada.get("/v1/me/recovery"))["pending_email"] is None


async def test_a_confirmation_opens_no_account_and_only_the_newest_counts(mailing, post):
    ada, mails = await mailing.sign_up(), []
    for address in ("yanlis@example.org", ADDRESS):
        await ada.post("/v1/me/email", email=address, password=PASSWORD)
        mails.append(await post.next(mailing))

    assert (await reset(mailing, code_in(mails[1]))).refusal == WRONG_CODE
    tries = [await confirm(mailing, mail) for mail in (*mails, mails[1])]
    assert tries == [WRONG_LINK, (200, None), WRONG_LINK]
    assert (await ada.get("/v1/me/recovery"))["email"] == ADDRESS


async def test_an_address_that_is_replaced_is_told_and_its_links_die(mailing, post):
    ada = await mailing.sign_up()
    await add_address(mailing, post, ada)
    await ask_for_link(mailing, email=ADDRESS)
    code = code_in(await post.next(mailing))

    await add_address(mailing, post, ada, "ada@örnek.com.tr")

    told = await post.next(mailing)
    assert (told["To"], told["Subject"]) == (ADDRESS, "Pişti: Bu adres hesabından kaldırıldı")
    assert not await opens(mailing, code)
    assert await ada.refused("/v1/me/email/removal") == (403, "wrong_password")
    assert (await ada.post("/v1/me/email/removal", password=PASSWORD))["email"] is None
    assert (await post.next(mailing)).recipients == ["ada@xn--rnek-4qa.com.tr"]


async def test_a_new_password_voids_the_links_and_an_address_that_waits(mailing, post):
    ada = await mailing.sign_up()
    await add_address(mailing, post, ada)
    await ask_for_link(mailing, email=ADDRESS)
    link = await post.next(mailing)
    await ada.post("/v1/me/email", email="hirsiz@example.org", password=PASSWORD)
    thiefs = await post.next(mailing)

    await ada.post("/v1/me/password", current_password=PASSWORD, new_password=NEW)

    assert not await opens(mailing, code_in(link))
    assert await confirm(mailing, thiefs) == WRONG_LINK


async def test_mail_outlasts_an_outage_and_a_restart_and_the_player_is_told(mailing, post):
    ada = await mailing.sign_up()
    await add_address(mailing, post, ada)
    post.is_down = True

    for address in (ADDRESS, "kimse@example.org"):
        assert await ask_for_link(mailing, email=address) == {"delayed": True}
    await ada.post("/v1/me/email", email="yeni@example.org", password=PASSWORD)
    assert await mails_tried(mailing) == ["delayed", "delayed", "over"]
    assert await pending_state(ada) == "delayed"

    post.is_down = False
    await mailing.restart(down_seconds=600)
    arrived = {mail["To"]: mail for mail in (await post.next(mailing), await post.next(mailing))}
    assert await opens(mailing, code_in(arrived[ADDRESS]))
    assert await confirm(mailing, arrived["yeni@example.org"]) == (200, None)


async def test_two_replicas_send_each_mail_once(postgres_url, start_system, post):
    replicas = [
        await start_system(postgres_url=postgres_url, services=services, **post.settings)
        for services in (("accounts", "gateway"), ("accounts",))
    ]
    site, addresses = replicas[0], [f"uye{number}@example.org" for number in range(9)]
    for address in addresses:
        await (await site.sign_up()).post("/v1/me/email", email=address, password=PASSWORD)

    states, _ = await asyncio.gather(*map(mails_tried, replicas))

    assert states == ["sent"] * len(addresses)
    assert sorted(mail["To"] for mail in post.mails) == addresses


async def test_a_link_that_is_an_hour_late_is_not_sent(mailing, post):
    await add_address(mailing, post, await mailing.sign_up())
    post.is_down = True
    await ask_for_link(mailing, email=ADDRESS)
    await mails_tried(mailing)
    post.is_down, failed = False, mailing.metric("pisti_mails_total", outcome="failed")

    await mailing.restart(down_seconds=HOUR)
    await mailing.advance(1)

    assert mailing.metric("pisti_mails_total", outcome="failed") == failed + 1
    assert len(post.mails) == 1


@pytest.mark.parametrize(("code", "state"), [(550, "failed"), (451, "delayed")])
async def test_a_refused_address_shows_on_the_line_and_in_no_log(
    start_system, post, logged, code, state
):
    system = await start_system(**post.settings)
    ada, post.refusal = await system.sign_up(), f"{code} <{ADDRESS}> is unknown"
    line = await ada.open_line()
    await line.watch("recovery")

    await ada.post("/v1/me/email", email=ADDRESS, password=PASSWORD)
    await system.advance(1)

    async def is_shown():
        await system.advance(0.1)
        return (line.latest("recovery")["pending_email"] or {}).get("state") == state

    await until(is_shown)
    assert str(code) in str(logged) and ADDRESS not in str(logged)
    assert (await ada.delete("/v1/me/email/pending"))["pending_email"] is None


async def test_nobody_can_have_an_address_flooded(mailing):
    ada, can = await mailing.sign_up(), await mailing.sign_up()
    for _ in range(10):
        await ada.post("/v1/me/email", email=ADDRESS, password=PASSWORD)

    for player, address in ((ada, "baska@example.org"), (can, ADDRESS.upper())):
        answer = await player.refused("/v1/me/email", email=address, password=PASSWORD)
        assert answer == (429, "rate_limited")


async def test_what_is_no_address_is_refused(mailing):
    ada = await mailing.sign_up()
    for typed in (
        *("ada", "ada@", "a@b@c.org", f"{ADDRESS}, can@example.org", f"Ada <{ADDRESS}>"),
        *(f"{ADDRESS}\r\nBcc: can@example.org", "a\0@example.org", "ş@example.org"),
        *("=?utf-8?q?can?=@example.org", "a" * 9000 + "@example.org"),
    ):
        for path in ("/v1/me/email", "/v1/password-resets/mail"):
            assert await ada.refused(path, email=typed, password=PASSWORD) == (422, "invalid_email")
    assert await ada.refused("/v1/password-resets/mail") == (422, "invalid_request")


async def test_an_address_takes_a_full_account_and_its_password(mailing):
    for player, code in (
        (await mailing.guest(), "guest_account"),
        (await mailing.sign_up(), "wrong_password"),
    ):
        assert await player.refused("/v1/me/email", email=ADDRESS) == (403, code)


async def test_with_no_mail_server_both_doors_say_so(site):
    ada = await site.sign_up()
    assert not (await ada.get("/v1/ways-in"))["mail"]
    for path in ("/v1/me/email", "/v1/password-resets/mail"):
        assert await ada.refused(path, email=ADDRESS, password=PASSWORD) == (403, "mail_off")


async def test_the_address_is_exported_and_goes_with_the_account(start_system, post):
    system = await start_system(**post.settings)
    ada = await system.sign_up()
    await add_address(system, post, ada)
    await ask_for_link(system, email=ADDRESS)
    code = code_in(await post.next(system))
    assert code not in await everything_stored(system)
    assert (await ada.get("/v1/me/export"))["recovery"]["email"] == ADDRESS

    await ada.post("/v1/me/deletion", password=PASSWORD)

    assert ADDRESS not in await everything_stored(system)
    assert not await opens(system, code)
    await system.advance(1)
    assert await system.faults() == []


async def test_a_player_whom_staff_renamed_gets_a_link_by_the_name_that_they_know(mailing, post):
    await add_address(mailing, post, ada := await mailing.sign_up(username="Ada"))
    await mailing.client(NamesService).impose_name(
        ImposeNameRequest(account_id=ada.account_id, username="Oya")
    )

    await ask_for_link(mailing, username="Ada", language="en")

    assert await mails_tried(mailing) == ["over", "sent"]
    assert text_of(await post.next(mailing)).startswith("Hello Oya,")
