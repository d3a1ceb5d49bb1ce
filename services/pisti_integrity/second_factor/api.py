"""SecondFactorService: the gRPC calls that set up, remove and require a second factor."""

import secrets
from base64 import b32encode

from pisti_contracts import second_factor_pb2 as pb
from pisti_integrity.second_factor import rules, store
from pisti_integrity.staff import store as staff
from pisti_integrity.staff.staff_auth import StaffAuth
from pisti_platform.passwords import Passwords
from pisti_platform.refusals import Refusal
from pisti_platform.storage.database import Transaction


class SecondFactorApi:
    def __init__(self, auth: StaffAuth, passwords: Passwords, site_name: str) -> None:
        self._auth = auth
        self._database = auth.database
        self._passwords = passwords
        self._site_name = site_name

    async def begin_second_factor(
        self, request: pb.BeginSecondFactorRequest
    ) -> pb.BeginSecondFactorResponse:
        async with self._auth.acting(request.token, "begin_second_factor") as member:
            await self._confirm_password(member.username, request.password)
            secret = secrets.token_bytes(rules.SECRET_BYTES)
            await self._database.write(store.begin, member.username, secret)
            return pb.BeginSecondFactorResponse(
                secret=b32encode(secret).decode(),
                uri=rules.uri_for_app(secret, member.username, self._site_name),
            )

    async def confirm_second_factor(
        self, request: pb.ConfirmSecondFactorRequest
    ) -> pb.ConfirmSecondFactorResponse:
        async with self._auth.acting(request.token, "confirm_second_factor") as member:
            now_ms = self._auth.clock.now_ms()
            if refusal := await self._database.write(_confirm, member.username, request, now_ms):
                raise refusal
            return pb.ConfirmSecondFactorResponse(member=await self._auth.identify(request.token))

    async def remove_second_factor(
        self, request: pb.RemoveSecondFactorRequest
    ) -> pb.RemoveSecondFactorResponse:
        async with self._auth.acting(request.token, "remove_second_factor") as member:
            await self._confirm_password(member.username, request.password)
            now_ms = self._auth.clock.now_ms()
            if refusal := await self._database.write(
                _remove, member.username, request.code, now_ms
            ):
                raise refusal
            return pb.RemoveSecondFactorResponse(member=await self._auth.identify(request.token))

    async def require_second_factor(
        self, request: pb.RequireSecondFactorRequest
    ) -> pb.RequireSecondFactorResponse:
        async with self._auth.acting(
            request.token, "require_second_factor", for_all=request.for_all
        ):
            await self._database.write(store.require_of_all, request.for_all)
            return pb.RequireSecondFactorResponse()

    async def _confirm_password(self, username: str, password: str) -> None:
        row = await self._database.read(staff.find, username)
        assert row
        await self._passwords.confirm(password, row.password_hash, "password")


def _confirm(
    transaction: Transaction, username: str, request: pb.ConfirmSecondFactorRequest, now_ms: int
) -> Refusal | None:
    transaction.lock("staff")
    # Another session may have confirmed meanwhile, and so ended this one.
    if staff.holder_of(transaction, request.token, now_ms).second_factor:
        return None
    if refusal := store.spend_code(transaction, username, request.code, now_ms):
        return refusal
    staff.close_sessions(transaction, username, request.token)
    return None


def _remove(transaction: Transaction, username: str, code: str, now_ms: int) -> Refusal | None:
    if refusal := store.spend_code(transaction, username, code, now_ms):
        return refusal
    store.clear(transaction, username)
    return None
