"""A match's log: from its seal, or from the table service if there is no intact seal."""

from collections.abc import Sequence
from typing import NamedTuple

from pisti_contracts.cases_pb2 import Finding
from pisti_contracts.interfaces import MatchLogService
from pisti_contracts.table_pb2 import (
    ExamineLogRequest,
    ExamineLogResponse,
    GetPastStateRequest,
    SeatState,
)
from pisti_integrity.cases import matches
from pisti_integrity.cases.matches import Match
from pisti_integrity.cases.rules import sealed_log
from pisti_integrity.seals import store as seals
from pisti_integrity.time_limits import EXTRA_SECONDS, Patience
from pisti_matchlog.entries import Entry, from_stored
from pisti_matchlog.past import past_state
from pisti_platform.clock import Clock
from pisti_platform.refusals import NotFound, Unavailable
from pisti_platform.storage.database import Database, Transaction


class Seal(NamedTuple):
    # Empty if the seal has not come, or came without them.
    entries: list[Entry]
    # Whether they have the hash that was published when the table closed.
    is_intact: bool


class Log(NamedTuple):
    # None if there is no seal, and the table service did not answer.
    report: ExamineLogResponse | None
    # What comparing the two copies showed.
    findings: Sequence[Finding] = ()


def seal_of(transaction: Transaction, table_id: str) -> Seal:
    if (sealed := seals.find(transaction, table_id)) is None:
        return Seal([], is_intact=False)
    entries, match = from_stored(sealed.entries), matches.find(transaction, table_id)
    published = match.outcome if match and match.outcome else sealed.outcome
    return Seal(entries, sealed_log.is_intact(entries, published))


class Logs:
    def __init__(self, database: Database, tables: MatchLogService, clock: Clock) -> None:
        self._database = database
        self._tables = tables
        self._patience = Patience(clock, "table")

    async def match(self, table_id: str) -> Match:
        """As published, or from the table service while that news is on its way."""
        published = await self._database.read(matches.latest, table_id)
        if published and published.outcome:
            return published
        return as_logged(await self._patience.ask(self._stored(table_id)))

    async def for_case(self, table_id: str, wait_seconds: float) -> Log:
        seal = await self._database.read(seal_of, table_id)
        if not seal.is_intact:
            return await self._without_intact_seal(table_id, seal, wait_seconds)
        stored = await self._patience.if_up(
            self._stored(table_id), min(wait_seconds, EXTRA_SECONDS)
        )
        sealed = sealed_log.report_on(seal.entries)
        return Log(sealed, list(sealed_log.of_stored_copy(stored, sealed)))

    async def for_export(self, table_id: str) -> Log:
        seal = await self._database.read(seal_of, table_id)
        if seal.is_intact:
            return Log(sealed_log.report_on(seal.entries))
        return await self._without_intact_seal(table_id, seal, None)

    async def past_state(self, table_id: str, position: int, seat: int) -> SeatState:
        seal = await self._database.read(seal_of, table_id)
        if not seal.is_intact:
            asked = GetPastStateRequest(table_id=table_id, position=position, seat=seat)
            try:
                return (await self._patience.ask(self._tables.get_past_state(asked))).state
            except Unavailable:
                if not seal.entries:
                    raise
        return past_state(seal.entries, position, seat)

    async def _without_intact_seal(self, table_id: str, seal: Seal, seconds: float | None) -> Log:
        stored = await self._patience.if_up(self._stored(table_id), seconds)
        if not seal.entries:
            return Log(stored)
        sealed = sealed_log.report_on(seal.entries)
        if stored is None or stored.entries == sealed.entries:
            return Log(stored or sealed)
        return Log(stored, [sealed_log.of_broken_seal()])

    async def _stored(self, table_id: str) -> ExamineLogResponse:
        try:
            return await self._tables.examine_log(ExamineLogRequest(table_id=table_id))
        except NotFound:
            return ExamineLogResponse()


def as_logged(report: ExamineLogResponse) -> Match:
    if not report.HasField("spec"):
        raise matches.match_not_found()
    return Match(report.spec, report.outcome if report.HasField("outcome") else None)
