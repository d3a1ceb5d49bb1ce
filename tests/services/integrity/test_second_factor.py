"""The second factor of staff."""

import asyncio
from base64 import b32encode

import pytest
from yarl import URL

from pisti_integrity.cli_api import make_admin
from pisti_integrity.second_factor import rules
from tests.services.integrity.office import PASSWORD, app_code, first_admin, hire, sign_in

OWN = "/v1/staff/me/second-factor"
POLICY = "/v1/staff/second-factor-policy"
WRONG = (401, "wrong_second_factor")


async def set_up(system, member):
    """Gives the member's phone, which shows the code of so many seconds from now."""
    secret = (await member.post(OWN, password=PASSWORD))["secret"]

    def phone(seconds=0):
        return app_code(secret, system.clock.now_ms() + 1000 * seconds)

    assert (await member.call("PUT", OWN, {"code": phone(-30)})).body["second_factor"]
    return phone


async def try_code(system, code, username="root", password=PASSWORD):
    body = {"username": username, "password": password, "code": code}
    return await system.visitor().call("POST", "/v1/staff/sessions", body)


async def status(member, path="me"):
    return (await member.call("GET", f"/v1/staff/{path}")).status


@pytest.mark.parametrize("typed", ["287082", " 287 082\r\n", "287-082", "２８７０８２"])
def test_the_first_example_of_rfc_6238_is_right_however_it_is_typed(typed):
    secret = b"12345678901234567890"

    assert rules.step_of(secret, typed, 59_000, last_step=0) == 1
    assert app_code(b32encode(secret), 59_000) == "287082"


async def test_a_factor_counts_once_confirmed_and_then_ends_the_other_sessions(start_system):
    system = await start_system(site_name="Moda: Briç/Pişti")
    admin = await first_admin(system)
    assert await admin.refused(OWN, password="x") == (403, "wrong_password")
    assert (await admin.call("PUT", OWN, {"code": "1"})).refusal == (409, "second_factor_off")
    begun = await admin.post(OWN, password=PASSWORD)
    other = await sign_in(system, "root")
    assert (await admin.call("PUT", OWN, {"code": "\x00ş"})).refusal == (403, "wrong_second_factor")

    phone = await set_up(system, admin)

    uri = URL(begun["uri"])
    assert (uri.path, uri.query["secret"]) == ("/Moda Briç Pişti:root", begun["secret"])
    assert "issuer=Moda%20Bri" in begun["uri"]
    assert [await status(admin), await status(other)] == [200, 401]
    assert await admin.refused(OWN, password=PASSWORD) == (409, "second_factor_on")
    assert (await try_code(system, "")).refusal == (401, "second_factor_needed")
    assert (await try_code(system, phone(), password="x")).refusal == (401, "wrong_credentials")
    assert (await try_code(system, phone())).status == 201
    trail = str(await admin.get("/v1/staff/trail"))
    assert begun["secret"] not in trail
    assert "code" not in trail


async def test_a_code_works_once_even_in_a_race_and_after_a_restart(system_on_either):
    system = system_on_either
    phone = await set_up(system, await first_admin(system))
    assert (await try_code(system, phone(-30))).refusal == WRONG
    code = phone()

    answers = await asyncio.gather(*(try_code(system, code) for _ in range(3)))
    await system.restart()

    assert sorted(answer.status for answer in answers) == [201, 401, 401]
    assert (await try_code(system, code)).refusal == WRONG


async def test_a_phone_may_be_one_step_off_and_no_more(system, admin):
    phone = await set_up(system, admin)
    await system.jump(600)

    tries = [(await try_code(system, phone(off))).status for off in (-60, 60, -30, 30, 0)]

    assert tries == [401, 401, 201, 201, 401]


async def test_five_wrong_codes_bring_a_wait_that_doubles_and_a_right_one_ends(system, admin):
    phone = await set_up(system, admin)
    for _ in range(5):
        await try_code(system, "wrong", password="a stranger's guess")
        assert (await try_code(system, "wrong")).refusal == WRONG
    await system.restart()

    assert 0 < (await try_code(system, phone())).body["retry_after_seconds"] <= 60
    await system.jump(60)
    assert (await try_code(system, "wrong")).refusal == WRONG
    assert (await try_code(system, phone())).body["retry_after_seconds"] == 120
    await system.jump(120)
    assert (await try_code(system, phone())).status == 201
    assert [(await try_code(system, "wrong")).refusal for _ in range(2)] == [WRONG, WRONG]


async def test_removing_takes_the_password_and_a_code(system, admin):
    phone, removal = await set_up(system, admin), f"{OWN}/removal"

    assert await admin.refused(removal, password="x", code=phone()) == (403, "wrong_password")
    assert await admin.refused(removal, password=PASSWORD, code="") == (403, "wrong_second_factor")
    assert not (await admin.post(removal, password=PASSWORD, code=phone()))["second_factor"]
    assert await sign_in(system, "root")


async def test_a_member_of_whom_it_is_required_can_do_nothing_else_first(system_on_either):
    admin = await first_admin(system := system_on_either)
    agent = await hire(admin, "support")

    await admin.call("PUT", "/v1/staff/members/support", {"second_factor_required": True})

    for path in ("disputes", "players?query=x"):
        refused = await agent.call("GET", f"/v1/staff/{path}")
        assert refused.refusal == (403, "second_factor_required")
    assert await status(admin, "disputes") == 200
    phone = await set_up(system, agent)
    assert await status(agent, "disputes") == 200
    removed = await agent.post(f"{OWN}/removal", password=PASSWORD, code=phone())
    assert removed["must_set_up_second_factor"]


async def test_required_of_all_it_binds_the_admin_and_later_members_until_lifted(system, admin):
    await admin.call("PUT", POLICY, {"for_all": True})
    assert await status(admin, "members") == 403
    await set_up(system, admin)
    agent = await hire(admin, "support")

    assert (await admin.get("/v1/staff/members"))["second_factor_for_all"]
    assert await status(agent, "disputes") == 403
    await admin.call("PUT", POLICY, {"for_all": False})
    assert await status(agent, "disputes") == 200


async def test_a_lost_phone_is_cleared_by_an_admin_or_the_operator_and_not_by_a_password(
    system, admin, agent
):
    member = "/v1/staff/members/support"
    await set_up(system, admin)
    await set_up(system, agent)

    own = await admin.call("PUT", "/v1/staff/members/ROOT", {"clear_second_factor": True})
    assert own.refusal == (403, "own_second_factor")
    await admin.call("PUT", member, {"clear_second_factor": True})
    assert await status(agent) == 401
    await set_up(system, await sign_in(system, "support"))
    assert (await admin.call("PUT", member, {"password": PASSWORD})).body["second_factor"]

    database = system.databases["integrity"]
    await make_admin(database, "root", PASSWORD, system.clock.now_ms(), reset=True)
    assert await status(admin) == 401
    assert await sign_in(system, "root")
    await system.settle()
    assert await system.faults() == []
