"""Wires voice into the chat service."""

import shutil
from collections.abc import Awaitable, Callable

import structlog

from pisti_chat.tables.delivery import Delivery
from pisti_chat.tables.visits import Visits
from pisti_chat.voice.api import NoVoiceApi, VoiceApi
from pisti_chat.voice.janus import Janus, RemoteServer, Server
from pisti_chat.voice.link_checker import ROUND_MS, LinkChecker
from pisti_chat.voice.local_janus import LocalJanus
from pisti_chat.voice.settings import VoiceSettings
from pisti_contracts.interfaces import VoiceService
from pisti_platform.runtime import Runtime
from pisti_platform.storage.database import Database

log = structlog.get_logger()

# Takes an account that has muted or blocked somebody, or has been sanctioned.
Hush = Callable[[str], Awaitable[None]]


def start(
    runtime: Runtime, database: Database, visits: Visits, delivery: Delivery
) -> tuple[Hush, Callable[[], object]]:
    """Gives also what to call when events may have marked links."""
    turn = runtime.settings(VoiceSettings).turn()
    server = _server(runtime)
    if isinstance(server, str):
        log.info("voice is off", reason=server)
        runtime.serve(VoiceService, NoVoiceApi(visits))
        return _nothing_to_hush, lambda: None

    janus = Janus(server)
    runtime.on_stop(janus.close)
    link_checker = LinkChecker(runtime, database, janus, delivery)
    runtime.serve(VoiceService, VoiceApi(runtime, database, visits, janus, link_checker, turn))
    runtime.every(ROUND_MS, link_checker.make_round)
    return link_checker.hush, lambda: runtime.tasks.spawn(link_checker.check_marked())


def _server(runtime: Runtime) -> Server | str:
    """Or why there is none."""
    settings = runtime.settings(VoiceSettings)
    if not settings.voice:
        return "PISTI_VOICE is off"
    if settings.janus_url:
        return RemoteServer(settings.api_url(), settings.secret())
    if runtime.data is None:
        return "PISTI_JANUS_URL is not set"
    if program := shutil.which("janus"):
        return LocalJanus(program, runtime.data / "janus", settings)
    return "Janus is not installed"


async def _nothing_to_hush(account_id: str) -> None:
    return
