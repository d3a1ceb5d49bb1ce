"""AccountsService: the gRPC calls for signing up and in, sessions and profiles."""

from collections.abc import Callable, Sized
from contextlib import suppress
from random import Random
from typing import Final

from pisti_accounts.admission import gate
from pisti_accounts.idempotent_calls import require_label
from pisti_accounts.identity import ban_sessions, sessions, sign_ins, store, views
from pisti_accounts.identity.credentials import Credentials
from pisti_accounts.identity.presence import Presence
from pisti_accounts.identity.rules.account import Account
from pisti_accounts.identity.rules.registration import (
    Person,
    closed_as_underage,
    is_a_minors,
    read_registration,
    require_consent,
)
from pisti_accounts.identity.rules.usernames import read_username, require_allowed
from pisti_accounts.moment import Moment
from pisti_accounts.privacy import store as deletions
from pisti_accounts.provider.naming import fill_in_account_id
from pisti_accounts.renaming import store as renames
from pisti_contracts import accounts_pb2 as pb
from pisti_moderation.nicknames import nickname
from pisti_platform.calendar import day_of
from pisti_platform.ids import new_id
from pisti_platform.passwords import Passwords
from pisti_platform.refusals import Conflict, Invalid, Unauthenticated, invalid_field
from pisti_platform.settings import read_file
from pisti_platform.storage.database import Database, Transaction

LANGUAGES: Final = ("tr", "en")
MAX_SESSIONS: Final = 1000
MAX_PROFILES: Final = 10_000

_GUEST_NAME_DRAWS: Final = 20


