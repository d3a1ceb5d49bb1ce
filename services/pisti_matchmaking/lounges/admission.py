"""Asks accounts and the wallet whether a player may sit in a lounge.

This is for a prompt answer. The checks that bind are those of the stake saga.
"""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from pisti_contracts import matchmaking_pb2 as pb
from pisti_contracts.interfaces import ProtectionService, WalletService
from pisti_contracts.protection_pb2 import CheckStakeRequest, CheckStakesRequest, Stake, StakeCheck
from pisti_contracts.wallet_pb2 import GetBalanceRequest, GetBalanceResponse, GetBalancesRequest
from pisti_matchmaking.lounges.rules import INSUFFICIENT_CHIPS, Lounge
from pisti_platform import refusals
from pisti_platform.batcher import Batcher
from pisti_platform.refusals import Conflict, Invalid, Refusal, Unavailable


class Denial(NamedTuple):
    obstacle: pb.Obstacle
    refusal: Refusal
    # Chips in a stake that the wallet has not settled yet.
    held: int
    # The player may well have enough, once it has.
    awaits_winnings: bool = False


class Admission:
    def __init__(self, protection: ProtectionService, wallet: WalletService) -> None:
        self._protection = protection
        self._wallet = wallet
        self._balances = Batcher(self._ask_wallet)
        self._refusals = Batcher(self._ask_accounts)

    async def denial(self, account_id: str, lounge: Lounge) -> Denial | None:
        chips, refusal = await asyncio.gather(
            self._chips_of(account_id), self._refusal(account_id, lounge)
        )
        return _judge(lounge, chips, refusal)

    async def describe(self, account_id: str, lounges: Iterable[Lounge]) -> list[pb.Lounge]:
        chips = await self._chips_of(account_id)

        async def described(lounge: Lounge) -> pb.Lounge:
            denial = _judge(lounge, chips, await self._refusal(account_id, lounge))
            obstacle = denial.obstacle if denial else None
            return pb.Lounge(**lounge._asdict(), may_sit=not denial, refusal=obstacle)

        return await asyncio.gather(*map(described, lounges))

    async def _chips_of(self, account_id: str) -> GetBalanceResponse:
        return await self._balances.ask(account_id)

    async def _refusal(self, account_id: str, lounge: Lounge) -> Refusal | None:
        stake = Stake(
            account_id=account_id,
            amount=lounge.stake,
            women_and_vips_only=lounge.women_and_vips_only,
        )
        check = await self._refusals.ask(stake)
        return refusals.from_message(check.refusal) if check.HasField("refusal") else None

    async def _ask_wallet(self, account_ids: list[str]) -> Sequence[GetBalanceResponse | Refusal]:
        if len(account_ids) > 1:
            # A replica of an older release lacks this call, and a malformed id fails it for all.
            with suppress(Unavailable, Invalid):
                request = GetBalancesRequest(account_ids=account_ids)
                return (await self._wallet.get_balances(request)).balances
        return await asyncio.gather(*map(self._balance_of, account_ids))

    async def _ask_accounts(self, stakes: list[Stake]) -> Sequence[StakeCheck | Refusal]:
        if len(stakes) > 1:
            with suppress(Unavailable):
                request = CheckStakesRequest(stakes=stakes)
                return (await self._protection.check_stakes(request)).checks
        return await asyncio.gather(*map(self._check, stakes))

    async def _balance_of(self, account_id: str) -> GetBalanceResponse | Refusal:
        try:
            return await self._wallet.get_balance(GetBalanceRequest(account_id=account_id))
        except Unavailable:
            raise
        except Refusal as refusal:
            return refusal

    async def _check(self, stake: Stake) -> StakeCheck:
        try:
            await self._protection.check_stake(CheckStakeRequest(stake=stake))
        except Unavailable:
            raise
        except Refusal as refusal:
            return StakeCheck(refusal=refusal.to_message())
        return StakeCheck()


def _judge(lounge: Lounge, chips: GetBalanceResponse, refusal: Refusal | None) -> Denial | None:
    if refusal:
        obstacle = pb.Obstacle(code=refusal.code, detail=refusal.detail, lounge=lounge.id)
        return Denial(obstacle, refusal, chips.held)
    if chips.balance >= lounge.minimum_balance:
        return None
    lack = lounge.lack_of_chips(chips.balance)
    return Denial(
        lack,
        Conflict(INSUFFICIENT_CHIPS, lack.detail, required=lack.required, balance=lack.balance),
        chips.held,
        lounge.may_afford_once_paid(chips.balance, chips.held),
    )
