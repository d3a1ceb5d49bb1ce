"""The ways back into an account: a link from staff, a recovery code, and a link by mail."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Annotated, Final

from pydantic import Field

from pisti_contracts import recovery_pb2 as pb
from pisti_contracts.account_admin_pb2 import BanBegan
from pisti_contracts.interfaces import RecoveryService
from pisti_gateway.http.bodies import Body, Choice
from pisti_gateway.http.choices import one_of
from pisti_gateway.http.routing import Access, Call, Routes
from pisti_gateway.routes.player.tokens import Token, device_of, token_for
from pisti_platform.refusals import Forbidden, from_message

routes = Routes("Recovery")

_WRONG_CODES: Final = ("invalid_reset_code", "invalid_email_code")

MailLanguage = Annotated[Choice, one_of("tr", "en")]


class Proof(Body):
    password: str = Field("", description="Only if the account has one.")


class NewEmail(Proof):
    email: str
    language: MailLanguage = "tr"


class OneTimeCode(Body):
    code: str = Field(description="Case, spaces and dashes do not matter. A whole link will do.")


class PasswordReset(OneTimeCode):
    new_password: str = Field("", description="A guest gets none, and needs none.")
    request_id: str = Field(
        "", description="Random text of up to 64 characters, with which a repeat succeeds."
    )


class ResetMailOrder(Body):
    email: str = Field("", description="Either this or `username`.")
    username: str = ""
    language: MailLanguage | None = Field(None, description="Unset, as when the address was added.")


class Recovered(Token):
    guest: bool
    recovery_code: str | None = Field(
        description="It takes the place of the account's recovery code, and is shown only this"
        " once. Null for a full account that had none."
    )


def _recovery(call: Call) -> RecoveryService:
    return call.backend.client(RecoveryService)


def _proof(call: Call, body: Proof) -> pb.Proof:
    call.backend.limits.guesses.take(call.account_id)
    session_id = call.identity.session_id
    return pb.Proof(account_id=call.account_id, session_id=session_id, password=body.password)


@contextmanager
def _trying_a_code(call: Call) -> Iterator[None]:
    """Only a wrong code counts, as a whole club may share one address."""
    guesses, guesser = (
        call.backend.limits.guesses,
        f"codes {call.backend.addresses.of(call.request)}",
    )
    guesses.take(guesser)
    guesses.give_back(guesser)
    try:
        yield
    except Forbidden as refusal:
        if refusal.code in _WRONG_CODES:
            guesses.take(guesser)
        raise


@routes.add("GET /v1/me/recovery")
async def get_recovery(call: Call) -> pb.Recovery:
    """The caller's ways back into the account."""
    request = pb.GetRecoveryRequest(account_id=call.account_id)
    return (await _recovery(call).get_recovery(request)).recovery


@routes.add("POST /v1/me/recovery-code", status=HTTPStatus.CREATED)
async def make_recovery_code(call: Call, body: Proof) -> pb.MakeRecoveryCodeResponse:
    """Make a recovery code, in place of any earlier one.

    A guest sends no password. A full account that has none must have signed in within 10 minutes.

    Refusals: 403 `wrong_password`, `recent_sign_in_needed`.
    """
    request = pb.MakeRecoveryCodeRequest(proof=_proof(call, body))
    return await _recovery(call).make_recovery_code(request)


@routes.add("POST /v1/me/email", status=HTTPStatus.ACCEPTED)
async def set_email(call: Call, body: NewEmail) -> pb.Recovery:
    """Mail a link that adds this address to the account.

    An earlier address stays until the new one is confirmed. An account, and an address, may get
    10 such mails in a day.

    Refusals: 403 `mail_off`, `guest_account`, `wrong_password`, `recent_sign_in_needed`;
    422 `invalid_email`.
    """
    request = pb.SetEmailRequest(proof=_proof(call, body), email=body.email, language=body.language)
    return (await _recovery(call).set_email(request)).recovery


