"""What the players' port and the ops port let in."""

import resource

import aiohttp
import pytest

from deploy.ports import free_port
from pisti_gateway.http import bodies, limits
from tests.support.processes import FAST, Deployment
from tests.support.raw_http import RawClient, request

HALF_A_BODY = request("POST /v1/guests HTTP/1.1", "Content-Length: 9", body=b"{")


async def status_of(site, url):
    async with site.http.get(url) as answer:
        return answer.status


async def test_metrics_are_on_the_players_port_unless_there_is_an_ops_port(start_system):
    public, private = await start_system(), await start_system(ops_port=(port := free_port()))

    assert await status_of(public, f"{public.url}/metrics") == 200
    assert await status_of(private, f"{private.url}/metrics") == 404
    assert await status_of(private, f"{private.url}/healthz") == 200
    for path in ("metrics", "healthz"):
        assert await status_of(private, f"http://127.0.0.1:{port}/{path}") == 200


async def test_a_body_that_does_not_come_is_timed_out_and_its_connection_closed(
    system, monkeypatch
):
    monkeypatch.setattr(bodies, "BODY_SECONDS", 0)
    client = await RawClient.connect(system.url)

    assert (await client.ask(HALF_A_BODY)).refusal == (408, "request_timeout")
    assert await client.rest() == b""
    client.close()


async def test_sockets_leave_room_for_requests_and_for_other_addresses(start_system, monkeypatch):
    monkeypatch.setattr(limits, "files_for_players", lambda: 8)
    system = await start_system(rate_limits=True, trusted_proxies="127.0.0.1")
    player = await (await system.guest()).practice()
    url, sockets = f"{system.url}/v1/tables/{player.table_id}/stream", []

    async def open_from(address):
        headers = player.headers | {"X-Forwarded-For": address}
        try:
            sockets.append(await system.http.ws_connect(url, headers=headers))
        except aiohttp.WSServerHandshakeError as refused:
            return refused.status
        return 101

    for address in ("203.0.113.1", "203.0.113.2"):
        assert [await open_from(address) for _ in range(4)] == [101, 101, 101, 429]
    assert [await open_from("203.0.113.3") for _ in range(2)] == [101, 503]
    assert (await player.state())["status"] == "playing"


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
@pytest.mark.lengthy
async def test_a_match_is_played_while_more_connections_hang_than_there_are_files(tmp_path):
    files, ops_port = 256, free_port()
    async with Deployment.one_process(tmp_path, FAST | {"PISTI_OPS_PORT": str(ops_port)}) as site:
        resource.prlimit(site.processes.process.pid, resource.RLIMIT_NOFILE, (files, files))
        ops_url, hanging = f"http://127.0.0.1:{ops_port}", []
        for url in (site.url, ops_url):
            for sent in [b"", HALF_A_BODY[:20], HALF_A_BODY] * (files // 2):
                hanging.append(client := await RawClient.connect(url))
                client.send(sent)

        player = await (await site.sign_up()).practice(level="easy")
        assert len((await player.play_on(plays=4))["plays"]) >= 7
        assert (await player.get("/v1/wallet"))["balance"] == 10_000
        assert await status_of(site, f"{ops_url}/metrics") == 200
        assert '"error"' not in site.logs()
        for client in hanging:
            client.close()
