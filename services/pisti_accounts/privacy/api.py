"""PrivacyService: the gRPC calls for exporting and deleting an account."""

from collections.abc import Callable
from random import Random

from pisti_accounts import idempotent_calls
from pisti_accounts.admission import store as invites
from pisti_accounts.identity import activity, ban_sessions, ban_store, sessions, views
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.identity.confirmation import confirm
from pisti_accounts.moment import Moment
from pisti_accounts.privacy import store as deletions
from pisti_accounts.protection import store as protection_store
from pisti_accounts.provider import store as provider_store
from pisti_accounts.recovery import ways_back
from pisti_accounts.renaming import store as renames
from pisti_contracts import privacy_pb2 as pb
from pisti_platform.ids import new_id
from pisti_platform.passwords import Passwords
from pisti_platform.storage.database import Database, Transaction


class PrivacyApi:
    def __init__(
        self,
        database: Database,
        passwords: Passwords,
        now: Callable[[], Moment],
        random: Random,
    ) -> None:
        self._database = database
        self._passwords = passwords
        self._now = now
        self._random = random

    async def export_account(self, request: pb.ExportAccountRequest) -> pb.ExportAccountResponse:
        return await self._database.read(_export, request.account_id, self._now())

    async def get_ban(self, request: pb.GetBanRequest) -> pb.GetBanResponse:
        standing = await self._database.read(
            protection_store.standing_of, request.account_id, self._now()
        )
        account = standing.account
        return pb.GetBanResponse(
            ban=standing.ban, guest=account.is_guest, has_password=account.has_password
        )

    async def list_reports(self, request: pb.ListReportsRequest) -> pb.ListReportsResponse:
        await self._database.read(accounts_store.get, request.account_id)
        page = await self._database.read(idempotent_calls.page, request.account_id, request.after)
        return pb.ListReportsResponse(reports=page)

    async def request_deletion(
        self, request: pb.RequestDeletionRequest
    ) -> pb.RequestDeletionResponse:
        account = await self._database.read(accounts_store.get, request.account_id)
        await confirm(
            self._passwords,
            account,
            password=request.password,
            session_id=request.session_id,
            now_ms=self._now().now_ms,
        )
        now = self._now()
        request_id = new_id(now.now_ms, self._random)
        deletion = await self._database.write(deletions.request, account, request_id, now.now_ms)
        ended = await self._database.write(deletions.carry_out, account.account_id, now.now_ms)
        if ended is not None:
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
    expiries = sessions.expiries(transaction, account_id)
    expiries += ban_sessions.expiries(transaction, account_id)
    details = views.details(standing, expiries, activity.days_of(transaction, account_id))
    details.session_devices.extend(sessions.devices(transaction, account_id))
    details.former_names.extend(renames.history(transaction, account_id))
    if invite_id := invites.invite_id_of(transaction, account_id):
        details.invite_id = invite_id
    return pb.ExportAccountResponse(
        account=views.account(standing.account, moment),
        recovery=ways_back.shown(transaction, account_id, moment.now_ms),
        details=details,
        protection=views.protection(standing, moment),
        deletion=views.deletion(deletion, standing.guards, moment.now_ms),
        bans=ban_store.history(transaction, account_id),
        provider_links=provider_store.links_of(transaction, account_id),
    )
