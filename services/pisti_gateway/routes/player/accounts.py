"""Signing up, in and out, passwords, bans and the Terms."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Annotated, Final

from pydantic import Field

from pisti_contracts import accounts_pb2 as pb
from pisti_contracts import privacy_pb2
from pisti_contracts.interfaces import PrivacyService
from pisti_gateway.http.bodies import Body, Choice, Count
from pisti_gateway.http.choices import one_of
from pisti_gateway.http.routing import Access, Call, Routes
from pisti_gateway.routes.player.tokens import Token, device_of, token_for, token_unless_banned
from pisti_platform.refusals import Invalid

routes = Routes("Accounts")

_DOTTED_OR_NOT: Final = str.maketrans("İIı", "iii")


class Registration(Body):
    username: str
    password: str
    birth_date: str = Field(examples=["1990-04-23"])
    accept_terms: bool
    gender: Annotated[Choice, one_of("female", "male", "other")] | None = None
    invite_code: str | None = Field(None, description="Needed where sign-up is by invitation.")


class GuestConsent(Body):
    adult: bool
    accept_terms: bool


class InviteCode(Body):
    invite_code: str


class Credentials(Body):
    username: str
    password: str


class PasswordChange(Body):
    # An account that was made through the identity provider has none at first.
    current_password: str = ""
    new_password: str


class TermsAcceptance(Body):
    version: Count


def _folded(username: str) -> str:
    """The same for every way of typing one account's name, and for no two accounts.

    Were it finer, each way would give fresh guesses. Were it coarser, signing in to one account
    would clear the count of another.
    """
    typed = username.strip()[:256].replace("i\u0307", "i")
    return unicodedata.normalize("NFKC", typed).translate(_DOTTED_OR_NOT).lower()


def _end_session(call: Call) -> None:
    """Other gateways hear the event. This one must not wait for it."""
    session_id = call.identity.session_id
    call.backend.sessions.end(pb.SessionEnded(session_id=session_id, account_id=call.account_id))


@routes.add("GET /v1/ways-in", access=Access.PUBLIC)
async def get_ways_in(call: Call) -> pb.GetWaysInResponse:
    """How the operator lets people in, so that a client offers only what will work."""
    return await call.backend.accounts.get_ways_in(pb.GetWaysInRequest())


@routes.add("POST /v1/invite-checks", access=Access.PUBLIC)
async def check_invite(call: Call, body: InviteCode) -> None:
    """Whether sign-up would take this code, so that nobody fills in the form in vain.

    Refusals: 403 `sign_up_closed`, `invite_required`, `invalid_invite`.
    """
    await call.backend.accounts.check_invite(pb.CheckInviteRequest(**dict(body)))


@routes.add("POST /v1/accounts", access=Access.ENTRY, status=HTTPStatus.CREATED)
async def sign_up(call: Call, body: Registration) -> Token:
    """Make a full account.

    `birth_date` is an ISO date. If the answer was lost, sign in: a repeat finds the name taken,
    or the invite used.

    Refusals: 403 `sign_up_closed`, `invite_required`, `invalid_invite`; 409 `username_taken`;
    422 `invalid_username`, `username_not_allowed`,
    `weak_password`, `underage`, `terms_required`.
    """
    request = pb.SignUpRequest(registration=pb.Registration(**dict(body)), device=device_of(call))
    if not body.invite_code:
        return token_for(call, (await call.backend.accounts.sign_up(request)).session)
    # A club signs up on one Wi-Fi. A slip in the form costs no hash, and an invite limits itself.
    limits, address = call.backend.limits, call.backend.addresses.of(call.request)
    limits.requests.take(address)
    try:
        answer = await call.backend.accounts.sign_up(request)
    except Invalid:
        limits.entries.give_back(address)
        raise
    if answer.invited:
        limits.entries.give_back(address)
    return token_for(call, answer.session)


@routes.add("POST /v1/guests", access=Access.ENTRY, status=HTTPStatus.CREATED)
async def create_guest(call: Call, body: GuestConsent) -> Token:
    """Make a guest account.

    Refusals: 403 `guests_off`; 422 `underage`, `terms_required`.
    """
    request = pb.CreateGuestRequest(**dict(body), device=device_of(call))
    return token_for(call, (await call.backend.accounts.create_guest(request)).session)


@routes.add("POST /v1/sessions", access=Access.ENTRY, status=HTTPStatus.CREATED)
async def sign_in(call: Call, body: Credentials) -> Token:
    """Sign in.

    A banned player's refusal has a `token`, which can only read why, export and delete.

    Refusals: 401 `wrong_credentials`; 403 `account_banned`.
    """
    backend = call.backend
    guesser = f"{backend.addresses.of(call.request)} {_folded(body.username)}"
    backend.limits.guesses.take(guesser)
    request = pb.SignInRequest(**dict(body), allow_banned=True, device=device_of(call))
    token = token_unless_banned(call, await backend.accounts.sign_in(request))
    backend.limits.guesses.refill(guesser)
    return token


@routes.add("DELETE /v1/sessions/current", allow_banned=True)
async def sign_out(call: Call) -> None:
    """Sign out. The token and its sockets end."""
    await call.backend.accounts.sign_out(pb.SignOutRequest(session_id=call.identity.session_id))
    _end_session(call)


@routes.add("GET /v1/me")
async def get_account(call: Call) -> pb.Account:
    """The caller's account."""
    request = pb.GetAccountRequest(account_id=call.account_id)
    return (await call.backend.accounts.get_account(request)).account