class AccountsApi:
    def __init__(
        self,
        database: Database,
        passwords: Passwords,
        presence: Presence,
        now: Callable[[], Moment],
        random: Random,
        sends_mail: bool,
    ) -> None:
        self._database = database
        self._passwords = passwords
        self._credentials = Credentials(database, passwords)
        self._presence = presence
        self._now = now
        self._random = random
        self._sends_mail = sends_mail
        self._settings = settings = now().settings
        self._terms = {
            language: read_file(
                "PISTI_TERMS_FOLDER", settings.terms_folder / f"{language}.txt"
            ).replace("{adult_age}", str(settings.adult_age))
            for language in LANGUAGES
        }
        self._community_rules = {
            language: read_file("PISTI_TERMS_FOLDER", path)
            for language in LANGUAGES
            if (path := settings.terms_folder / f"community.{language}.txt").exists()
        }

    async def get_ways_in(self, request: pb.GetWaysInRequest) -> pb.GetWaysInResponse:
        return pb.GetWaysInResponse(
            sign_up=self._settings.sign_up,
            guests=self._settings.guests,
            provider=self._settings.provider_name,
            provider_sign_up=self._settings.oidc_issuer and self._settings.provider_sign_up,
            full_account_needed=self._settings.keeps_guests_apart,
            mail=self._sends_mail,
        )

    async def check_invite(self, request: pb.CheckInviteRequest) -> pb.CheckInviteResponse:
        await self._database.read(gate.check, request.invite_code, self._now())
        return pb.CheckInviteResponse()

    async def sign_up(self, request: pb.SignUpRequest) -> pb.SignUpResponse:
        # First, so that a stranger costs no hash and learns of no name.
        invite_code = request.registration.invite_code
        invite = await self._database.read(gate.check, invite_code, self._now())
        person = self._person(request.registration)
        require_allowed(person.username)
        password_hash = await self._passwords.hash(request.registration.password)
        account = self._new_account(person.username)._replace(
            password_hash=password_hash, birth_date=person.birth_date, gender=person.gender
        )
        session = await self._create(account, request.device, invite_code)
        return pb.SignUpResponse(session=session, invited=invite is not None)

    async def create_guest(self, request: pb.CreateGuestRequest) -> pb.CreateGuestResponse:
        gate.admit_guest(self._now())
        require_consent(
            self._settings.adult_age, is_adult=request.adult, accepts_terms=request.accept_terms
        )
        for _ in range(_GUEST_NAME_DRAWS):
            with suppress(Conflict):
                guest = self._new_account(nickname(self._random))
                return pb.CreateGuestResponse(session=await self._create(guest, request.device))
        # The nicknames are running out, so this one is made unique by an id.
        guest = self._new_account(f"Misafir_{self._new_id()[-16:]}")
        return pb.CreateGuestResponse(session=await self._create(guest, request.device))

    async def upgrade_guest(self, request: pb.UpgradeGuestRequest) -> pb.UpgradeGuestResponse:
        now_ms, adult_age = self._now().now_ms, self._settings.adult_age
        if is_a_minors(request.registration, day_of(now_ms), adult_age) and (
            await self._database.write(deletions.close_guest, request.account_id, now_ms)
        ):
            raise closed_as_underage(adult_age)
        form, now = request.registration, self._now()
        account = await self._credentials.upgrade_guest(
            request.account_id, self._person(form), form.password, form.invite_code, now
        )
        return pb.UpgradeGuestResponse(account=views.account(account, now))

    async def sign_in(self, request: pb.SignInRequest) -> pb.SignInResponse:
        account = None
        with suppress(Invalid):
            typed = read_username(request.username)
            account = await self._database.read(renames.find_to_sign_in, typed)
        password_hash = account.password_hash if account else None
        if await self._passwords.verify(request.password, password_hash) and account:
            now = self._now()
            session = sessions.new(account.account_id, request.device, now, self._random)
            if answer := await self._database.write(
                sign_ins.sign_in, account, session, now.now_ms, allow_banned=request.allow_banned
            ):
                await self._presence.tell([account.account_id])
                return answer
        raise Unauthenticated("wrong_credentials", "The username or the password is wrong.")

    async def sign_out(self, request: pb.SignOutRequest) -> pb.SignOutResponse:
        await self._database.write(sign_ins.sign_out, request.session_id, self._now().now_ms)
        return pb.SignOutResponse()

    async def change_password(self, request: pb.ChangePasswordRequest) -> pb.ChangePasswordResponse:
        ended = await self._credentials.change_password(request, self._now().now_ms)
        return pb.ChangePasswordResponse(ended_sessions=ended)

    async def check_session(self, request: pb.CheckSessionRequest) -> pb.CheckSessionResponse:
        now_ms = self._now().now_ms
        if session := await self._database.read(sessions.find, request.session_id, now_ms):
            self._presence.see([session.session_id])
            return pb.CheckSessionResponse(session=session)
        if answer := await sign_ins.check_banned(self._database, request, now_ms):
            if not answer.banned:
                self._presence.see([request.session_id])
            return answer
        raise sessions.has_ended()

    async def check_sessions(self, request: pb.CheckSessionsRequest) -> pb.CheckSessionsResponse:
        _require_few("session_ids", request.session_ids, MAX_SESSIONS)
        asked, now_ms = list(request.session_ids), self._now().now_ms
        found = await self._database.read(_check_all, asked, now_ms)
        self._presence.see(found.open_session_ids)
        return found

    async def note_lines(self, request: pb.NoteLinesRequest) -> pb.NoteLinesResponse:
        _require_few("opened_session_ids", request.opened_session_ids, MAX_SESSIONS)
        _require_few("closed_session_ids", request.closed_session_ids, MAX_SESSIONS)
        if request.gateway:
            require_label("gateway", request.gateway)
        await self._presence.note_lines(request)
        return pb.NoteLinesResponse()

    async def get_account(self, request: pb.GetAccountRequest) -> pb.GetAccountResponse:
        await fill_in_account_id(self._database, request, self._now().settings)
        account = await self._database.read(store.get, request.account_id)
        return pb.GetAccountResponse(account=views.account(account, self._now()))

    async def list_profiles(self, request: pb.ListProfilesRequest) -> pb.ListProfilesResponse:
        _require_few("account_ids", request.account_ids, MAX_PROFILES)
        found = await self._database.read(store.find_all, list(request.account_ids))
        now = self._now()
        return pb.ListProfilesResponse(profiles=[views.profile(one, now) for one in found])

    async def get_terms(self, request: pb.GetTermsRequest) -> pb.GetTermsResponse:
        settings = self._settings
        return pb.GetTermsResponse(
            version=settings.terms_version,
            text=self._terms,
            adult_age=settings.adult_age,
            community_rules=self._community_rules,
        )

    async def accept_terms(self, request: pb.AcceptTermsRequest) -> pb.AcceptTermsResponse:
        version, now = self._settings.terms_version, self._now()
        if request.version != version:
            raise Conflict("terms_outdated", "Those are not the current Terms.", version=version)
        account = await self._database.write(store.accept_terms, request.account_id, now)
        return pb.AcceptTermsResponse(account=views.account(account, now))

    def _person(self, registration: pb.Registration) -> Person:
        today = day_of(self._now().now_ms)
        return read_registration(registration, today, self._settings.adult_age)

    async def _create(self, account: Account, device: str, invite_code: str = "") -> pb.Session:
        session = sessions.new(account.account_id, device, self._now(), self._random)
        await self._database.write(store.create, account, session, self._now(), invite_code)
        return session

    def _new_id(self) -> str:
        return new_id(self._now().now_ms, self._random)

    def _new_account(self, username: str) -> Account:
        now_ms, version = self._now().now_ms, self._settings.terms_version
        return Account(self._new_id(), username, version, now_ms, now_ms)


def _require_few(field: str, items: Sized, most: int) -> None:
    if len(items) > most:
        raise invalid_field(field, f"may have at most {most} items")


def _check_all(
    transaction: Transaction, session_ids: list[str], now_ms: int
) -> pb.CheckSessionsResponse:
    found = sessions.open_among(transaction, session_ids, now_ms)
    suspended = ban_sessions.suspended_among(transaction, set(session_ids).difference(found))
    return pb.CheckSessionsResponse(open_session_ids=found, suspended_session_ids=suspended)
