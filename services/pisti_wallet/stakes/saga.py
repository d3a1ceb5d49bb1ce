"""The steps of a hold that need another service: admitting the players, and checking the table."""

from contextlib import suppress
from typing import Final

import structlog

from pisti_contracts.interfaces import ProtectionService
from pisti_contracts.matchmaking_pb2 import StakesRequested
from pisti_contracts.protection_pb2 import ReserveStakeRequest, Stake
from pisti_contracts.table_pb2 import (
    GetSeatingRequest,
    GetSeatingResponse,
    OpenRequest,
    TableClosed,
    TableSpec,
)
from pisti_platform.clock import Clock
from pisti_platform.refusals import NotFound, Refusal, Unavailable
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Database
from pisti_table_link.interface import Tables
from pisti_wallet.settings import WalletSettings
from pisti_wallet.stakes import rules, store
from pisti_wallet.stakes.store import Admission

log = structlog.get_logger()

_CHECKS_AT_ONCE: Final = 500


class Staking:
    def __init__(
        self,
        database: Database,
        protection: ProtectionService,
        tables: Tables,
        settings: WalletSettings,
        clock: Clock,
    ) -> None:
        self._database = database
        self._protection = protection
        self._tables = tables
        self._settings = settings
        self._clock = clock

    async def hold(self, request: StakesRequested) -> None:
        """May be repeated: reserving is idempotent, and only the first answer is published."""
        spec = request.spec
        if await self._database.read(store.is_answered, spec.table_id):
            return
        if self._clock.now_ms() > spec.open_by_ms:
            await self._database.write(store.refuse_unanswered, spec)
            return
        admission = await self._admit(request)
        await self._database.write(
            store.answer, request, admission, self._settings.welcome_chips, self._clock.now_ms()
        )

    async def check_old_holds(self) -> None:
        """Time alone ends no hold. Only the table service's word does."""
        now_ms = self._clock.now_ms()
        since_ms = now_ms - to_ms(self._settings.hold_check_seconds)
        old = await self._database.read(store.unchecked_since, since_ms, now_ms, _CHECKS_AT_ONCE)
        for spec in old:
            try:
                await self._check(spec)
            except Unavailable:
                raise
            except Exception:
                # One table that cannot be loaded must not keep the holds behind it waiting.
                log.exception("hold cannot be checked", table_id=spec.table_id)
                await self._database.write(store.mark_checked, spec.table_id, self._clock.now_ms())

    async def _admit(self, request: StakesRequested) -> Admission:
        admission = Admission({}, {})
        for account_id in rules.people_of(request.spec):
            stake = Stake(
                account_id=account_id,
                amount=request.spec.stake,
                women_and_vips_only=request.women_and_vips_only,
            )
            try:
                reserved = await self._protection.reserve_stake(
                    ReserveStakeRequest(table_id=request.spec.table_id, stake=stake)
                )
            except Unavailable:
                raise
            except Refusal as refusal:
                admission.refusals[account_id] = refusal.code
            else:
                admission.rates[account_id] = self._settings.commission_rate(vip=reserved.vip)
        return admission

    async def _check(self, spec: TableSpec) -> None:
        if spec.open_by_ms < self._clock.now_ms():
            # If it does not exist it becomes void for good, even if its service's clock is behind.
            overdue = OpenRequest(spec=spec)
            overdue.spec.open_by_ms = 0
            await self._tables.open(overdue)
        seating = GetSeatingResponse()
        with suppress(NotFound):
            seating = await self._tables.get_seating(GetSeatingRequest(table_id=spec.table_id))
        if seating.HasField("outcome"):
            closed = TableClosed(spec=spec, outcome=seating.outcome)
            await self._database.write(store.end, [closed], self._clock.now_ms())
        else:
            await self._database.write(store.mark_checked, spec.table_id, self._clock.now_ms())
