"""Pages of the operator's other sites: CORS, and the origin of a WebSocket."""

import aiohttp
import pytest

from pisti_gateway.settings import GatewaySettings
from pisti_platform.settings import CannotStart, load

GAMES, STRANGER = "https://games.example.org", "https://games.example.org.invalid"
PREFLIGHT = {"Access-Control-Request-Method": "DELETE"}


@pytest.fixture
async def site(start_system):
    return await start_system(allowed_origins=GAMES, public_url="https://pisti.example.org")


async def asked(site, method, path, origin, headers=None):
    headers = {"Origin": origin} | (headers or {})
    async with site.http.request(method, site.url + path, headers=headers) as response:
        return response


def cors_of(response):
    prefix = "Access-Control-"
    return {k.removeprefix(prefix): v for k, v in response.headers.items() if k.startswith(prefix)}


async def handshake(player, origin):
    url, headers = player.site.url + "/v1/me/stream", player.headers
    try:
        async with player.site.http.ws_connect(url, headers=headers, origin=origin):
            return 101
    except aiohttp.WSServerHandshakeError as error:
        return error.status


async def test_by_default_no_page_is_let_in_and_no_socket_is_kept_out(system):
    assert cors_of(await asked(system, "GET", "/v1/terms", GAMES)) == {}
    assert cors_of(await asked(system, "OPTIONS", "/v1/queue", GAMES, PREFLIGHT)) == {}
    assert await handshake(await system.guest(), STRANGER) == 101


async def test_an_allowed_page_may_ask_and_read_answers_and_refusals(site):
    preflight = await asked(site, "OPTIONS", "/v1/queue", GAMES, PREFLIGHT)
    allowed = cors_of(preflight)
    assert (preflight.status, allowed["Allow-Origin"]) == (204, GAMES)
    assert "DELETE" in allowed["Allow-Methods"]
    assert "Authorization" in allowed["Allow-Headers"]
    assert "Allow-Credentials" not in allowed

    for path, status in (
        ("/v1/terms", 200),
        ("/v1/me", 401),
        ("/v1/x", 404),
        ("/openapi.json", 200),
    ):
        answer = await asked(site, "GET", path, GAMES)
        assert (answer.status, cors_of(answer)["Allow-Origin"]) == (status, GAMES)
        assert "Retry-After" in cors_of(answer)["Expose-Headers"]
        assert "Origin" in answer.headers["Vary"]


async def test_other_pages_and_other_paths_get_nothing(site):
    for origin in (STRANGER, "http://games.example.org", GAMES + ":8443", "null"):
        for method in ("GET", "OPTIONS"):
            answer = await asked(site, method, "/v1/terms", origin, PREFLIGHT)
            assert (cors_of(answer), answer.headers["Vary"]) == ({}, "Origin")
    assert cors_of(await asked(site, "GET", "/metrics", GAMES)) == {}


async def test_a_socket_opens_for_allowed_pages_our_own_and_programs(site):
    player = await site.guest()
    for origin in (GAMES, site.url, "https://pisti.example.org", None):
        assert await handshake(player, origin) == 101, origin
    for origin in (STRANGER, "null", "http://127.0.0.1:1", "http://[", "http://a:b"):
        assert await handshake(player, origin) == 403, origin


async def test_a_star_allows_all(start_system):
    site = await start_system(allowed_origins="*")

    assert cors_of(await asked(site, "GET", "/v1/terms", STRANGER))["Allow-Origin"] == "*"
    assert await handshake(await site.guest(), STRANGER) == 101


def test_origins_are_read_as_a_browser_writes_them():
    typed = " HTTPS://Games.Example.org:443/ ,http://localhost:5173, capacitor://localhost"
    origins = load(GatewaySettings, {"allowed_origins": typed}).allowed_origins
    assert origins == (GAMES, "http://localhost:5173", "capacitor://localhost")


@pytest.mark.parametrize(
    "typed", ["games.example.org", GAMES + "/pisti", "https://*.a.org", "null"]
)
def test_what_is_no_origin_stops_the_start(typed):
    with pytest.raises(CannotStart, match="PISTI_ALLOWED_ORIGINS"):
        load(GatewaySettings, {"allowed_origins": typed})
