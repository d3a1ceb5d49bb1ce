import asyncio

import pytest

from tests.services.accounts.recovery.steps import (
    HOUR,
    NEW,
    WRONG_CODE,
    everything_stored,
    opens,
    reset,
    signs_in,
    staff_link,
    whose,
)
from tests.services.integrity import office
from tests.support.players import PASSWORD, registration

SIGNED_OUT = (401, "unauthenticated")


async def test_a_link_sets_the_password_once_and_ends_the_other_sessions(system_on_either):
    site = system_on_either
    ada = await site.sign_up(username="Ada")
    code = await staff_link(await office.first_admin(site), ada)
    assert await signs_in(site, "Ada", PASSWORD)

    answers = await asyncio.gather(*(reset(site, code) for _ in range(5)))

    assert sorted(answer.status for answer in answers) == [201, 403, 403, 403, 403]
    (back,) = (answer.body for answer in answers if answer.status == 201)
    assert (back["guest"], back["recovery_code"]) == (False, None)
    assert await whose(site, back["token"]) == ada.account_id
    assert await whose(site, ada.token) == SIGNED_OUT
    assert [await signs_in(site, "Ada", one) for one in (PASSWORD, NEW)] == [False, True]
    assert (await reset(site, code + "\0", request_id="\0")).refusal == WRONG_CODE
    assert await site.faults() == []


async def test_the_trail_has_the_deed_and_nothing_has_the_code(site, admin, logged):
    ada = await site.sign_up()
    code = await staff_link(admin, ada)

    line = (await admin.get("/v1/staff/trail?action=reset_password"))["lines"][0]
    assert (line["staff"], line["subject"], line["detail"]) == ("root", ada.account_id, "{}")
    kept = await everything_stored(site) + str(logged)
    assert ada.account_id in kept
    assert code not in kept and code.replace("-", "") not in kept


async def test_it_takes_a_moderator_and_an_account(site, admin):
    ada = await site.sign_up()
    path = f"/v1/staff/players/{ada.account_id}/password-reset"

    assert await (await office.hire(admin, "support")).refused(path) == (403, "role_needed")
    assert await ada.refused(path) == SIGNED_OUT
    assert await opens(site, await staff_link(await office.hire(admin, "moderator"), ada))
    await ada.post("/v1/me/deletion", password=PASSWORD)
    assert await admin.refused(path) == (404, "account_not_found")


async def test_the_link_begins_with_the_public_address_if_there_is_one(site, admin):
    path = f"/v1/staff/players/{(await site.sign_up()).account_id}/password-reset"
    assert (await admin.post(path))["url"] is None

    await site.restart(public_url="https://kulup.example.org/")

    link = await admin.post(path)
    assert link["url"] == f"https://kulup.example.org/reset#{link['code']}"


async def test_a_link_runs_out_after_a_day(site, admin):
    code = await staff_link(admin, await site.sign_up())
    await site.jump(24 * HOUR - 1)
    assert await opens(site, code)
    await site.jump(1)
    assert (await reset(site, code)).refusal == WRONG_CODE


async def test_whatever_outdates_a_link_voids_it(site, admin):
    players = [await site.sign_up() for _ in range(4)] + [await site.guest()]
    codes = [await staff_link(admin, player) for player in players]
    replaced, withdrawn, changed, deleted, upgraded = players

    newer = await staff_link(admin, replaced)
    path = f"/v1/staff/players/{withdrawn.account_id}/password-reset"
    assert [(await admin.delete(path))["withdrawn"] for _ in range(2)] == [True, False]
    await changed.post("/v1/me/password", current_password=PASSWORD, new_password=NEW)
    await deleted.post("/v1/me/deletion", password=PASSWORD)
    await upgraded.post("/v1/me/upgrade", **registration())

    refusals = [(await reset(site, code)).body for code in (*codes, "hiç olmadı", "")]
    assert all(one == refusals[0] for one in refusals) and refusals[0]["status"] == 403
    assert await opens(site, newer)


async def test_a_weak_password_does_not_spend_the_code(site, admin):
    code = await staff_link(admin, await site.sign_up(username="Gülşen_Ak"))

    for weak, fault in (("", None), ("gülşen_ak", "same_as_name"), ("password1", "common")):
        answer = await reset(site, code, weak)
        assert (*answer.refusal, answer.body.get("fault")) == (422, "weak_password", fault)

    assert (await reset(site, code)).status == 201


async def test_a_code_is_understood_however_it_is_typed(site, admin):
    code = await staff_link(admin, await site.sign_up())
    ways = (
        f" {code.lower()}\r\n",
        code.replace("-", " "),
        code.replace("-", ""),
        code.replace("0", "O").replace("1", "ı"),
        f"https://kulup.example.org/reset#{code}",
    )
    assert [await opens(site, way) for way in ways] == [True] * len(ways)


async def test_a_banned_player_gets_a_password_and_stays_banned(site, admin):
    ada = await site.sign_up(username="Ada")
    await admin.call("PUT", f"/v1/staff/players/{ada.account_id}/ban", {"reason": "Hile"})

    answer = await reset(site, await staff_link(admin, ada))

    assert (*answer.refusal, answer.body["reason"]) == (403, "account_banned", "Hile")
    assert await whose(site, answer.body["token"]) == SIGNED_OUT
    deletion = await site.visitor(answer.body["token"]).post("/v1/me/deletion", password=NEW)
    assert deletion["status"] == "deleted"


async def test_the_player_is_told_of_a_link_and_of_its_use(system):
    ada, admin = await system.sign_up(), await office.first_admin(system)
    line = await ada.open_line()
    await line.watch("recovery")

    code = await staff_link(admin, ada)

    assert (await line.notice())["reason"] == "staff_link_made"
    await line.shows("recovery", lambda shown: shown["staff_link_until_ms"])
    back = system.visitor((await reset(system, code)).body["token"])
    assert await line.closed_with() >= 4000
    await system.advance(1)
    told = await back.get("/v1/me/notices")
    assert [one["reason"] for one in told["notices"]] == ["staff_link_used", "staff_link_made"]
    assert told["unread"] == 0


@pytest.mark.parametrize(
    "path", ["password-resets", "password-resets/preview", "email-confirmations"]
)
async def test_only_wrong_codes_count_toward_the_limit(start_accounts, path):
    site = await start_accounts(rate_limits=True)
    code = await staff_link(await office.first_admin(site), await site.sign_up())
    assert all(await asyncio.gather(*(opens(site, code) for _ in range(30))))

    tries = [await site.visitor().refused(f"/v1/{path}", code=f"yanlış {n}") for n in range(11)]

    assert [status for status, _ in tries] == [403] * 10 + [429]
    assert (await reset(site, code)).refusal == (429, "rate_limited")
    await site.jump(30)
    assert (await reset(site, code)).status == 201
