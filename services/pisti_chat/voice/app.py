"""Wires voice into the chat service."""

import shutil
from collections.abc import Awaitable, Callable

import structlog

from pisti_chat.voice.api import NoVoiceApi, VoiceApi
from pisti_chat.voice.janus import Janus, RemoteServer, Server
from pisti_chat.voice.link_checker import ROUND_MS, LinkChecker
from pisti_chat.voice.local_janus import LocalJanus
from pisti_chat.voice.settings import VoiceSettings
from pisti_contracts.accounts_pb2 import SessionEnded
from pisti_contracts.interfaces import VoiceService
from pisti_contracts.table_pb2 import SeatVacated, TableClosed
from pisti_platform.runtime import Runtime
from pisti_platform.storage.database import Database
from pisti_table_link.interface import Tables

log = structlog.get_logger()

# Takes an account that has muted or blocked somebody, or has been sanctioned.
Hush = Callable[[str], Awaitable[None]]


def start(runtime: Runtime, database: Database) -> Hush:
    server = _server(runtime)
    if isinstance(server, str):
        log.info("voice is off", reason=server)
        runtime.serve(VoiceService, NoVoiceApi(runtime.client(Tables)))
        return _nothing_to_hush

    janus = Janus(server)
    runtime.on_stop(janus.close)
    link_checker = LinkChecker(runtime, database, janus)
    runtime.serve(VoiceService, VoiceApi(runtime, database, janus, link_checker))
    runtime.every(ROUND_MS, link_checker.make_round)
    # These only spare the wait for the next round. A ban ends the account's sessions.
    observe, spawn = runtime.bus.observe, runtime.tasks.spawn
    observe(SessionEnded, lambda event: spawn(link_checker.check_account(event.account_id)))
    observe(SeatVacated, lambda event: spawn(link_checker.check_table(event.table_id)))
    observe(TableClosed, lambda event: spawn(link_checker.check_table(event.spec.table_id)))
    return link_checker.hush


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
