"""Voice's credentials and the shipped turnserver.conf, against a real coturn."""

import asyncio
import socket

import pytest
from aioice import stun
from aioice.turn import create_turn_endpoint

from deploy.ports import LOOPBACK, free_port
from pisti_chat.cli_api import check_turn
from pisti_chat.voice.settings import VoiceSettings
from pisti_chat.voice.turn import LIFETIME_SECONDS, Turn
from pisti_platform.clock import SystemClock
from pisti_platform.settings import CannotStart, load
from tests.deploy.one_server.shipped import Coturn


@pytest.fixture
async def coturn(run, tmp_path):
    return await run(Coturn(tmp_path))


class Relay(asyncio.DatagramProtocol):
    def __init__(self):
        self.errors = asyncio.Queue()
        self.error_received = self.errors.put_nowait
        self.closed = asyncio.Event()

    def connection_lost(self, error):
        self.closed.set()


async def allocate(coturn, seconds_ago=0):
    now_ms = SystemClock().now_ms() - seconds_ago * 1000
    given = Turn([], Coturn.SECRET).server_for("ada", now_ms)
    address = LOOPBACK, coturn.port
    return await create_turn_endpoint(
        Relay, address, given.username, given.credential, transport="tcp"
    )


async def test_coturn_relays_to_janus_alone_and_only_for_fresh_credentials(coturn):
    transport, relay = await allocate(coturn)
    with (
        socket.socket(type=socket.SOCK_DGRAM) as janus,
        socket.socket(type=socket.SOCK_DGRAM) as stranger,
    ):
        janus.bind((Coturn.PEER, 0))
        janus.setblocking(False)
        stranger.bind(("127.0.0.3", 0))
        for peer in (janus, stranger):
            transport.sendto(b"ses", peer.getsockname())

        assert await asyncio.get_running_loop().sock_recv(janus, 10) == b"ses"
        assert "403" in str(await relay.errors.get())
    transport.close()
    await relay.closed.wait()

    with pytest.raises(stun.TransactionFailed, match="401"):
        await allocate(coturn, seconds_ago=LIFETIME_SECONDS + 60)


async def test_the_doctor_signs_in_at_each_url_and_says_why_it_cannot(coturn, monkeypatch):
    place = f"{LOOPBACK}:{coturn.port}"
    monkeypatch.setenv("PISTI_TURN_URLS", f"turn:{place}, TURN:{place}?transport=tcp turns:{place}")
    monkeypatch.setenv("PISTI_TURN_SECRET", Coturn.SECRET)
    with pytest.raises(CannotStart, match=f"URLS: turns:{place} has a certificate that is refused"):
        await check_turn()

    monkeypatch.setenv("SSL_CERT_FILE", str(coturn.folder / "authority.pem"))
    assert "accepts our credentials" in await check_turn()

    monkeypatch.setenv("PISTI_TURN_SECRET", "another")
    with pytest.raises(CannotStart, match="Give it the same secret"):
        await check_turn()

    coturn.kill()
    monkeypatch.setenv("PISTI_TURN_URLS", f"turn:{place}?transport=tcp")
    with pytest.raises(CannotStart, match="does not answer"):
        await check_turn()


async def test_only_a_player_at_a_running_table_gets_credentials(start_system):
    # Janus is not called until somebody speaks.
    janus = {"janus_url": f"http://{LOOPBACK}:{free_port()}", "janus_secret": "unused"}
    system = await start_system(turn_urls="turn:turn.example.org", turn_secret="gizli", **janus)
    ada, can = await system.table()
    stranger = await system.guest()
    stranger.table_id = ada.table_id

    [hers], [his] = [(await one.get("voice"))["ice_servers"] for one in (ada, can)]

    assert hers["urls"] == ["turn:turn.example.org"]
    assert hers["username"].startswith(f"{system.clock.now_ms() // 1000 + 3600}:")
    assert hers["username"] != his["username"]
    assert ada.account_id not in str(hers)
    assert (await stranger.call("GET", "voice")).status in (403, 404)


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"turn_urls": "turn:a.example.org"}, "PISTI_TURN_SECRET: required"),
        ({"turn_urls": "a.example.org:3478"}, "PISTI_TURN_URLS"),
        ({"turn_urls": "turn://a.example.org"}, "PISTI_TURN_URLS"),
        ({"turn_urls": "turn:a.example.org:70000"}, "PISTI_TURN_URLS"),
    ],
)
def test_what_a_browser_could_not_use_stops_the_start(settings, named):
    with pytest.raises(CannotStart, match=named):
        load(VoiceSettings, settings).turn()
