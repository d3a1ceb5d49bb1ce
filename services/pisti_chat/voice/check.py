"""Tries Janus and the TURN server, for `pisti doctor`.

Each check says what worked, or gives None if its part is off. It raises `CannotStart`, with what
to do.
"""

import asyncio
import shutil
import ssl
from typing import Final

from aioice import stun
from aioice.turn import create_turn_endpoint

from pisti_chat.voice.janus import Declined, Janus, RemoteServer
from pisti_chat.voice.settings import TURN_URL, VoiceSettings
from pisti_contracts.voice_pb2 import IceServer
from pisti_platform.clock import SystemClock
from pisti_platform.refusals import Unavailable
from pisti_platform.settings import CannotStart, DatabaseSettings, load

_PATIENCE_SECONDS: Final = 5
_USUAL_PORTS: Final = {"turn": 3478, "turns": 5349}
_UNAUTHORISED: Final = 401


async def check_janus() -> str | None:
    settings = load(VoiceSettings)
    if not settings.voice:
        return None
    if not settings.janus_url:
        program = None if load(DatabaseSettings).database_url else shutil.which("janus")
        return program and f"{program} is installed. Open UDP ports {settings.janus_media_ports}."
    janus = Janus(RemoteServer(settings.api_url(), settings.secret()))
    try:
        await janus.destroy(await janus.attach())
    except (Unavailable, Declined, KeyError):
        raise CannotStart(
            "PISTI_JANUS_URL: Janus does not let us in. Check that it is running, that it has "
            "the videoroom plugin, and that PISTI_JANUS_SECRET is its secret"
        ) from None
    finally:
        await janus.close()
    return "Janus accepts the secret."


async def check_turn() -> str | None:
    """Has the server set a relay aside at each URL, as a browser would, and gives it back."""
    settings = load(VoiceSettings)
    if not (turn := settings.turn()):
        if settings.turn_secret or settings.turn_secret_file:
            raise CannotStart("PISTI_TURN_URLS: not set, so the TURN secret does nothing")
        return None
    server = turn.server_for("doctor", SystemClock().now_ms())
    faults = await asyncio.gather(*(_fault_at(url, server) for url in server.urls))
    if told := [f"{url} {fault}" for url, fault in zip(server.urls, faults, strict=True) if fault]:
        raise CannotStart(f"PISTI_TURN_URLS: {'; '.join(told)}")
    return f"The TURN server accepts our credentials at {', '.join(server.urls)}."


class _Relay(asyncio.DatagramProtocol):
    def __init__(self) -> None:
        self.is_given_back = asyncio.Event()

    def connection_lost(self, error: Exception | None) -> None:
        self.is_given_back.set()


async def _fault_at(url: str, server: IceServer) -> str | None:
    parts = TURN_URL.fullmatch(url)
    assert parts
    has_tls = parts["scheme"] == "turns"
    address = parts["host"].strip("[]"), int(parts["port"] or _USUAL_PORTS[parts["scheme"]])
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            transport, relay = await create_turn_endpoint(
                _Relay,
                address,
                server.username,
                server.credential,
                ssl=has_tls,
                transport="tcp" if has_tls else parts["transport"] or "udp",
            )
            transport.close()
            await relay.is_given_back.wait()
    except stun.TransactionFailed as failure:
        if failure.response.error_code == _UNAUTHORISED:
            return "refuses our credentials. Give it the same secret, and check both clocks"
        return f"sets no relay aside ({failure}). Its log says why"
    except ssl.SSLCertVerificationError as error:
        return f"has a certificate that is refused ({error.verify_message}). Give it a current one"
    except (OSError, stun.TransactionError, UnicodeError):
        return "does not answer. Check that it is running, and the firewall"
    return None