@routes.add("DELETE /v1/me/email/pending")
async def cancel_email(call: Call) -> pb.Recovery:
    """Give up the address that waits to be confirmed."""
    request = pb.CancelEmailRequest(account_id=call.account_id)
    return (await _recovery(call).cancel_email(request)).recovery


@routes.add("POST /v1/me/email/removal")
async def remove_email(call: Call, body: Proof) -> pb.Recovery:
    """Remove the account's address. The links that were mailed to it stop working.

    Refusals: 403 `wrong_password`, `recent_sign_in_needed`.
    """
    request = pb.RemoveEmailRequest(proof=_proof(call, body))
    return (await _recovery(call).remove_email(request)).recovery


@routes.add("POST /v1/email-confirmations", access=Access.PUBLIC)
async def confirm_email(call: Call, body: OneTimeCode) -> pb.ConfirmEmailResponse:
    """Confirm an address, with the code that was mailed to it.

    Refusals: 403 `invalid_email_code`.
    """
    with _trying_a_code(call):
        return await _recovery(call).confirm_email(pb.ConfirmEmailRequest(code=body.code))


@routes.add("POST /v1/password-resets/mail", access=Access.ENTRY, status=HTTPStatus.ACCEPTED)
async def request_reset_mail(call: Call, body: ResetMailOrder) -> pb.RequestResetMailResponse:
    """Ask for a link by mail. The answer is the same whether or not an account matches.

    An account gets at most 5 links in an hour.

    Refusals: 403 `mail_off`; 422 `invalid_email`, `invalid_username`.
    """
    call.backend.limits.guesses.take(f"mail {call.backend.addresses.of(call.request)}")
    return await _recovery(call).request_reset_mail(pb.RequestResetMailRequest(**dict(body)))


@routes.add("POST /v1/password-resets/preview", access=Access.PUBLIC)
async def preview_reset(call: Call, body: OneTimeCode) -> pb.PreviewResetResponse:
    """Whose account a code opens. It does not spend the code.

    Refusals: 403 `invalid_reset_code`.
    """
    with _trying_a_code(call):
        return await _recovery(call).preview_reset(pb.PreviewResetRequest(code=body.code))


@routes.add("POST /v1/password-resets", access=Access.ENTRY, status=HTTPStatus.CREATED)
async def reset_password(call: Call, body: PasswordReset) -> Recovered:
    """Get back in, with a link's code or a recovery code. The account's other sessions end.

    A code works once, and a weak password does not spend it. If the answer was lost, send the
    same fields again within an hour: with a `request_id`, that gives the same answer.

    A banned player's password is set too. The refusal then has the `token`, as at sign-in, and the
    `recovery_code`.

    Refusals: 403 `invalid_reset_code`, `account_banned`; 422 `weak_password`.
    """
    request = pb.ResetPasswordRequest(**dict(body), device=device_of(call))
    with _trying_a_code(call):
        answer = await _recovery(call).reset_password(request)
    for ended in answer.ended_sessions:
        call.backend.sessions.end(ended)
    if answer.HasField("ban"):
        raise _banned(call, answer)
    token = token_for(call, answer.session)
    return Recovered(**dict(token), guest=answer.guest, recovery_code=answer.recovery_code or None)


def _banned(call: Call, answer: pb.ResetPasswordResponse) -> Forbidden:
    """A guest's token is an ordinary one, so that it works when the ban is over."""
    sessions, ban = call.backend.sessions, from_message(answer.ban)
    until_ms = ban.facts["until_ms"]
    assert isinstance(until_ms, int | None)
    sessions.begin_ban(BanBegan(account_id=answer.session.account_id, until_ms=until_ms))
    token = sessions.issue(answer.session, is_banned=not answer.guest)
    successor = answer.recovery_code or None
    return Forbidden(ban.code, ban.detail, **ban.facts, token=token, recovery_code=successor)
