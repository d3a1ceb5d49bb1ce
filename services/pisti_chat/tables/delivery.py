"""Sends a table's signals to the gateways that have its players' sockets."""

import asyncio
from contextlib import suppress
from typing import Final

from pisti_contracts.chat_pb2 import MessageDelivered
from pisti_contracts.signals import CHAT_MESSAGES, VOICE_CHANGES
from pisti_contracts.table_pb2 import GetSeatingRequest
from pisti_contracts.voice_pb2 import VoiceChanged
from pisti_platform.bus.mailboxes import EVERYONE
from pisti_platform.refusals import Refusal
from pisti_platform.runtime import Runtime
from pisti_table_link.interface import Tables

# If the table's owner takes longer to name the gateways, all are told.
PATIENCE_SECONDS: Final = 0.3


class Delivery:
    """Call it after the commit. A socket that opens once the owner has answered reads the rest."""

    def __init__(self, runtime: Runtime, tables: Tables) -> None:
        self._bus = runtime.bus
        self._tasks = runtime.tasks
        self._tables = tables

    def send(self, signal: MessageDelivered | VoiceChanged) -> None:
        if self._bus.mailbox == EVERYONE:
            self._send_to(EVERYONE, signal)
        else:
            self._tasks.spawn(self._route(signal))

    async def _route(self, signal: MessageDelivered | VoiceChanged) -> None:
        mailboxes = await self._mailboxes_at(signal.table_id)
        for mailbox in {EVERYONE} if EVERYONE in mailboxes else mailboxes:
            self._send_to(mailbox, signal)

    async def _mailboxes_at(self, table_id: str) -> set[int]:
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                seating = await self._tables.get_seating(GetSeatingRequest(table_id=table_id))
            if seating.HasField("gateways"):
                return set(seating.gateways.mailboxes)
        return {EVERYONE}

    def _send_to(self, mailbox: int, signal: MessageDelivered | VoiceChanged) -> None:
        if isinstance(signal, MessageDelivered):
            self._bus.signal(CHAT_MESSAGES, signal, mailbox)
        else:
            self._bus.signal(VOICE_CHANGES, signal, mailbox)
