"""Signing up, in and out, passwords and the Terms."""

import unicodedata
from http import HTTPStatus
from typing import Annotated, Final

from pydantic import BaseModel, Field

from pisti_contracts import accounts_pb2 as pb
from pisti_gateway.http.bodies import Body, Choice, Count
from pisti_gateway.http.choices import one_of
from pisti_gateway.http.routing import Access, Call, Routes

routes = Routes("Accounts")

_DOTTED_OR_NOT: Final = str.maketrans("İIı", "iii")


class Registration(Body):
    username: str
    password: str
    birth_date: str = Field(examples=["1990-04-23"])
    accept_terms: bool
    gender: Annotated[Choice, one_of("female", "male", "other")] | None = None


class GuestConsent(Body):
    adult: bool
    accept_terms: bool


class Credentials(Body):
    username: str
    password: str


class PasswordChange(Body):
    current_password: str
    new_password: str


class TermsAcceptance(Body):
    version: Count


class Token(BaseModel):
    token: str
    account_id: str


def _folded(username: str) -> str:
    """The same for every way of typing one account's name, and for no two accounts.

    Were it finer, each way would give fresh guesses. Were it coarser, signing in to one account
    would clear the count of another.
    """
    typed = username.strip()[:256].replace("i\u0307", "i")
    return unicodedata.normalize("NFKC", typed).translate(_DOTTED_OR_NOT).lower()


def _token(call: Call, session: pb.Session) -> Token:
    return Token(token=call.backend.sessions.issue(session), account_id=session.account_id)


@routes.add("POST /v1/accounts", access=Access.ENTRY, status=HTTPStatus.CREATED)
async def sign_up(call: Call, body: Registration) -> Token:
    """Make a full account.

    `birth_date` is an ISO date.

    Refusals: 409 `username_taken`; 422 `invalid_username`, `weak_password`, `underage`,
    `terms_required`.
    """
    request = pb.SignUpRequest(registration=pb.Registration(**dict(body)))
    return _token(call, (await call.backend.accounts.sign_up(request)).session)


@routes.add("POST /v1/guests", access=Access.ENTRY, status=HTTPStatus.CREATED)
async def create_guest(call: Call, body: GuestConsent) -> Token:
    """Make a guest account.

    Refusals: 422 `underage`, `terms_required`.
    """
    request = pb.CreateGuestRequest(**dict(body))
    return _token(call, (await call.backend.accounts.create_guest(request)).session)


@routes.add("POST /v1/sessions", access=Access.ENTRY, status=HTTPStatus.CREATED)
async def sign_in(call: Call, body: Credentials) -> Token:
    """Sign in.

    Refusals: 401 `wrong_credentials`; 403 `account_banned`.
    """
    backend = call.backend
    guesser = f"{backend.addresses.of(call.request)} {_folded(body.username)}"
    backend.limits.guesses.take(guesser)
    session = (await backend.accounts.sign_in(pb.SignInRequest(**dict(body)))).session
    backend.limits.guesses.refill(guesser)
    return _token(call, session)


@routes.add("DELETE /v1/sessions/current")
async def sign_out(call: Call) -> None:
    """Sign out. The token and its sockets end."""
    session_id = call.identity.session_id
    await call.backend.accounts.sign_out(pb.SignOutRequest(session_id=session_id))
    # Other gateways hear the event. This one must not wait for it.
    call.backend.sessions.end(pb.SessionEnded(session_id=session_id, account_id=call.account_id))


@routes.add("GET /v1/me")
async def get_account(call: Call) -> pb.Account:
    """The caller's account."""
    request = pb.GetAccountRequest(account_id=call.account_id)
    return (await call.backend.accounts.get_account(request)).account


@routes.add("POST /v1/me/upgrade")
async def upgrade_guest(call: Call, body: Registration) -> pb.Account:
    """Make a guest a full account, with the same id and token.

    Refusals: 409 `not_a_guest`, `username_taken`; 422 `invalid_username`, `weak_password`,
    `underage`, `terms_required`.
    """
    call.backend.limits.entries.take(call.backend.addresses.of(call.request))
    registration = pb.Registration(**dict(body))
    request = pb.UpgradeGuestRequest(account_id=call.account_id, registration=registration)
    account = (await call.backend.accounts.upgrade_guest(request)).account
    call.backend.names.forget(call.account_id)
    return account


@routes.add("POST /v1/me/password")
async def change_password(call: Call, body: PasswordChange) -> None:
    """Change the password. Every other session ends.

    Changing the password and deleting the account share 10 tries, and then get one every 30 s.

    Refusals: 403 `wrong_password`, `guest_account`; 422 `weak_password`.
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
