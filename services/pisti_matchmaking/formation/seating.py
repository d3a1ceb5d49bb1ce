"""Keeps claims in step with the tables without waiting for events, which can lag.

So a player who has seen a match finish can queue again at once, and a table's id is given out only
when the table answers.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

from pisti_contracts import table_pb2 as pb
from pisti_matchmaking import lookups
from pisti_matchmaking.formation import claims, endings, store
from pisti_matchmaking.formation.claims import Claim, Kind
from pisti_matchmaking.formation.rules import Stage
from pisti_matchmaking.maintenance import store as maintenance
from pisti_matchmaking.moment import Moment
from pisti_platform.batcher import Batcher
from pisti_platform.refusals import Conflict, NotFound, unavailable
from pisti_platform.storage.database import Database
from pisti_table_link.interface import Tables, table_not_found


class Seating:
    def __init__(self, database: Database, tables: Tables, now: Callable[[], Moment]) -> None:
        self._database = database
        self._tables = tables
        self._now = now
        self._claims = lookups.by_id(database, claims.by_account)
        self._formations = lookups.by_id(database, store.among)
        self._closings = Batcher(self._close_all)

    async def claim_of(self, account_id: str, *, is_present: bool = False) -> Claim | None:
        """If it is a seat, the table is open and the player still sits there."""
        claim, _ = await self._find(account_id, account_id if is_present else "")
        return claim

    async def claim_in_the_way(self, account_id: str, *, keep_practice: bool) -> Claim | None:
        """For one who asks for a new place. A caller may not know that practice waits for days."""
        claim, is_abandoned = await self._find(account_id, "")
        if keep_practice or not (claim and is_abandoned):
            return claim
        # It must not be given up for a place that will be refused.
        await self._database.read(maintenance.require_off, self._now())
        with suppress(Conflict):  # It has ended meanwhile.
            ending = pb.EndPracticeRequest(
                table_id=claim.place, account_id=account_id, is_abandoned=True
            )
            await self._tables.end_practice(ending)
        return await self.claim_of(account_id)

    async def spec_of(self, table_id: str) -> pb.TableSpec:
        if formation := await self._formations.ask(table_id):
            return formation.spec
        raise table_not_found()

    async def has_opened(self, table_id: str, asking_account_id: str = "") -> bool:
        seating = await self.catch_up(table_id, asking_account_id)
        return seating.outcome.void_reason != pb.VOID_REASON_NOT_OPENED

    async def require_open(self, table_id: str) -> None:
        if not await self.has_opened(table_id):
            raise unavailable("The table service")

    async def keep(self, table_id: str, account_ids: Sequence[str]) -> None:
        """Keeps the seats of those who have come to the table, and frees any that are lost."""
        seating = await self.catch_up(table_id, present_account_ids=account_ids)
        if not seating.HasField("outcome"):
            for account_id in set(account_ids).difference(seating.seated_account_ids):
                await self._database.write(endings.vacate, self._now(), table_id, account_id)

    async def catch_up(
        self, table_id: str, asking_account_id: str = "", present_account_ids: Sequence[str] = ()
    ) -> pb.GetSeatingResponse:
        """Opens the table if it has not heard of itself yet, and takes note if it is over."""
        request = pb.GetSeatingRequest(
            table_id=table_id,
            asking_account_id=asking_account_id,
            present_account_ids=present_account_ids,
        )
        try:
            seating = await self._tables.get_seating(request)
        except NotFound:
            formation = await self._formations.ask(table_id)
            if formation is None or formation.stage != Stage.FORMED:
                raise
            await self._tables.open(pb.OpenRequest(spec=formation.spec))
            seating = await self._tables.get_seating(request)
        if seating.HasField("outcome"):
            formation = await self._formations.ask(table_id)
            if formation and formation.closed_at_ms is None:
                await self._closings.ask((table_id, seating.outcome))
        return seating

    async def _close_all(self, outcomes: list[tuple[str, pb.Outcome]]) -> list[None]:
        await self._database.write(endings.close_all, self._now(), outcomes)
        return [None] * len(outcomes)

    async def _find(self, account_id: str, asking_account_id: str) -> tuple[Claim | None, bool]:
        """The claim, and whether it is a seat at an abandoned practice."""
        while True:
            claim = await self._claims.ask(account_id)
            if claim is None or claim.kind != Kind.SEAT:
                return claim, False
            seating = await self.catch_up(claim.place, asking_account_id)
            if account_id in seating.seated_account_ids:
                return claim, seating.is_abandoned
            await self._database.write(endings.vacate, self._now(), claim.place, account_id)
