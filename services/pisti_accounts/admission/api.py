"""InviteService: the gRPC calls with which staff make, list and revoke invites."""

import secrets
from collections.abc import Callable
from random import Random

from pisti_accounts import typed_codes
from pisti_accounts.admission import rules, store
from pisti_accounts.admission.rules import Invite
from pisti_accounts.moment import Moment
from pisti_accounts.protection.rules.stake_conditions import require_within
from pisti_contracts import invites_pb2 as pb
from pisti_platform.calendar import DAY_MS
from pisti_platform.ids import made_at_ms, new_id
from pisti_platform.storage.database import Database, Transaction


class InviteApi:
    def __init__(
        self, database: Database, now: Callable[[], Moment], random: Random, public_url: str | None
    ) -> None:
        self._database = database
        self._now = now
        self._random = random
        self._public_url = public_url

    async def create_invites(self, request: pb.CreateInvitesRequest) -> pb.CreateInvitesResponse:
        require_within("count", request.count, 1, rules.MAX_COUNT)
        require_within("uses", request.uses, 1, rules.MAX_USES)
        require_within("days", request.days, 1, rules.MAX_DAYS)
        note, now = rules.read_note(request.note), self._now()
        # In the order of their ids, so that the list of invites has them in the order given out.
        ids = sorted((new_id(now.now_ms, self._random) for _ in range(request.count)), reverse=True)
        codes = [typed_codes.written(secrets.token_bytes(rules.CODE_LENGTH)) for _ in ids]
        invites = [
            Invite(
                invite_id=invite_id,
                digest=typed_codes.digest(code),
                code_end=code.rpartition("-")[2],
                note=note,
                made_by=request.staff_id,
                uses=request.uses,
                used=0,
                expires_at_ms=now.now_ms + request.days * DAY_MS,
            )
            for invite_id, code in zip(ids, codes, strict=True)
        ]
        await self._database.write(store.add, invites)
        return pb.CreateInvitesResponse(
            invites=map(self._handed_out, invites, codes), sign_up=now.settings.sign_up
        )

    async def list_invites(self, request: pb.ListInvitesRequest) -> pb.ListInvitesResponse:
        return await self._database.read(_list, request, self._now())

    async def revoke_invite(self, request: pb.RevokeInviteRequest) -> pb.RevokeInviteResponse:
        invite = await self._database.write(_revoke, request.invite_id, self._now().now_ms)
        return pb.RevokeInviteResponse(invite=invite)

    def _handed_out(self, invite: Invite, code: str) -> pb.NewInvite:
        # A browser does not send the fragment, so no proxy logs the code.
        path = f"/join#{code}"
        return pb.NewInvite(
            invite_id=invite.invite_id,
            code=code,
            path=path,
            link=self._public_url and self._public_url + path,
            uses=invite.uses,
            expires_at_ms=invite.expires_at_ms,
        )


def _list(
    transaction: Transaction, request: pb.ListInvitesRequest, moment: Moment
) -> pb.ListInvitesResponse:
    invites, cursor = store.page(transaction, request, moment.now_ms)
    return pb.ListInvitesResponse(
        invites=[_shown(transaction, invite, moment.now_ms) for invite in invites],
        next=cursor,
        sign_up=moment.settings.sign_up,
    )


def _revoke(transaction: Transaction, invite_id: str, now_ms: int) -> pb.Invite:
    return _shown(transaction, store.revoke(transaction, invite_id, now_ms), now_ms)


def _shown(transaction: Transaction, invite: Invite, now_ms: int) -> pb.Invite:
    return pb.Invite(
        invite_id=invite.invite_id,
        status=invite.status(now_ms),
        code_end=invite.code_end,
        note=invite.note,
        made_by=invite.made_by,
        uses=invite.uses,
        used=invite.used,
        created_at_ms=made_at_ms(invite.invite_id),
        expires_at_ms=invite.expires_at_ms,
        players=store.players_of(transaction, invite.invite_id) if invite.used else [],
    )
