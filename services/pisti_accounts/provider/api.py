"""ProviderService: the gRPC calls for signing in through the provider, and for links to it."""

import re
import secrets
from collections.abc import Callable
from random import Random
from typing import Final

from pisti_accounts.admission import gate
from pisti_accounts.identity import confirmation, sessions, views
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.identity.presence import Presence
from pisti_accounts.identity.rules.account import Account
from pisti_accounts.identity.rules.registration import (
    Person,
    closed_as_underage,
    is_a_minors,
    read_person,
)
from pisti_accounts.identity.rules.usernames import require_allowed
from pisti_accounts.moment import Moment
from pisti_accounts.privacy import store as deletions
from pisti_accounts.provider import links, rules, store
from pisti_accounts.provider.client import Provider
from pisti_accounts.provider.rules import OutsideId
from pisti_contracts import provider_pb2 as pb
from pisti_contracts.accounts_pb2 import Registration
from pisti_platform.calendar import day_of
from pisti_platform.ids import new_id
from pisti_platform.passwords import Passwords
from pisti_platform.refusals import Conflict, Forbidden, NotFound, invalid_field
from pisti_platform.storage.database import Database

# The provider judges what they mean. These only keep out what it could not be sent.
_FORMS: Final = {
    "redirect_uri": (r"[A-Za-z][\w+.-]*:[!-~]{1,2000}", "an absolute URI"),
    "code": (r"[ -~]{1,8000}", "the code that the provider gave"),
    "code_verifier": (r"[\w.~-]{43,128}", "the one that came with the provider's address"),
}


