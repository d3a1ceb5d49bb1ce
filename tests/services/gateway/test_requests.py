"""Whatever is sent, the answer is a problem body with a stable code."""

import gzip
import re

import jwt
import orjson
import pytest
from yarl import URL

from pisti_gateway.http.routing import Access
from pisti_gateway.routes import all_routes

ODD_VALUES = [None, True, -1, 2**63, 1.5, "", "\x00", "ş" * 300, [], [[]], {}]


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        (b"{", (400, "malformed_request")),
        (b"[]", (400, "malformed_request")),
        (b"\xff\xfe{}", (400, "malformed_request")),
        ('{"players": 2}'.encode("utf-16"), (400, "malformed_request")),
        ('{"players": 2, "note": "maç"}'.encode("cp1254"), (400, "malformed_request")),
        (b"\xef\xbb\xbf\r\n", (422, "invalid_request")),
        (b'{"rules": "\\ud800"}', (400, "malformed_request")),
        (b"[" * 5000, (400, "malformed_request")),
        (b" " * 20_000, (413, "body_too_large")),
        (b"", (422, "invalid_request")),
        (b'{"players": 3}', (422, "invalid_request")),
        (b'{"players": "2"}', (422, "invalid_request")),
        (b'{"players": 2, "level": "god"}', (422, "invalid_request")),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_a_bad_body_is_refused_and_changes_nothing(system, body, refusal):
    player = await system.guest()

    answer = await player.call("POST", "/v1/practice", body)

    assert answer.refusal == refusal
    assert answer.headers["Content-Type"] == "application/problem+json"
    assert answer.body["status"] == answer.status
    assert await player.seated_at() is None


async def test_a_body_that_swells_when_unpacked_is_refused(system):
    player, zipped = await system.guest(), {"Content-Encoding": "gzip"}

    swelling = await player.call("POST", "/v1/queue", gzip.compress(b" " * 10**7), headers=zipped)

    assert swelling.refusal == (413, "body_too_large")


async def test_case_spaces_and_a_byte_order_mark_do_not_matter(system):
    player = await system.guest()
    body = b'\xef\xbb\xbf {"players": 4, "rules": " Cafe ", "level": "HARD", "colour": "red"}\r\n'

    player.table_id = (await player.call("POST", "/v1/practice", body)).body["table_id"]

    state = await player.state()
    assert (state["rules"], state["seats"][1]["bot"]) == ("cafe", "hard")


async def test_unknown_routes_and_methods_are_problems_too(system):
    visitor = system.visitor()

    assert (await visitor.call("GET", "/v1/nothing")).refusal == (404, "not_found")
    assert (await visitor.call("POST", "/v1/nothing")).refusal == (404, "not_found")
    wrong_method = await visitor.call("PUT", "/v1/queue")
    assert wrong_method.refusal == (405, "method_not_allowed")
    assert wrong_method.headers["Allow"] == "DELETE, GET, HEAD, OPTIONS, POST"


async def test_every_players_route_needs_a_token(system):
    for route in all_routes():
        if route.access is Access.PLAYER:
            answer = await system.visitor().call(route.method, re.sub(r"{\w+}", "x", route.path))
            assert answer.refusal == (401, "unauthenticated"), route.path


async def test_a_token_that_we_did_not_sign_is_refused(system):
    real = (await system.guest()).token
    claims = jwt.decode(real, options={"verify_signature": False})

    for token in (jwt.encode(claims, "k" * 32), jwt.encode(claims, None, "none"), real[:-9], "ş"):
        answer = await system.visitor(token).call("GET", "/v1/me")
        assert (*answer.refusal, answer.headers["WWW-Authenticate"]) == (
            401,
            "unauthenticated",
            "Bearer",
        )


async def test_a_stranger_cannot_tell_a_real_table_from_none(system):
    table_id = (await (await system.guest()).practice()).table_id
    stranger = await system.guest()

    for route in all_routes():
        if route.path.startswith("/v1/tables/{id}"):
            real, made_up = [
                await stranger.call(route.method, re.sub(r"{\w+}", one, route.path), b"{}")
                for one in (table_id, table_id[::-1])
            ]
            assert (real.status, real.body) == (404, made_up.body), route.path


async def test_no_odd_value_in_any_field_breaks_a_route(system):
    player = await (await system.guest()).practice()

    for route in all_routes():
        path = route.path.replace("/tables/{id}", f"/tables/{player.table_id}")
        fields = route.body.model_fields if route.body else {}
        typical = {name: typical_value(field) for name, field in fields.items()}
        for name in fields:
            for value in ODD_VALUES:
                body = typical | {name: value}
                answer = await player.call(route.method, re.sub(r"{\w+}", "x", path), body)
                assert answer.status < 500, (route.path, body)
                if answer.status == 401 and route.access is Access.PLAYER:  # It signed us out.
                    player = await (await system.guest()).practice()


def typical_value(field):
    if field.examples:
        return field.examples[0]
    return {int: 1, bool: True, str: "abcdefgh"}.get(field.annotation)


@pytest.mark.parametrize("text", ["%00", "%ff%fe", "%C5%9F", "..%2F..", "9" * 500])
async def test_no_odd_path_or_query_breaks_a_route(system_on_either, text):
    system = system_on_either
    player = await system.sign_up()

    for route in all_routes():
        names = route.query.model_fields if route.query else ()
        if names or "{" in route.path:
            path = re.sub(r"{\w+}", text, route.path)
            for query in ["", *(f"?{name}={text}" for name in names)]:
                url = URL(system.url + path + query, encoded=True)
                async with system.http.request(route.method, url, headers=player.headers) as answer:
                    assert answer.status < 500, url
                    assert isinstance(orjson.loads(await answer.read()), dict)
