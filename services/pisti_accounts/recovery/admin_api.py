"""RecoveryAdminService: the gRPC calls with which staff make and withdraw a one-time link."""

from pisti_accounts.identity import store as accounts
from pisti_accounts.privacy import store as deletions
from pisti_accounts.recovery import code_store, ways_back
from pisti_accounts.recovery.rules import codes
from pisti_accounts.recovery.rules.codes import Kind
from pisti_contracts import recovery_pb2 as pb
from pisti_platform.clock import Clock
from pisti_platform.refusals import Conflict
from pisti_platform.storage.database import Database, Transaction


class RecoveryAdminApi:
    def __init__(
        self, database: Database, clock: Clock, life_ms: int, public_url: str | None
    ) -> None:
        self._database = database
        self._clock = clock
        self._life_ms = life_ms
        self._public_url = public_url

    async def make_reset_link(self, request: pb.MakeResetLinkRequest) -> pb.MakeResetLinkResponse:
        code, now_ms = code_store.draw(), self._clock.now_ms()
        until_ms, path = now_ms + self._life_ms, codes.path_of(Kind.STAFF_LINK, code)
        await self._database.write(_make, request.account_id, code, now_ms, until_ms)
        url = self._public_url + path if self._public_url else None
        return pb.MakeResetLinkResponse(code=code, expires_at_ms=until_ms, path=path, url=url)

    async def withdraw_reset_link(
        self, request: pb.WithdrawResetLinkRequest
    ) -> pb.WithdrawResetLinkResponse:
        was_good = await self._database.write(_withdraw, request.account_id, self._clock.now_ms())
        return pb.WithdrawResetLinkResponse(withdrawn=was_good)


def _make(transaction: Transaction, account_id: str, code: str, now_ms: int, until_ms: int) -> None:
    accounts.get_locked(transaction, account_id)
    if deletions.is_closed_as_underage(transaction, account_id):
        raise Conflict("account_closed", "This guest was closed for being under age.")
    code_store.void(transaction, account_id, Kind.STAFF_LINK)
    code_store.add(transaction, code, account_id, Kind.STAFF_LINK, now_ms, until_ms)
    ways_back.announce(transaction, account_id, "staff_link_made", now_ms)


def _withdraw(transaction: Transaction, account_id: str, now_ms: int) -> bool:
    accounts.get_locked(transaction, account_id)
    if not code_store.of_account(transaction, account_id, Kind.STAFF_LINK, now_ms):
        return False
    code_store.void(transaction, account_id, Kind.STAFF_LINK)
    ways_back.announce(transaction, account_id, "staff_link_withdrawn", now_ms)
    return True
