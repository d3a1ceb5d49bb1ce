"""First visits, links, accounts with no password, and what bans and deletion do to them."""

import asyncio

from sqlalchemy import select

from pisti_accounts import schema
from pisti_contracts.accounts_pb2 import AccountRegistered
from pisti_platform.storage import outbox
from tests.services.accounts.staking import DAY, HOUR, accounts_faults, published
from tests.services.accounts.test_bans import ban
from tests.services.integrity.office import first_admin
from tests.support import provider as providers
from tests.support.players import PASSWORD, registration
from tests.support.provider import LINK, SIGN_IN, UNLINK, first_visit

AGAIN = "/v1/me/oidc/sessions"
STALE = (403, "recent_sign_in_needed")


async def account_of(site, token):
    return (await site.visitor().post(SIGN_IN, id_token=token))["account_id"]


async def rows(site, table):
    return await site.databases["accounts"].read(lambda t: t.execute(select(table)).all())


async def test_a_first_visit_is_told_what_is_missing_and_the_same_token_then_works(
    studio_on_either, provider
):
    visitor, token = studio_on_either.visitor(), provider.token()
    answer = await visitor.call("POST", SIGN_IN, {"id_token": token, "username": "Ada"})
    assert answer.refusal == (422, "registration_needed")
    assert answer.body["missing"] == ["birth_date", "accept_terms"]

    entered = await visitor.post(SIGN_IN, id_token=token, **first_visit(gender=" Female"))
    me = await studio_on_either.visitor(entered["token"]).get("/v1/me")
    assert (me["guest"], me["has_password"], me["gender"]) == (False, False, "female")
    assert await account_of(studio_on_either, token) == entered["account_id"]
    assert await accounts_faults(studio_on_either) == []


async def test_a_first_visit_is_held_to_the_rules_of_sign_up(studio, provider):
    await studio.sign_up(username="Deniz")
    for changes, refusal in [
        ({"birth_date": "2015-01-01"}, (422, "underage")),
        ({"birth_date": "soon"}, (422, "invalid_request")),
        ({"accept_terms": False}, (422, "terms_required")),
        ({"username": "a b"}, (422, "invalid_username")),
        ({"username": "Pisti_Destek"}, (422, "username_not_allowed")),
        ({"username": "DENİZ"}, (409, "username_taken")),
    ]:
        body = {"id_token": provider.token(), **first_visit(**changes)}
        assert await studio.visitor().refused(SIGN_IN, **body) == refusal
    assert await rows(studio, schema.outside_ids) == []


async def test_only_issuer_and_subject_say_who_it_is(studio, provider, tmp_path):
    same = {"email": "ada@example.org", "email_verified": True, "preferred_username": "Ada"}
    ada = await provider.enter(studio, "ada", username="Ada")
    assert (await provider.enter(studio, "ada", username="Baska")).account_id == ada.account_id
    assert (await ada.get("/v1/me"))["username"] == "Ada"
    new = (422, "registration_needed")
    assert await studio.visitor().refused(SIGN_IN, id_token=provider.token("Ada", **same)) == new

    async with providers.running(tmp_path) as other:
        await studio.restart(**other.settings)
        assert await studio.visitor().refused(SIGN_IN, id_token=other.token("ada")) == new
        assert (await ada.get(LINK))["link"] is None
        await ada.post(LINK, id_token=other.token("ada.k"))
        assert await account_of(studio, other.token("ada.k")) == ada.account_id


async def test_a_first_visit_sent_many_times_makes_one_account(studio_on_either, provider):
    site = studio_on_either
    names = ["Ada", "Ada", "Ada", "Can", "Ece"]
    entered = await asyncio.gather(*(provider.enter(site, username=name) for name in names))

    assert len({player.account_id for player in entered}) == 1
    assert len(await published(site, AccountRegistered)) == 1


