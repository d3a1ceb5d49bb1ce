"""The featured table, and two more for those who may not watch it. All players share the list."""

import asyncio
from contextlib import suppress
from typing import Final

from pisti_contracts.interfaces import MatchmakingService
from pisti_contracts.matchmaking_pb2 import ListTablesToFeatureRequest
from pisti_contracts.table_pb2 import GetOnlookerStateRequest, OnlookerView
from pisti_gateway.watching.permissions import Permissions
from pisti_gateway.watching.rules import may_watch
from pisti_platform import deadlines
from pisti_platform.clock import Clock
from pisti_platform.refusals import Invalid, NotFound
from pisti_table_link.interface import Tables

FRESH_MS: Final = 2000

_KEPT: Final = 3
_WAIT_SECONDS: Final = 3


class Featured:
    def __init__(
        self,
        matchmaking: MatchmakingService,
        tables: Tables,
        permissions: Permissions,
        clock: Clock,
    ) -> None:
        self._matchmaking = matchmaking
        self._tables = tables
        self._permissions = permissions
        self._clock = clock
        # By table id, the best first. Each is as it was when it was chosen.
        self._views: dict[str, OnlookerView] = {}
        self._fresh_until_ms = clock.steady_ms()
        self._reading = asyncio.Lock()
        self._has_changed = False

    async def for_onlooker(self, account_id: str) -> OnlookerView | None:
        await self._keep_fresh()
        for view in list(self._views.values()):
            if account_id not in view.account_ids and may_watch(
                account_id, await self._permissions.wishes_of(view.account_ids)
            ):
                return view
        return None

    async def has_changed(self) -> bool:
        """Since this was last asked."""
        await self._keep_fresh()
        has_changed, self._has_changed = self._has_changed, False
        return has_changed

    def note_change_of(self, account_id: str) -> None:
        """This player's name, looks or wishes have changed."""
        self._has_changed |= any(account_id in view.account_ids for view in self._views.values())

    async def _keep_fresh(self) -> None:
        asked_ms = self._clock.steady_ms()
        async with self._reading:
            if self._fresh_until_ms <= asked_ms:
                with deadlines.at_most(_WAIT_SECONDS):
                    chosen = await self._choose()
                self._has_changed |= list(chosen) != list(self._views)
                self._views, self._fresh_until_ms = chosen, self._clock.steady_ms() + FRESH_MS

    async def _choose(self) -> dict[str, OnlookerView]:
        """The first stays until its match is over. Then all are chosen afresh."""
        request = ListTablesToFeatureRequest(table_ids=list(self._views))
        live = (await self._matchmaking.list_tables_to_feature(request)).tables
        wishes = await self._permissions.wishes_of(
            seat.account_id for spec in live for seat in spec.seats
        )
        refusing = {account_id for account_id, one in wishes.items() if one.refuses_onlookers}
        fit = [
            spec.table_id
            for spec in live
            if refusing.isdisjoint(seat.account_id for seat in spec.seats)
        ]
        kept = self._views if next(iter(self._views), None) in fit else {}
        chosen = {table_id: view for table_id, view in kept.items() if table_id in fit}
        for table_id in fit:
            if len(chosen) < _KEPT and table_id not in chosen:
                # It has not opened yet, or its replica is of an earlier release.
                with suppress(NotFound, Invalid):
                    asked = GetOnlookerStateRequest(table_id=table_id, json_only=True)
                    if not (view := (await self._tables.get_onlooker_state(asked)).view).is_over:
                        chosen[table_id] = view
        return chosen
