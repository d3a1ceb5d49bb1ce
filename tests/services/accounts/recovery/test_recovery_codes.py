from pisti_accounts.identity import store
from tests.services.accounts.recovery.steps import (
    DAY,
    HOUR,
    NEW,
    WRONG_CODE,
    everything_stored,
    opens,
    recovery_code,
    reset,
    signs_in,
    staff_link,
    whose,
)
from tests.services.accounts.test_expired_guests import deleted
from tests.support.players import PASSWORD, registration


async def test_a_code_takes_the_password_to_make_and_replaces_the_last(site):
    ada = await site.sign_up()
    assert await ada.refused("/v1/me/recovery-code") == (403, "wrong_password")
    assert (await ada.get("/v1/me/recovery"))["code_made_at_ms"] is None

    first, second = await recovery_code(ada), await recovery_code(ada)

    assert [await opens(site, code) for code in (first, second)] == [False, True]
    assert (await ada.get("/v1/me/recovery"))["code_made_at_ms"] == site.clock.now_ms()


async def test_a_spent_code_is_replaced_and_neither_is_stored(site):
    first = await recovery_code(await site.sign_up(username="Ada"))

    second = (await reset(site, first, request_id="bir")).body["recovery_code"]

    assert await signs_in(site, "Ada", NEW)
    assert [await opens(site, code) for code in (first, second)] == [False, True]
    stored = await everything_stored(site)
    assert first not in stored and second not in stored


async def test_a_guest_comes_back_as_a_guest_whatever_password_is_sent(site):
    guest = await site.guest()
    name = (await guest.get("/v1/me"))["username"]

    back = (await reset(site, await recovery_code(guest, ""))).body

    me = await site.visitor(back["token"]).get("/v1/me")
    assert (me["account_id"], me["guest"], back["guest"]) == (guest.account_id, True, True)
    assert not await signs_in(site, name, NEW)
    again = await site.visitor().post("/v1/password-resets", code=back["recovery_code"])
    assert await whose(site, again["token"]) == guest.account_id


async def test_a_code_outlasts_an_upgrade_and_a_new_password(site):
    guest = await site.guest()
    code = await recovery_code(guest)
    await guest.post("/v1/me/upgrade", **registration(username="Ada"))
    await guest.post("/v1/me/password", current_password=PASSWORD, new_password="ikinci parola")

    assert (await reset(site, code)).body["guest"] is False
    assert await signs_in(site, "Ada", NEW)


async def test_a_link_from_staff_voids_the_code_that_a_thief_made(site, admin):
    ada = await site.sign_up()
    thiefs = await recovery_code(ada)

    back = (await reset(site, await staff_link(admin, ada))).body

    assert [await opens(site, code) for code in (thiefs, back["recovery_code"])] == [False, True]


async def test_a_lost_answer_comes_again_for_the_same_request_alone(site_on_either):
    site = site_on_either
    for player in (await site.guest(), await site.sign_up()):
        code = await recovery_code(player)
        first = await reset(site, code, request_id="bir")
        await site.jump(HOUR - 1)

        assert (await reset(site, code.lower(), request_id="bir")).body == first.body
        for other in ({}, {"request_id": "iki"}):
            assert (await reset(site, code, **other)).refusal == WRONG_CODE
        assert await opens(site, first.body["recovery_code"])
    assert (await reset(site, code, "başka bir parola", request_id="bir")).refusal == WRONG_CODE
    await site.jump(1)
    assert (await reset(site, code, request_id="bir")).refusal == WRONG_CODE


async def test_a_repeat_does_not_bring_back_a_session_that_has_ended(site):
    code = await recovery_code(await site.guest())
    back = (await reset(site, code, request_id="bir")).body
    await site.visitor(back["token"]).delete("/v1/sessions/current")
    assert (await reset(site, code, request_id="bir")).refusal == WRONG_CODE


