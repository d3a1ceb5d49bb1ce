"""PrivacyService: the gRPC calls for exporting and deleting an account."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from pisti_accounts import idempotent_calls
from pisti_accounts.identity import ban_store, sessions, views
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.moment import Moment
from pisti_accounts.privacy import store as deletions
from pisti_accounts.privacy.eraser import Eraser
from pisti_accounts.protection import store as protection_store
from pisti_contracts import privacy_pb2 as pb
from pisti_platform.ids import new_id
from pisti_platform.passwords import Passwords
from pisti_platform.refusals import Unavailable
from pisti_platform.storage.database import Database, Transaction


class PrivacyApi:
    def __init__(
        self,
        database: Database,
        passwords: Passwords,
        eraser: Eraser,
        now: Callable[[], Moment],
        random: Random,
    ) -> None:
        self._database = database
        self._passwords = passwords
        self._eraser = eraser
        self._now = now
        self._random = random

    async def export_account(self, request: pb.ExportAccountRequest) -> pb.ExportAccountResponse:
        return await self._database.read(_export, request.account_id, self._now())

    async def list_reports(self, request: pb.ListReportsRequest) -> pb.ListReportsResponse:
        await self._database.read(accounts_store.get, request.account_id)
        page = await self._database.read(idempotent_calls.page, request.account_id, request.after)
        return pb.ListReportsResponse(reports=page)

    async def request_deletion(
        self, request: pb.RequestDeletionRequest
    ) -> pb.RequestDeletionResponse:
        account = await self._database.read(accounts_store.get, request.account_id)
        if not account.is_guest:
            await self._passwords.confirm(request.password, account.password_hash, "password")
        now = self._now()
        request_id = new_id(now.now_ms, self._random)
        deletion = await self._database.write(deletions.request, account, request_id, now.now_ms)
        # The request is on disk, so an outage only leaves it to the next sweep.
        with suppress(Unavailable):
            if (ended := await self._eraser.attempt(deletion)) is not None:
                done = pb.Deletion(
                    status=pb.DELETION_STATUS_DELETED, requested_at_ms=deletion.requested_at_ms
                )
                return pb.RequestDeletionResponse(deletion=done, ended_sessions=ended)
        guards = await self._database.read(protection_store.guards_of, account.account_id)
        return pb.RequestDeletionResponse(deletion=views.deletion(deletion, guards, now.now_ms))

    async def get_deletion(self, request: pb.GetDeletionRequest) -> pb.GetDeletionResponse:
        export = await self._database.read(_export, request.account_id, self._now())
        return pb.GetDeletionResponse(deletion=export.deletion)

    async def cancel_deletion(self, request: pb.CancelDeletionRequest) -> pb.CancelDeletionResponse:
        await self._database.write(deletions.cancel, request.account_id)
        return pb.CancelDeletionResponse(deletion=pb.Deletion(status=pb.DELETION_STATUS_NONE))


def _export(transaction: Transaction, account_id: str, moment: Moment) -> pb.ExportAccountResponse:
    standing = protection_store.standing_of(transaction, account_id, moment)
    deletion = deletions.find(transaction, account_id)
    return pb.ExportAccountResponse(
        account=views.account(standing.account, moment),
        details=views.details(standing, sessions.expiries(transaction, account_id)),
        protection=views.protection(standing, moment),
        deletion=views.deletion(deletion, standing.guards, moment.now_ms),
        bans=ban_store.history(transaction, account_id),
    )
