"""StaffService: the gRPC calls for staff sessions, members and the audit trail."""

import secrets

from pisti_contracts import staff_pb2 as pb
from pisti_integrity.second_factor import store as second_factors
from pisti_integrity.staff import audit_trail, rules, store
from pisti_integrity.staff.forwarded_calls import Relay
from pisti_integrity.staff.staff_auth import StaffAuth, hash_new_password
from pisti_integrity.staff.trail_search import TrailSearch
from pisti_integrity.texts import one_of
from pisti_platform.calendar import HOUR_MS
from pisti_platform.passwords import Passwords
from pisti_platform.refusals import Forbidden, Refusal, invalid_field


class StaffApi:
    def __init__(
        self,
        auth: StaffAuth,
        relay: Relay,
        search: TrailSearch,
        passwords: Passwords,
        session_hours: int,
    ) -> None:
        self._auth = auth
        self._relay = relay
        self._search = search
        self._database = auth.database
        self._passwords = passwords
        self._session_ms = session_hours * HOUR_MS

    async def sign_in(self, request: pb.SignInRequest) -> pb.SignInResponse:
        row = await self._database.read(store.find, store.username_of(request.username))
        is_right = await self._passwords.verify(
            request.password, row.password_hash if row else None
        )
        if row is None:
            raise store.wrong_credentials()
        token, now_ms = secrets.token_urlsafe(32), self._auth.clock.now_ms()
        until_ms = now_ms + self._session_ms
        refusal: Refusal | None = store.wrong_credentials()
        if is_right and not row.disabled:
            refusal = await self._database.write(
                store.open_session, row, request.code, token, now_ms, until_ms
            )
        await self._auth.note(
            row.username, audit_trail.deed("sign_in"), refusal.code if refusal else None
        )
        if refusal:
            raise refusal
        member = await self._database.read(store.shown, row)
        return pb.SignInResponse(token=token, expires_at_ms=until_ms, member=member)

    async def sign_out(self, request: pb.SignOutRequest) -> pb.SignOutResponse:
        async with self._auth.acting(request.token, "sign_out"):
            await self._database.write(store.close_session, request.token)
            return pb.SignOutResponse()

    async def identify(self, request: pb.IdentifyRequest) -> pb.IdentifyResponse:
        return pb.IdentifyResponse(member=await self._auth.identify(request.token))

    async def change_password(self, request: pb.ChangePasswordRequest) -> pb.ChangePasswordResponse:
        async with self._auth.acting(request.token, "change_password") as member:
            row = await self._database.read(store.find, member.username)
            assert row
            await self._passwords.confirm(
                request.current_password, row.password_hash, "current_password"
            )
            new_hash = await hash_new_password(
                self._passwords, member.username, request.new_password, "new_password"
            )
            await self._database.write(
                store.update, member.username, {"password_hash": new_hash}, request.token
            )
            return pb.ChangePasswordResponse()

    async def relay(self, request: pb.RelayRequest) -> pb.RelayResponse:
        return await self._relay.carry_out(request)

    async def list_members(self, request: pb.ListMembersRequest) -> pb.ListMembersResponse:
        async with self._auth.acting(request.token, "list_members"):
            return pb.ListMembersResponse(
                members=await self._database.read(store.everyone),
                second_factor_for_all=await self._database.read(second_factors.is_required_of_all),
            )

    async def add_member(self, request: pb.AddMemberRequest) -> pb.AddMemberResponse:
        username = store.username_of(request.username)
        async with self._auth.acting(request.token, "add_member", username, role=request.role):
            role = one_of(request.role, rules.ROLES, "role")
            password_hash = await hash_new_password(self._passwords, username, request.password)
            added = await self._database.write(
                store.add, username, role, password_hash, self._auth.clock.now_ms()
            )
            return pb.AddMemberResponse(member=added)

    async def update_member(self, request: pb.UpdateMemberRequest) -> pb.UpdateMemberResponse:
        username, sets_password = (
            store.username_of(request.username),
            request.HasField("password"),
        )
        changes = {
            field.name: value
            for field, value in request.ListFields()
            if field.name in ("role", "disabled", "second_factor_required", "clear_second_factor")
        }
        async with self._auth.acting(
            request.token, "update_member", username, **changes, new_password=sets_password
        ) as acting:
            if request.clear_second_factor and acting.username == username:
                detail = "Removing your own second factor takes your password and a code."
                raise Forbidden("own_second_factor", detail)
            if "role" in changes:
                changes["role"] = one_of(request.role, rules.ROLES, "role")
            if sets_password:
                changes["password_hash"] = await hash_new_password(
                    self._passwords, username, request.password
                )
            if not changes:
                raise invalid_field(
                    "role", "give a role, disabled, a password or a second factor's field"
                )
            clears = changes.pop("clear_second_factor", False)
            member = await self._database.write(
                store.update, username, changes, clear_second_factor=clears
            )
            return pb.UpdateMemberResponse(member=member)

    async def list_trail(self, request: pb.ListTrailRequest) -> pb.ListTrailResponse:
        async with self._auth.acting(request.token, "list_trail"):
            wanted = await self._search.resolved(
                request.filter, is_first_page=not request.page.cursor
            )
            lines, cursor = await self._database.read(audit_trail.listed, wanted, request.page)
            return pb.ListTrailResponse(lines=lines, next=cursor)

    async def export_trail(self, request: pb.ExportTrailRequest) -> pb.ExportTrailResponse:
        async with self._auth.acting(request.token, "export_trail", cursor=request.cursor):
            page = pb.Page(cursor=request.cursor)
            wanted = await self._search.resolved(request.filter, is_first_page=not page.cursor)
            lines, cursor = await self._database.read(
                audit_trail.listed, wanted, page, audit_trail.CSV_PAGING
            )
            csv = audit_trail.as_csv(lines, with_heading=not request.cursor)
            return pb.ExportTrailResponse(csv=csv, next=cursor)