class ProviderApi:
    def __init__(
        self,
        provider: Provider | None,
        database: Database,
        passwords: Passwords,
        presence: Presence,
        now: Callable[[], Moment],
        random: Random,
    ) -> None:
        self._configured = provider
        self._database = database
        self._passwords = passwords
        self._presence = presence
        self._sites_now = now
        self._random = random

    async def begin_authorization(
        self, request: pb.BeginAuthorizationRequest
    ) -> pb.BeginAuthorizationResponse:
        begun = await self._provider.authorization(
            _checked("redirect_uri", request.redirect_uri), sign_in_again=request.sign_in_again
        )
        return pb.BeginAuthorizationResponse(**begun._asdict())

    async def redeem_code(self, request: pb.RedeemCodeRequest) -> pb.RedeemCodeResponse:
        id_token = await self._provider.id_token_for(
            _checked("code", request.code),
            _checked("code_verifier", request.code_verifier),
            _checked("redirect_uri", request.redirect_uri),
        )
        return pb.RedeemCodeResponse(id_token=id_token)

    async def sign_in_by_provider(
        self, request: pb.SignInByProviderRequest
    ) -> pb.SignInByProviderResponse:
        outside = await self._provider.identify(request.id_token)
        if answer := await self._sign_in(outside, request):
            return answer
        try:
            return await self._register(outside, request)
        except (Conflict, Forbidden):
            # The same first visit, sent twice: the other has taken the link, or spent the invite.
            if answer := await self._sign_in(outside, request):
                return answer
            raise

    async def link_provider(self, request: pb.LinkProviderRequest) -> pb.LinkProviderResponse:
        outside = await self._provider.identify(request.id_token)
        account = await self._database.read(accounts_store.get, request.account_id)
        if not await self._database.read(links.is_linked, outside, account.account_id, self._now()):
            if account.is_guest:
                account = await self._link_guest(outside, account, request.first_visit)
            else:
                await self._confirm(account, request)
                account = await self._database.write(links.link, outside, account, self._now())
        return pb.LinkProviderResponse(account=views.account(account, self._now()))

    async def unlink_provider(self, request: pb.UnlinkProviderRequest) -> pb.UnlinkProviderResponse:
        account = await self._database.read(accounts_store.get, request.account_id)
        if account.passwordless:
            detail = "The provider is this account's only way in. Set a password first."
            raise Conflict("password_needed", detail)
        await self._confirm(account, request)
        ended = await self._database.write(
            links.unlink, account, request.session_id, self._now().now_ms
        )
        return pb.UnlinkProviderResponse(ended_sessions=ended)

    async def get_provider_link(
        self, request: pb.GetProviderLinkRequest
    ) -> pb.GetProviderLinkResponse:
        now_ms, settings = self._now()
        await self._database.read(accounts_store.get, request.account_id)
        return pb.GetProviderLinkResponse(
            link=await self._database.read(store.link_at, request.account_id, settings.oidc_issuer),
            recent_for_seconds=confirmation.recent_for_ms(request.session_id, now_ms) // 1000,
        )

    @property
    def _provider(self) -> Provider:
        if not self._configured:
            raise NotFound("no_provider", "This server has no sign-in provider.")
        return self._configured

    def _now(self) -> Moment:
        return rules.at_the_providers_door(self._sites_now())

    async def _sign_in(
        self, outside: OutsideId, request: pb.SignInByProviderRequest
    ) -> pb.SignInByProviderResponse | None:
        account_id = await self._database.read(store.account_id_of, outside)
        if request.only_account_id not in ("", account_id):
            detail = "That account at the provider is not the one that is linked to yours."
            raise Forbidden("other_provider_account", detail)
        if not account_id:
            return None
        now = self._now()
        session = sessions.new(account_id, request.device, now, self._random)
        answer = await self._database.write(
            links.sign_in, outside, session, now.now_ms, allow_banned=request.allow_banned
        )
        if not answer:
            return await self._sign_in(outside, request)
        await self._presence.tell([account_id])
        ban = answer.ban if answer.HasField("ban") else None
        return pb.SignInByProviderResponse(session=session, ban=ban)

    async def _register(
        self, outside: OutsideId, request: pb.SignInByProviderRequest
    ) -> pb.SignInByProviderResponse:
        await self._database.read(store.require_not_barred, outside, self._now())
        form = await self._admissible(request.first_visit)
        person = self._person(form)
        require_allowed(person.username)
        unknown_hash, now = await self._unknown_hash(), self._now()
        account = Account(
            account_id=new_id(now.now_ms, self._random),
            **person._asdict(),
            terms_version=now.settings.terms_version,
            terms_accepted_at_ms=now.now_ms,
            created_at_ms=now.now_ms,
            password_hash=unknown_hash,
            passwordless=True,
        )
        session = sessions.new(account.account_id, request.device, now, self._random)
        await self._database.write(links.register, outside, account, session, form.invite_code, now)
        return pb.SignInByProviderResponse(session=session, registered=True)

    async def _link_guest(
        self, outside: OutsideId, guest: Account, visit: pb.FirstVisit
    ) -> Account:
        form = await self._admissible(visit)
        now_ms, settings = self._now()
        if is_a_minors(form, day_of(now_ms), settings.adult_age) and (
            await self._database.write(deletions.close_guest, guest.account_id, now_ms)
        ):
            raise closed_as_underage(settings.adult_age)
        person = self._person(form)
        if person.username != guest.username:
            require_allowed(person.username)
        return await self._database.write(
            links.link_guest,
            outside,
            guest.account_id,
            person,
            await self._unknown_hash(),
            form.invite_code,
            self._now(),
        )

    async def _admissible(self, visit: pb.FirstVisit) -> Registration:
        now = self._now()
        form = rules.registration_of(visit, now.settings.sign_up)
        await self._database.read(gate.check, form.invite_code, now)
        return form

    def _person(self, form: Registration) -> Person:
        now_ms, settings = self._now()
        return read_person(form, day_of(now_ms), settings.adult_age)

    async def _unknown_hash(self) -> str:
        return await self._passwords.hash(secrets.token_hex())

    async def _confirm(
        self, account: Account, request: pb.LinkProviderRequest | pb.UnlinkProviderRequest
    ) -> None:
        await confirmation.confirm(
            self._passwords,
            account,
            password=request.password,
            session_id=request.session_id,
            now_ms=self._now().now_ms,
        )


def _checked(field: str, text: str) -> str:
    pattern, wanted = _FORMS[field]
    if not re.fullmatch(pattern, text, re.ASCII):
        raise invalid_field(field, f"must be {wanted}")
    return text
