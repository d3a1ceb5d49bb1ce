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
    """What a new account gets."""
    daily_bonus_chips: Chips = 1_000
    """What a player can claim once a day. 0 turns the bonus off."""
    commission_percent: Percent = Decimal(5)
    """The house's part of each winner's share, with up to two decimals."""
    vip_commission_percent: Percent = Decimal(3)
    """The same for a VIP."""
    hold_check_seconds: Seconds = 120
    """How long after a staked table should have opened the wallet has it made void, so that the
    stakes go back. If nothing comes of that, it tries again after twice as long."""

    def commission_rate(self, *, vip: bool) -> int:
        """In basis points."""
        percent = self.vip_commission_percent if vip else self.commission_percent
        return int(percent * BASIS_POINTS / 100)
