"""Signing in through the operator's OpenID Connect provider, and linking an account to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Annotated

from pydantic import Field

from pisti_contracts import provider_pb2 as pb
from pisti_contracts.accounts_pb2 import Account
from pisti_contracts.interfaces import ProviderService
from pisti_gateway.http.bodies import Body, Choice
from pisti_gateway.http.choices import one_of
from pisti_gateway.http.problems import HttpRefusal
from pisti_gateway.http.routing import Access, Call, Routes
from pisti_gateway.routes.player.accounts import upgrading
from pisti_gateway.routes.player.tokens import Token, device_of, token_unless_banned
from pisti_platform.refusals import Invalid, Unavailable

routes = Routes("Sign-in provider")


class ProviderTrip(Body):
    redirect_uri: str = Field(description="It must be registered at the provider.")
    sign_in_again: bool = Field(False, description="Has the provider ask, even if it knows.")


class ProviderCode(Body):
    code: str
    code_verifier: str
    redirect_uri: str


class ProviderToken(Body):
    id_token: str


class ProviderEntry(ProviderToken):
    username: str | None = None
    birth_date: str | None = Field(None, examples=["1990-04-23"])
    accept_terms: bool | None = None
    gender: Annotated[Choice, one_of("female", "male", "other")] | None = None
    invite_code: str | None = None

    def first_visit(self) -> pb.FirstVisit:
        return pb.FirstVisit(**self.model_dump(exclude={"id_token", "password"}))


class ProviderLinking(ProviderEntry):
    password: str | None = None


class ProviderUnlinking(Body):
    password: str = ""


@contextmanager
def _provider(call: Call) -> Iterator[ProviderService]:
    """Other outages are not named to a player. This one is, as a password would still work."""
    try:
        yield call.backend.client(ProviderService)
    except Unavailable as outage:
        if outage.code != "provider_unavailable":
            raise
        status = HTTPStatus.SERVICE_UNAVAILABLE
        raise HttpRefusal(status, "provider_unavailable", outage.detail) from None


@contextmanager
def _entry(call: Call, *, may_register: bool = False) -> Iterator[None]:
    """A crowd shares an address, so only what fails or may make an account counts as an entry."""
    entries, address = call.backend.limits.entries, call.backend.addresses.of(call.request)
    entries.take(address)
    try:
        yield
    except Invalid:
        entries.give_back(address)
        raise
    if not may_register:
        entries.give_back(address)


@routes.add("POST /v1/oidc/authorizations", access=Access.PUBLIC)
async def begin_authorization(call: Call, body: ProviderTrip) -> pb.BeginAuthorizationResponse:
    """Begin a browser's sign-in at the provider.

    Send the browser to `url`. It comes back to `redirect_uri` with `code` and `state`.

    Refusals: 404 `no_provider`; 503 `provider_unavailable`.
    """
    with _provider(call) as provider:
        return await provider.begin_authorization(pb.BeginAuthorizationRequest(**dict(body)))


@routes.add("POST /v1/oidc/id-tokens", access=Access.PUBLIC)
async def redeem_code(call: Call, body: ProviderCode) -> pb.RedeemCodeResponse:
    """Trade the code that a browser came back with for an ID token.

    Refusals: 401 `invalid_authorization_code`, `invalid_id_token`; 404 `no_provider`;
    503 `provider_unavailable`.
    """
    with _entry(call), _provider(call) as provider:
        return await provider.redeem_code(pb.RedeemCodeRequest(**dict(body)))


@routes.add("POST /v1/sessions/oidc", access=Access.PUBLIC, status=HTTPStatus.CREATED)
async def sign_in_by_provider(call: Call, body: ProviderEntry) -> Token:
    """Sign in with an ID token of the provider.

    A first visit makes the account, and so also needs `username`, `birth_date` and `accept_terms`.
    Without them it is refused with `registration_needed`, and the same ID token can be sent again.
    On later visits they are ignored. A banned player's refusal has a `token`, as at sign-in.

    Refusals: 401 `invalid_id_token`; 403 `account_banned`, `provider_account_barred`,
    `sign_up_closed`, `invite_required`, `invalid_invite`; 404 `no_provider`; 409 `username_taken`;
    422 `registration_needed`, `invalid_username`, `username_not_allowed`, `underage`,
    `terms_required`; 503 `provider_unavailable`.
    """
    request = pb.SignInByProviderRequest(id_token=body.id_token, first_visit=body.first_visit())
    return await _sign_in(call, request)


@routes.add("POST /v1/me/oidc/sessions", status=HTTPStatus.CREATED, allow_banned=True)
async def sign_in_again(call: Call, body: ProviderToken) -> Token:
    """Sign in to the caller's own account again, with an ID token.

    For 10 minutes the new token can do what would otherwise take a password. The old one stays
    good until it is signed out.

    Refusals: 401 `invalid_id_token`; 403 `other_provider_account`, `account_banned`;
    404 `no_provider`; 503 `provider_unavailable`.
    """
    request = pb.SignInByProviderRequest(id_token=body.id_token, only_account_id=call.account_id)
    return await _sign_in(call, request)


async def _sign_in(call: Call, request: pb.SignInByProviderRequest) -> Token:
    request.allow_banned, request.device = True, device_of(call)
    with _entry(call, may_register=True), _provider(call) as provider:
        answer = await provider.sign_in_by_provider(request)
    if not answer.registered:
        call.backend.limits.entries.give_back(call.backend.addresses.of(call.request))
    return token_unless_banned(call, answer)


@routes.add("GET /v1/me/oidc", allow_banned=True)
async def get_provider_link(call: Call) -> pb.GetProviderLinkResponse:
    """Whether the caller's account is linked to the provider."""
    request = pb.GetProviderLinkRequest(
        account_id=call.account_id, session_id=call.identity.session_id
    )
    with _provider(call) as provider:
        return await provider.get_provider_link(request)