async def test_the_door_is_as_for_sign_up_unless_the_provider_has_its_own(start_system, provider):
    site = await start_system(**provider.settings, sign_up="invite")
    visitor, token = site.visitor(), provider.token()
    assert (await visitor.call("POST", SIGN_IN, {"id_token": token})).body["missing"][-1] == (
        "invite_code"
    )
    assert await visitor.refused(SIGN_IN, id_token=token, **first_visit()) == (
        403,
        "invite_required",
    )
    code = (await (await first_admin(site)).post("/v1/staff/invites"))["code"]
    twice = [provider.enter(site, invite_code=code) for _ in range(2)]
    ada, _ = await asyncio.gather(*twice)
    late = {"id_token": provider.token("can"), **first_visit(invite_code=code)}
    assert await visitor.refused(SIGN_IN, **late) == (403, "invalid_invite")

    await site.restart(sign_up="closed")
    assert await account_of(site, token) == ada.account_id
    for caller, path in ((visitor, SIGN_IN), (await site.guest(), LINK)):
        assert await caller.refused(path, **late) == (403, "sign_up_closed")
        assert await caller.refused(path, id_token=late["id_token"]) == (403, "sign_up_closed")

    await site.restart(oidc_sign_up="open")
    ways = await visitor.get("/v1/ways-in")
    assert (ways["sign_up"], ways["provider_sign_up"]) == ("closed", "open")
    can = await provider.enter(site, "can")
    assert (await can.get("/v1/wallet"))["balance"] == 10_000
    assert await visitor.refused("/v1/accounts", **registration()) == (403, "sign_up_closed")


async def test_a_member_links_with_the_password_and_then_has_two_ways_in(
    studio_on_either, provider
):
    site, token = studio_on_either, provider.token()
    ada, can = await site.sign_up(username="Ada"), await site.sign_up()
    assert await ada.refused(LINK, id_token=token) == (403, "wrong_password")
    assert await ada.refused(LINK, id_token="x", password=PASSWORD) == (401, "invalid_id_token")
    for _ in range(2):
        assert (await ada.post(LINK, id_token=token, password=PASSWORD))["has_password"]

    assert await account_of(site, token) == ada.account_id
    await site.visitor().post("/v1/sessions", username="Ada", password=PASSWORD)
    assert (await ada.get(LINK))["link"]["subject"] == "ada"
    taken = await can.refused(LINK, id_token=token, password=PASSWORD)
    second = await ada.refused(LINK, id_token=provider.token("can"), password=PASSWORD)
    assert (taken, second) == ((409, "provider_account_taken"), (409, "already_linked"))


async def test_of_several_who_link_at_once_one_wins(studio_on_either, provider):
    members = [await studio_on_either.sign_up() for _ in range(4)]
    tries = [one.refused(LINK, id_token=provider.token(), password=PASSWORD) for one in members]
    assert sorted(status for status, _ in await asyncio.gather(*tries)) == [200, 409, 409, 409]

    subjects = [provider.token(f"subject {number}") for number in range(4)]
    ece = await studio_on_either.sign_up()
    tries = [ece.refused(LINK, id_token=token, password=PASSWORD) for token in subjects]
    assert sorted(status for status, _ in await asyncio.gather(*tries)) == [200, 409, 409, 409]


async def test_a_guest_who_links_becomes_a_full_account(studio_on_either, provider):
    site, token = studio_on_either, provider.token()
    guest, other = await site.guest(), await site.guest()
    assert await guest.refused(LINK, id_token=token) == (422, "registration_needed")
    for _ in range(2):
        me = await guest.post(LINK, id_token=token, **first_visit(username="Ada"))
        assert (me["username"], me["guest"], me["has_password"]) == ("Ada", False, False)

    assert await account_of(site, token) == guest.account_id
    assert len(await published(site, AccountRegistered)) == 1
    assert await other.refused(LINK, id_token=token) == (409, "provider_account_taken")
    assert await accounts_faults(site) == []


async def test_a_guest_who_gives_a_minors_birth_date_is_closed(studio, provider):
    guest = await studio.guest()
    body = {"id_token": provider.token(), **first_visit(birth_date="2012-01-01")}

    assert (await guest.call("POST", LINK, body)).body["account_closed"]
    assert (await guest.call("GET", "/v1/me")).status == 401


async def test_unlinking_takes_a_password_and_ends_the_other_sessions(studio, provider):
    laptop, phone = await provider.enter(studio), await provider.enter(studio)
    assert await laptop.refused(UNLINK) == (409, "password_needed")
    await laptop.post("/v1/me/password", new_password=PASSWORD)
    phone = await provider.enter(studio)

    assert await laptop.refused(UNLINK, password="bir tahmin") == (403, "wrong_password")
    for _ in range(2):
        await laptop.post(UNLINK, password=PASSWORD)
    assert (await phone.call("GET", "/v1/me")).status == 401
    assert (await provider.enter(studio)).account_id != laptop.account_id


