"""Signing in, roles and the trail."""

import csv
import io
import re

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError
from yarl import URL

from pisti_gateway.routes import all_routes
from pisti_integrity.staff import audit_trail, trail_events
from pisti_platform.paging import Paging
from tests.services.integrity.office import PASSWORD, first_admin, hire, sign_in
from tests.support.tampering import tamper

OWN = ("/v1/staff/sessions", "/v1/staff/me")
FIELDS = {
    "decision": "dismissed",
    "format": "points",
    "role": "support",
    "line": 1,
    "for_all": False,
    "usernames": ["x"],
}
SUPPORT_MAY = r"/disputes|/matches|/players$|/accounts$|/statement|/chat$|}/messages|/support-"
WHO_MAY = {
    "support": SUPPORT_MAY,
    "moderator": SUPPORT_MAY + r"|/reviews|/flags|/ban|/pardon|/password-reset|/name$",
}


def staff_routes():
    return [r for r in all_routes() if r.path.startswith("/v1/staff/") and r.path != OWN[0]]


def well_formed(route, name="x"):
    """A path and a body of the right shape, about something that does not exist."""

    def required(shape):
        fields = shape.model_fields.items() if shape else ()
        return {
            key: FIELDS.get(key, 1 if field.annotation is int else "x")
            for key, field in fields
            if field.is_required() or key == "line"
        }

    query = "&".join(f"{key}={value}" for key, value in required(route.query).items())
    return f"{re.sub(r'{[a-z_]+}', name, route.path)}?{query}", required(route.body)


async def lines(admin, query=""):
    return (await admin.get(f"/v1/staff/trail?limit=200&{query}"))["lines"]


async def test_no_staff_route_opens_to_a_visitor_or_a_player(system, admin):
    for caller in (system.visitor(), await system.sign_up()):
        for route in staff_routes():
            answer = await caller.call(route.method, *well_formed(route))
            assert answer.refusal == (401, "unauthenticated"), route.path
    assert (await admin.call("GET", "/v1/wallet")).status == 401


async def test_a_visitor_gets_no_remark_on_their_input(system):
    for route in staff_routes():
        path, body = well_formed(route)
        tries = [(path, {}), *((path, body | {key: None}) for key in body)]
        tries += [(f"{path}&{key}=x", body) for key in getattr(route.query, "model_fields", ())]
        for one in tries:
            assert (await system.visitor().call(route.method, *one)).status == 401, one


@pytest.mark.parametrize("role", WHO_MAY)
async def test_a_role_does_only_its_own_work_and_every_try_is_in_the_trail(system, admin, role):
    member = await hire(admin, role)
    count = "SELECT count(*) FROM trail WHERE staff = ?"

    for route in staff_routes():
        if not route.path.startswith(OWN) or route.path.startswith("/v1/staff/members"):
            before = tamper(system, "integrity", count, role)
            answer = await member.call(route.method, *well_formed(route))

            is_allowed = bool(re.search(WHO_MAY[role], route.path))
            assert (answer.refusal != (403, "role_needed")) == is_allowed, route.path
            assert tamper(system, "integrity", count, role) > before, route.path


async def test_no_odd_text_breaks_a_staff_route(system_on_either):
    system = system_on_either
    admin, player = await first_admin(system), await system.sign_up()

    async def status(method, path, body):
        url = URL(system.url + path, encoded=True)
        async with system.http.request(method, url, json=body, headers=admin.headers) as answer:
            return answer.status

    for route in staff_routes():
        if route.method == "DELETE" and route.path.startswith(OWN):
            continue
        path, body = well_formed(route, player.account_id)
        tries = [(well_formed(route, "%00%ff" + "9" * 300)[0], body)]
        for key in route.query.model_fields if route.query else ():
            tries.append((f"{path.replace(f'{key}=', 'was=')}&{key}=%00%ff", body))
        for key in route.body.model_fields if route.body else ():
            tries += [(path, body | {key: odd}) for odd in ("\x00ş", 2**31 - 1)]
        for one in tries:
            assert await status(route.method, *one) < 500, one


async def test_nobody_signs_in_to_a_new_installation_or_with_a_wrong_password(system):
    async def refusal(username, password):
        body = {"username": username, "password": password}
        return await system.visitor().refused("/v1/staff/sessions", **body)

    assert tamper(system, "integrity", "SELECT * FROM staff") == []
    assert await refusal("root", PASSWORD) == (401, "wrong_credentials")
    admin = await first_admin(system)
    assert await refusal("root", PASSWORD.upper()) == (401, "wrong_credentials")
    assert (await lines(admin, "action=sign_in"))[0]["refusal"] == "wrong_credentials"


