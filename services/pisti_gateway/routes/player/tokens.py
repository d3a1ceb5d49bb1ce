"""Turns a new session into a token, for every route that signs a player in."""

from typing import Protocol

from aiohttp import hdrs
from pydantic import BaseModel

from pisti_contracts.accounts_pb2 import Session
from pisti_contracts.platform_pb2 import Refusal
from pisti_gateway.auth.devices import device_label
from pisti_gateway.http.routing import Call
from pisti_platform.refusals import Forbidden, from_message


class Token(BaseModel):
    token: str
    account_id: str


class SignedIn(Protocol):
    """An answer of accounts that is shaped like `SignInResponse`."""

    @property
    def session(self) -> Session: ...

    @property
    def ban(self) -> Refusal: ...


def device_of(call: Call) -> str:
    """For the `device` of a request that makes a session."""
    return device_label(call.request.headers.get(hdrs.USER_AGENT, ""))


def token_for(call: Call, session: Session) -> Token:
    call.backend.lobby.attendance.note_request(session.account_id)
    return Token(token=call.backend.sessions.issue(session), account_id=session.account_id)


def token_unless_banned(call: Call, answer: SignedIn) -> Token:
    """A banned player's refusal has a token, which can only read why, export and delete."""
    if not answer.ban.code:
        return token_for(call, answer.session)
    ban = from_message(answer.ban)
    token = call.backend.sessions.issue(answer.session, is_banned=True)
    raise Forbidden(ban.code, ban.detail, **ban.facts, token=token)