async def test_linking_and_unlinking_leave_a_notice(start_system, provider):
    site = await start_system(**provider.settings)
    ada = await site.sign_up()
    await ada.post(LINK, id_token=provider.token(), password=PASSWORD)
    await ada.post(UNLINK, password=PASSWORD)
    await site.advance(1)

    notices = (await ada.get("/v1/me/notices"))["notices"]
    assert [notice["reason"] for notice in notices] == ["provider_unlinked", "provider_linked"]


async def test_a_break_cannot_be_shed_by_unlinking(studio, provider):
    ada = await studio.sign_up()
    await ada.post(LINK, id_token=provider.token(), password=PASSWORD)
    await ada.post("/v1/me/break", days=1)

    assert await ada.refused(UNLINK, password=PASSWORD) == (403, "unlink_blocked")
    assert await account_of(studio, provider.token()) == ada.account_id
    await studio.jump(DAY)
    await ada.post(UNLINK, password=PASSWORD)


async def test_with_no_password_a_recent_sign_in_confirms(studio, provider):
    ada = await provider.enter(studio, username="Ada")
    await provider.enter(studio, "can")
    for password in ("", PASSWORD):
        guess = await studio.visitor().refused("/v1/sessions", username="Ada", password=password)
        assert guess == (401, "wrong_credentials")
    assert (await ada.get(LINK))["recent_for_seconds"] == 600
    await studio.jump(600)
    assert await ada.refused("/v1/me/deletion") == STALE
    assert await ada.refused("/v1/me/password", new_password=PASSWORD) == STALE

    for subject in ("can", "nobody"):
        other = await ada.refused(AGAIN, id_token=provider.token(subject))
        assert other == (403, "other_provider_account")
    ada.token = (await ada.post(AGAIN, id_token=provider.token()))["token"]
    await ada.post("/v1/me/password", new_password=PASSWORD)
    await studio.visitor().post("/v1/sessions", username="Ada", password=PASSWORD)
    assert await ada.refused("/v1/me/deletion") == (403, "wrong_password")
    assert await ada.refused("/v1/me/password", new_password="bambaşka bir şey") == (
        403,
        "wrong_password",
    )


async def test_the_link_is_exported_never_published_and_goes_with_the_account(
    start_system, provider, logged
):
    site, subject = await start_system(**provider.settings), "subject-5f7c"
    ada = await provider.enter(site, subject)
    (link,) = (await ada.get("/v1/me/export"))["provider_links"]
    assert (link["issuer"], link["subject"]) == (provider.issuer, subject)

    assert (await ada.post("/v1/me/deletion"))["status"] == "deleted"
    assert await rows(site, schema.outside_ids) == await rows(site, schema.barred_outside_ids) == []
    events = await site.databases["accounts"].read(lambda t: list(outbox.read_all(t, "accounts")))
    assert subject not in str(events) + str(logged)
    assert (await provider.enter(site, subject)).account_id != ada.account_id


async def test_a_ban_holds_at_the_provider_and_outlasts_the_account(studio_on_either, provider):
    site, visitor = studio_on_either, studio_on_either.visitor()
    await ban(await provider.enter(site), hours=48)
    answer = await visitor.call("POST", SIGN_IN, {"id_token": provider.token()})
    assert answer.refusal == (403, "account_banned")
    banned = site.visitor(answer.body["token"])
    assert (await banned.get("/v1/me/ban"))["has_password"] is False
    assert (await banned.post("/v1/me/deletion"))["status"] == "deleted"

    for caller, path in ((visitor, SIGN_IN), (await site.guest(), LINK)):
        anew = await caller.refused(path, id_token=provider.token(), **first_visit())
        assert anew == (403, "provider_account_barred")
    await site.jump(48 * HOUR)
    await provider.enter(site)
    assert await rows(site, schema.barred_outside_ids) == []


async def test_deleting_the_account_does_not_cut_a_break_short(either_url, start_system, provider):
    site = await start_system(**provider.settings, postgres_url=either_url, name_hold_days=0)
    provider.keep_time_with(site)
    ada = await provider.enter(site)
    await ada.post("/v1/me/break", days=7)
    assert (await ada.post("/v1/me/deletion"))["status"] == "deleted"

    await site.jump(7 * DAY - HOUR)
    anew = await site.visitor().refused(SIGN_IN, id_token=provider.token(), **first_visit())
    assert anew == (403, "provider_account_barred")

    await site.jump(2 * HOUR)
    assert (await provider.enter(site)).account_id != ada.account_id
    assert await rows(site, schema.barred_outside_ids) == []
