"""The operator's settings for the wallet."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from pisti_platform.settings import Seconds, Settings
from pisti_wallet.grants.rules import MAX_AMOUNT
from pisti_wallet.stakes.rules import BASIS_POINTS

Chips = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
Percent = Annotated[Decimal, Field(ge=0, le=100, decimal_places=2)]


class WalletSettings(Settings):
    welcome_chips: Chips = 10_000
    daily_bonus_chips: Chips = 1_000
    commission_percent: Percent = Decimal(5)
    vip_commission_percent: Percent = Decimal(3)
    hold_check_seconds: Seconds = 120

    def commission_rate(self, *, vip: bool) -> int:
        """In basis points."""
        percent = self.vip_commission_percent if vip else self.commission_percent
        return int(percent * BASIS_POINTS / 100)