@routes.add("GET /v1/me/ban", allow_banned=True)
async def get_ban(call: Call) -> privacy_pb2.GetBanResponse:
    """Why the caller is banned, and until when.

    It answers a token that a ban has ended or suspended, for as long as the ban holds.
    """
    request = privacy_pb2.GetBanRequest(account_id=call.account_id)
    return await call.backend.client(PrivacyService).get_ban(request)


@routes.add("POST /v1/me/upgrade")
async def upgrade_guest(call: Call, body: Registration) -> pb.Account:
    """Make a guest a full account, with the same id and token.

    A birth date that makes the player a minor of 6 or older deletes the guest account, and the
    refusal `underage` then has `account_closed`. So have the player confirm such a date first.

    A repeat with the same fields succeeds again. It counts as a try of the password.

    Refusals: 403 `sign_up_closed`, `invite_required`, `invalid_invite`; 409 `not_a_guest`,
    `username_taken`; 422 `invalid_username`, `username_not_allowed`, `weak_password`, `underage`,
    `terms_required`.
    """
    call.backend.limits.entries.take(call.backend.addresses.of(call.request))
    if not (await get_account(call)).guest:
        call.backend.limits.guesses.take(call.account_id)
    registration = pb.Registration(**dict(body))
    request = pb.UpgradeGuestRequest(account_id=call.account_id, registration=registration)
    with upgrading(call):
        return (await call.backend.accounts.upgrade_guest(request)).account


@contextmanager
def upgrading(call: Call) -> Iterator[None]:
    """Around a call that gives a guest a name, or closes a minor's account."""
    try:
        yield
    except Invalid as refusal:
        if refusal.facts.get("account_closed"):
            _end_session(call)
        raise
    call.backend.names.forget(call.account_id)


@routes.add("POST /v1/me/password")
async def change_password(call: Call, body: PasswordChange) -> None:
    """Change the password. Every other session ends.

    A repeat of the last change succeeds again, and changes nothing. An account with no password
    sends only `new_password`, within 10 minutes of signing in.

    Changing the password and deleting the account share 10 tries, and then get one every 30 s.

    Refusals: 403 `wrong_password`, `recent_sign_in_needed`, `guest_account`; 422 `weak_password`.
    """
    backend = call.backend
    request = pb.ChangePasswordRequest(
        account_id=call.account_id, session_id=call.identity.session_id, **dict(body)
    )
    backend.limits.guesses.take(call.account_id)
    for ended in (await backend.accounts.change_password(request)).ended_sessions:
        backend.sessions.end(ended)


@routes.add("GET /v1/terms", access=Access.PUBLIC)
async def get_terms(call: Call) -> pb.GetTermsResponse:
    """The current Terms, in each language.

    Each text is plain, with a blank line between paragraphs.
    """
    return await call.backend.accounts.get_terms(pb.GetTermsRequest())


@routes.add("POST /v1/me/terms")
async def accept_terms(call: Call, body: TermsAcceptance) -> pb.Account:
    """Accept the current Terms.

    Refusals: 409 `terms_outdated`.
    """
    request = pb.AcceptTermsRequest(account_id=call.account_id, version=body.version)
    return (await call.backend.accounts.accept_terms(request)).account