async def test_guessing_a_staff_password_is_soon_stopped(start_system):
    visitor = (await start_system(rate_limits=True)).visitor()

    answers = [
        await visitor.refused("/v1/staff/sessions", username=" Root" + " " * n, password="x")
        for n in range(11)
    ]

    assert answers[-2:] == [(401, "wrong_credentials"), (429, "rate_limited")]


async def test_a_change_of_role_acts_at_once_and_disabling_ends_the_session(system_on_either):
    admin = await first_admin(system_on_either)
    member = await hire(admin, "moderator", "Ayşe")

    await admin.call("PUT", "/v1/staff/members/AYSE", {"role": "support"})
    assert (await member.call("GET", "/v1/staff/flags")).refusal == (403, "role_needed")
    await admin.call("PUT", "/v1/staff/members/ayse", {"disabled": True})
    assert (await member.call("GET", "/v1/staff/me")).status == 401
    again = await member.refused("/v1/staff/sessions", username="ayse", password=PASSWORD)
    assert again == (401, "wrong_credentials")


async def test_the_last_admin_stays_and_a_name_or_a_short_password_is_refused(admin):
    for change in ({"role": "support"}, {"disabled": True}):
        answer = await admin.call("PUT", "/v1/staff/members/root", change)
        assert answer.refusal == (409, "last_admin")
    for username, password, code in (
        ("Root", PASSWORD, "username_taken"),
        ("yeni", "kısa", "weak_password"),
        (trail_events.OPERATOR, PASSWORD, "invalid_request"),
    ):
        new = {"username": username, "password": password, "role": "admin"}
        assert (await admin.refused("/v1/staff/members", **new))[1] == code


async def test_a_session_outlives_a_restart_and_ends_by_password_sign_out_or_age(system, admin):
    async def is_in(member):
        return (await member.call("GET", "/v1/staff/me")).status == 200

    other = await sign_in(system, "root")
    await system.restart()
    change = {"current_password": PASSWORD, "new_password": "yepyeni bir parola"}
    await admin.call("PUT", "/v1/staff/me/password", change)
    assert [await is_in(admin), await is_in(other)] == [True, False]

    other = await sign_in(system, "root", change["new_password"])
    await other.delete("/v1/staff/sessions/current")
    assert [await is_in(admin), await is_in(other)] == [True, False]
    await system.jump(12 * 3600)
    assert not await is_in(admin)


async def test_the_trail_holds_refusals_and_neither_passwords_nor_players_names(system, admin):
    player, agent = await system.sign_up(username="Zeynep"), await hire(admin, "support")
    await agent.get("/v1/staff/players?query=Zeynep")
    await agent.get("/v1/staff/matches?query=Zeynep")
    await agent.get("/v1/staff/support-requests?account_id=Zeynep")
    await agent.call("GET", f"/v1/staff/matches/{player.account_id}")

    told = await lines(admin, f"staff=support&subject={player.account_id}")

    assert [(line["action"], line["refusal"]) for line in told] == [
        ("read_case", "match_not_found"),
        ("read_case", None),
        ("read_player", None),
    ]
    assert not re.search(f"zeynep|{PASSWORD}", str(await lines(admin)).lower())


async def test_the_database_refuses_to_change_the_trail(system_on_either):
    await first_admin(system_on_either)

    for statement in ("UPDATE trail SET staff = 'x'", "DELETE FROM trail"):
        with pytest.raises(DBAPIError, match="append-only"):
            await system_on_either.databases["integrity"].write(
                lambda work, sql=statement: work.execute(text(sql))
            )


async def test_the_csv_is_whole_and_no_cell_of_it_is_a_formula(system, admin, monkeypatch):
    monkeypatch.setattr(audit_trail, "CSV_PAGING", Paging(default_limit=3, max_limit=3))
    for odd in ("=1+1", "%20@sum(1)", "-2", "x;+3", "x%0A=4"):
        await admin.call("GET", f"/v1/staff/matches/{odd}")
    await admin.call("POST", "/v1/staff/matches/x/void", {"reason": 'şike;"=cmd|x'})

    async with system.http.get(f"{system.url}/v1/staff/trail.csv", headers=admin.headers) as answer:
        content = (await answer.read()).decode("utf-8-sig")

    heading, *rows = csv.reader(io.StringIO(content))
    assert [int(row[0]) for row in rows] == list(range(len(rows), 0, -1))
    assert {"'=1+1", "'@sum(1)", "'-2"} <= {row[heading.index("subject")] for row in rows}
    assert "şike" in content
    for separator in ",;":
        cells = [
            cell for row in csv.reader(io.StringIO(content), delimiter=separator) for cell in row
        ]
        assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))]