@routes.add("POST /v1/me/oidc")
async def link_provider(call: Call, body: ProviderLinking) -> Account:
    """Link the caller's account to the provider's account that an ID token names.

    A full account sends its `password`, which counts as a try of it. A guest sends the fields of a
    first visit, and becomes a full account with the same id and token. A minor's birth date closes
    a guest's account, as in an upgrade. A repeat succeeds.

    Refusals: 401 `invalid_id_token`; 403 `wrong_password`, `recent_sign_in_needed`,
    `provider_account_barred`, `sign_up_closed`, `invite_required`, `invalid_invite`;
    404 `no_provider`; 409 `provider_account_taken`, `already_linked`, `not_a_guest`,
    `username_taken`; 422 `registration_needed`, `invalid_username`, `username_not_allowed`,
    `underage`, `terms_required`; 503 `provider_unavailable`.
    """
    if body.password:
        call.backend.limits.guesses.take(call.account_id)
    request = pb.LinkProviderRequest(
        account_id=call.account_id,
        session_id=call.identity.session_id,
        id_token=body.id_token,
        password=body.password or "",
        first_visit=body.first_visit(),
    )
    entry = _entry(call, may_register=body.username is not None)
    with entry, _provider(call) as provider, upgrading(call):
        return (await provider.link_provider(request)).account


@routes.add("POST /v1/me/oidc/unlink")
async def unlink_provider(call: Call, body: ProviderUnlinking) -> None:
    """Undo the link to the provider. Every other session ends.

    It takes the password, so an account that has none sets one first. A repeat succeeds.

    Refusals: 403 `wrong_password`, `unlink_blocked`; 409 `password_needed`.
    """
    call.backend.limits.guesses.take(call.account_id)
    request = pb.UnlinkProviderRequest(
        account_id=call.account_id, session_id=call.identity.session_id, password=body.password
    )
    with _provider(call) as provider:
        for ended in (await provider.unlink_provider(request)).ended_sessions:
            call.backend.sessions.end(ended)
