"""Asks the other services what they hold of a match or a player."""

import asyncio
from collections.abc import Awaitable, Sequence
from typing import TypeVar

import structlog

from pisti_contracts import interfaces
from pisti_contracts.account_admin_pb2 import FindAccountRequest
from pisti_contracts.accounts_pb2 import ListProfilesRequest
from pisti_contracts.chat_pb2 import StoredMessage
from pisti_contracts.chat_review_pb2 import ListTableMessagesRequest
from pisti_contracts.disputes_pb2 import Person
from pisti_contracts.league_pb2 import GetTableEffectsRequest, GetTableEffectsResponse
from pisti_contracts.table_pb2 import ExamineLogRequest, ExamineLogResponse
from pisti_contracts.wallet_pb2 import GetTableLedgerRequest, GetTableLedgerResponse
from pisti_integrity.cases import matches
from pisti_integrity.cases.matches import Match
from pisti_integrity.cases.rules.evidence import Evidence
from pisti_integrity.time_limits import within
from pisti_platform.paging import every_page
from pisti_platform.refusals import NotFound, Unavailable
from pisti_platform.runtime import Runtime
from pisti_platform.storage.database import Database

T = TypeVar("T")
log = structlog.get_logger()

_NAMES_PER_CALL = 100


class Sources:
    def __init__(self, runtime: Runtime, database: Database, wait_seconds: float) -> None:
        self.logs = runtime.client(interfaces.MatchLogService)
        self._wallet = runtime.client(interfaces.WalletService)
        self._league = runtime.client(interfaces.LeagueService)
        self._chat = runtime.client(interfaces.ChatReviewService)
        self._accounts = runtime.client(interfaces.AccountsService)
        self._account_admin = runtime.client(interfaces.AccountAdminService)
        self._database = database
        self._clock = runtime.clock
        self._wait_seconds = wait_seconds

    async def match(self, table_id: str) -> Match:
        """As published, or from the log while that news is on its way."""
        published = await self._database.read(matches.find, table_id)
        if published and published.outcome:
            return published
        try:
            report = await self.logs.examine_log(ExamineLogRequest(table_id=table_id))
        except NotFound:
            raise matches.match_not_found() from None
        return as_logged(report)

    async def evidence(self, table_id: str, *, for_export: bool = False) -> Evidence:
        """An export is nothing without the log and the ledger, so it waits for them in full."""
        return Evidence(
            *await asyncio.gather(
                self._if_up(self._log(table_id), is_needed=for_export),
                self._if_up(self._ledger(table_id), is_needed=for_export),
                self._if_up(self._effects(table_id)),
                self._if_up(self._messages(table_id)),
            )
        )

    async def player(self, name_or_id: str) -> Person | None:
        try:
            found = await self._account_admin.find_account(FindAccountRequest(query=name_or_id))
        except NotFound:
            return None
        account = found.standing.account
        return Person(account_id=account.account_id, name=account.username)

    async def name(self, people: Sequence[Person]) -> bool:
        """Fills in the names. False if the accounts service did not answer."""
        names = await self._if_up(self._names(sorted({one.account_id for one in people} - {""})))
        for person in people:
            if names and person.account_id in names:
                person.name = names[person.account_id]
        return names is not None

    async def _if_up(self, asking: Awaitable[T], *, is_needed: bool = False) -> T | None:
        try:
            return await (asking if is_needed else within(self._clock, self._wait_seconds, asking))
        except (Unavailable, TimeoutError):
            return None
        except Exception as error:
            # A case matters most when something is broken, as when a log has been damaged.
            log.warning("a part of a case failed", error=type(error).__name__)
            return None

    async def _log(self, table_id: str) -> ExamineLogResponse:
        try:
            return await self.logs.examine_log(ExamineLogRequest(table_id=table_id))
        except NotFound:
            return ExamineLogResponse()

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

    async def _names(self, account_ids: Sequence[str]) -> dict[str, str]:
        names = {}
        for start in range(0, len(account_ids), _NAMES_PER_CALL):
            request = ListProfilesRequest(account_ids=account_ids[start : start + _NAMES_PER_CALL])
            for profile in (await self._accounts.list_profiles(request)).profiles:
                names[profile.account_id] = profile.username
        return names


def as_logged(report: ExamineLogResponse) -> Match:
    if not report.HasField("spec"):
        raise matches.match_not_found()
    return Match(report.spec, report.outcome if report.HasField("outcome") else None)
