"""Gathers what is held of a match: its log, and the parts that other services keep."""

import asyncio

from pisti_contracts import interfaces
from pisti_contracts.chat_pb2 import StoredMessage
from pisti_contracts.chat_review_pb2 import ListTableMessagesRequest
from pisti_contracts.league_pb2 import GetTableEffectsRequest, GetTableEffectsResponse
from pisti_contracts.wallet_pb2 import GetTableLedgerRequest, GetTableLedgerResponse
from pisti_integrity.cases.logs import Logs
from pisti_integrity.cases.rules.evidence import Evidence
from pisti_integrity.players import Players
from pisti_integrity.time_limits import Patience
from pisti_platform.paging import every_page
from pisti_platform.refusals import NotFound
from pisti_platform.runtime import Runtime


class Sources:
    def __init__(self, runtime: Runtime, logs: Logs, players: Players, wait_seconds: float) -> None:
        self.logs = logs
        self.players = players
        self._wallet = runtime.client(interfaces.WalletService)
        self._league = runtime.client(interfaces.LeagueService)
        self._chat = runtime.client(interfaces.ChatReviewService)
        self._patience = {one: Patience(runtime.clock, one) for one in ("wallet", "league", "chat")}
        self._wait_seconds = wait_seconds

    async def evidence(self, table_id: str, *, for_export: bool = False) -> Evidence:
        """An export is nothing without the log and the ledger, so it waits for them in full."""
        seconds, patience = self._wait_seconds, self._patience
        log, ledger, effects, messages = await asyncio.gather(
            self.logs.for_export(table_id) if for_export else self.logs.for_case(table_id, seconds),
            patience["wallet"].if_up(self._ledger(table_id), None if for_export else seconds),
            patience["league"].if_up(self._effects(table_id), seconds),
            patience["chat"].if_up(self._messages(table_id), seconds),
        )
        return Evidence(log.report, ledger, effects, messages, log.findings)

    async def _ledger(self, table_id: str) -> GetTableLedgerResponse:
        return await self._wallet.get_table_ledger(GetTableLedgerRequest(table_id=table_id))

    async def _effects(self, table_id: str) -> GetTableEffectsResponse:
        try:
            return await self._league.get_table_effects(GetTableEffectsRequest(table_id=table_id))
        except NotFound:
            return GetTableEffectsResponse()

    async def _messages(self, table_id: str) -> list[StoredMessage]:
        pages = every_page(
            "",
            lambda token: self._chat.list_table_messages(
                ListTableMessagesRequest(table_id=table_id, page_token=token)
            ),
            lambda page: page.next_page_token,
        )
        try:
            return [message async for page in pages for message in page.messages]
        except NotFound:
            return []