async def test_a_guest_is_kept_for_as_long_as_their_code_is_good(system_on_either):
    site = system_on_either
    guest = await site.guest()
    code = await recovery_code(guest)

    await site.jump((180 + 729) * DAY)
    assert (await deleted(site), await opens(site, code)) == ([], True)

    await site.jump(2 * DAY)
    assert (await deleted(site), await opens(site, code)) == ([guest.account_id], False)
    assert await site.faults() == []


async def test_a_code_does_not_run_out_while_its_player_plays(site_on_either):
    site = site_on_either
    code = await recovery_code(await site.sign_up(username="Ada"))
    for _ in range(3):
        await site.jump(600 * DAY)
        assert await signs_in(site, "Ada", PASSWORD)
        await site.jump(2 * HOUR)
    assert await opens(site, code)


async def test_a_clock_that_is_wrong_by_years_costs_nobody_their_code(site):
    code = await recovery_code(await site.guest())
    site.clock.step(2000 * DAY)
    await site.jump(2 * HOUR)
    site.clock.step(-2000 * DAY)
    assert await opens(site, code)


async def test_a_banned_guests_new_token_works_when_the_ban_is_over(site, admin):
    guest = await site.guest()
    code = await recovery_code(guest)
    ban = {"reason": "Küfür", "hours": 24 * 200}
    await admin.call("PUT", f"/v1/staff/players/{guest.account_id}/ban", ban)
    await site.restart()

    answer = await reset(site, code, request_id="bir")

    assert await whose(site, answer.body["token"]) == answer.refusal == (403, "account_banned")
    assert (await reset(site, code, request_id="bir")).body["recovery_code"] == answer.body[
        "recovery_code"
    ]
    await site.jump(201 * DAY)
    assert await whose(site, answer.body["token"]) == guest.account_id
    assert await whose(site, guest.token) == (401, "unauthenticated")
    assert await opens(site, answer.body["recovery_code"])


async def test_nothing_lets_a_minor_back_in_while_their_deletion_waits(site, admin):
    child = await site.guest()
    code = await recovery_code(child)
    await child.post("/v1/me/exclusion", months=6)
    await child.refused("/v1/me/upgrade", **registration(birth_date="2015-01-01"))

    assert not await opens(site, code)
    path = f"/v1/staff/players/{child.account_id}/password-reset"
    assert await admin.refused(path) == (409, "account_closed")


async def test_an_account_with_no_password_gets_its_first(site):
    ada = await site.sign_up(username="Ada")
    await site.databases["accounts"].write(store.change, ada.account_id, passwordless=True)
    code = await recovery_code(ada, "")
    await site.jump(HOUR)
    assert await ada.refused("/v1/me/recovery-code") == (403, "recent_sign_in_needed")

    back = site.visitor((await reset(site, code)).body["token"])

    assert (await back.get("/v1/me"))["has_password"]
    assert await signs_in(site, "Ada", NEW)


async def test_a_weak_password_is_refused_wherever_one_is_chosen(site, admin):
    ada, guest, name = (
        await site.sign_up(username="Ada_Lovelace"),
        await site.guest(),
        "Bir_Uzun_Isim",
    )
    member = {"username": name, "role": "support"}
    refusals = [
        await site.visitor().refused("/v1/accounts", **registration(username=name, password=name)),
        await guest.refused("/v1/me/upgrade", **registration(password="qwerty123")),
        await ada.refused(
            "/v1/me/password", current_password=PASSWORD, new_password="ada_lovelace"
        ),
        await admin.refused("/v1/staff/members", **member, password=name),
        await admin.refused("/v1/staff/members", **member, password="qwerty123456"),
    ]
    assert set(refusals) == {(422, "weak_password")}


async def test_a_weak_password_from_before_still_signs_in(site, monkeypatch):
    with monkeypatch.context() as before:
        before.setattr("pisti_platform.password_rules.is_common", lambda password: False)
        await site.sign_up(username="Ada", password="password1")
    assert await signs_in(site, "Ada", "password1")
