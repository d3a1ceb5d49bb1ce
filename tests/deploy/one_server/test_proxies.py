"""Pişti behind each real proxy, with the files that we ship."""

import asyncio
import secrets
from contextlib import asynccontextmanager

import aiohttp
import pytest

from pisti_cli.doctor import env_files
from pisti_cli.doctor.network import check_public_address
from pisti_cli.doctor.settings import unwise_choices
from pisti_gateway.line.line import Line
from pisti_gateway.settings import GatewaySettings
from pisti_wiring.setting_names import unknown_among
from tests.deploy.one_server.shipped import FOLDER, Caddy, Nginx, shipped_settings
from tests.services.cli.invocation import pisti
from tests.support.players import Site, Stream

GUEST = {"adult": True, "accept_terms": True}


@pytest.fixture
async def system(start_system):
    limits = {"rate_limits": True, "requests_per_second": 10_000, "entries_per_minute": 3}
    return await start_system(**shipped_settings(), **limits)


@pytest.fixture(params=[Caddy, Nginx])
async def proxy(request, system, run, tmp_path):
    return await run(request.param(tmp_path, system.settings["port"]))


@asynccontextmanager
async def through(proxy, address="127.0.0.2"):
    site = Site(proxy.url)
    await site.close()
    connector = aiohttp.TCPConnector(ssl=proxy.trust(), local_addr=(address, 0))
    async with aiohttp.ClientSession(connector=connector) as site.http:
        yield site


async def as_a_browser(player):
    socket = await player.site.http.ws_connect(
        f"{player.site.url}/v1/tables/{player.table_id}/stream",
        protocols=["pisti.v1", f"bearer.{player.token}"],
        origin=player.site.url,
    )
    return Stream(socket)


async def play_by_frames(player):
    stream = await as_a_browser(player)
    while not (state := await player.state())["result"]:
        if state["turn"] == state["seat"]:
            await stream.send(type="play", card=state["hand"][0], request_id=secrets.token_hex(8))
            await stream.next("ack")
        else:
            await stream.next()
    await stream.close()
    return state


async def test_a_match_is_played_over_https_and_websockets(system, proxy):
    async with through(proxy) as site:
        people = await site.table()
        line = await people[0].open_line()

        endings = await asyncio.gather(*map(play_by_frames, people))

        assert [state["status"] for state in endings] == ["finished"] * 2
        assert (await people[0].get("record"))["hands"]
        await line.shows("queue", lambda queue: queue["table_id"] is None)
        await line.close()


async def test_the_proxy_keeps_limits_metrics_and_tokens_as_they_should_be(system, proxy):
    async with through(proxy) as site, through(proxy, "127.0.0.3") as neighbour:
        player, _, _ = [await site.guest() for _ in range(3)]
        claim = {"X-Forwarded-For": "198.51.100.9"}
        fourth = await site.visitor().call("POST", "/v1/guests", GUEST, headers=claim)
        assert fourth.refusal == (429, "rate_limited")
        await neighbour.guest()

        too_large = await player.call("POST", "/v1/practice", b" " * 17_000)
        assert too_large.status == 413
        assert "max-age" in too_large.headers["Strict-Transport-Security"]

        await system.restart(ops_port=None)
        async with site.http.get(f"{site.url}/metrics") as metrics:
            assert metrics.status == 404

        await system.stop()
        with pytest.raises(aiohttp.WSServerHandshakeError, match="502"):
            await as_a_browser(player)
        async with site.http.get(f"{site.url}/sign-in/provider?code=gizli") as page:
            assert (page.status, page.content_type, page.charset) == (502, "text/plain", "utf-8")
            assert "kapalıyız" in await page.text()
    await asyncio.to_thread(proxy.stop)
    logged = proxy.log.read_text()
    assert player.token not in logged
    assert "gizli" not in logged


def test_the_proxies_wait_longer_than_a_heartbeat_and_close_before_pisti_does():
    def seconds(name, setting):
        return int((FOLDER / name).read_text().partition(f"{setting} ")[2].partition("s")[0])

    kept = seconds("Caddyfile", "\tkeepalive"), seconds("nginx.conf", "keepalive_timeout")
    assert max(kept) < GatewaySettings().http_idle_seconds
    assert seconds("nginx.conf", "proxy_read_timeout") * 1000 > 2 * Line.heartbeat_ms


async def test_the_doctor_takes_our_settings_and_not_a_bad_certificate(
    system, run, tmp_path, monkeypatch
):
    proxy = await run(Caddy(tmp_path, system.settings["port"]))
    variables, misread = env_files.read(FOLDER / "pisti.env")
    for name, value in (variables | {"PISTI_PUBLIC_URL": proxy.url}).items():
        monkeypatch.setenv(name, value)

    assert [*misread, *unknown_among(variables), *unwise_choices(in_cluster=False)] == []
    [finding] = [one async for one in check_public_address()]
    assert (finding.status, "certificate" in finding.text) == ("problem", True)


async def test_the_doctor_trusts_the_authority_that_the_environment_file_names(
    system, run, tmp_path
):
    proxy = await run(Caddy(tmp_path, system.settings["port"]))
    (file := tmp_path / "pisti.env").write_text(
        f"PISTI_PUBLIC_URL={proxy.url}\nSSL_CERT_FILE={tmp_path / 'authority.pem'}"
    )
    arguments = ("--env-file", file, "--data", tmp_path / "new", "--port", 0)

    _, output, _ = await asyncio.to_thread(pisti, "doctor", *arguments)

    assert f"Pişti answers at {proxy.url}." in output
