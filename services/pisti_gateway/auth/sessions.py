"""Tokens. One is good while its signature holds and the accounts service has its session open."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

import jwt
from cachetools import LRUCache

from pisti_contracts import accounts_pb2 as pb
from pisti_contracts.interfaces import AccountsService
from pisti_platform import deadlines
from pisti_platform.clock import Clock
from pisti_platform.refusals import Unauthenticated, Unavailable

_ALGORITHM: Final = "HS256"
# A sign-out arrives as an event at once. This bounds the harm if that event is lost.
RECHECK_MS: Final = 60_000
# How long a match waits for accounts, before it goes on without.
ACCOUNTS_WAIT_SECONDS: Final = 2
_ON_TRUST_MS: Final = 10_000
_CHECKED_AT_ONCE: Final = 1000
_REMEMBERED: Final = 100_000


class Identity(NamedTuple):
    account_id: str
    session_id: str
    expires_at_ms: int


class Sessions:
    def __init__(
        self, key: str, accounts: AccountsService, clock: Clock, on_end: Callable[[str, str], None]
    ) -> None:
        """`on_end` is given the account and the session that ended."""
        self._key = key
        self._accounts = accounts
        self._clock = clock
        self._on_end = on_end
        self._good_until_ms: LRUCache[str, int] = LRUCache(_REMEMBERED)
        self._on_trust_until_ms: LRUCache[str, int] = LRUCache(_REMEMBERED)
        self._ended: LRUCache[str, bool] = LRUCache(_REMEMBERED)

    def issue(self, session: pb.Session) -> str:
        self._good_until_ms[session.session_id] = self._clock.steady_ms() + RECHECK_MS
        claims = {
            "sub": session.account_id,
            "sid": session.session_id,
            "exp": session.expires_at_ms // 1000,
        }
        return jwt.encode(claims, self._key, _ALGORITHM)

    async def identify(self, token: str, *, keeps_seat: bool = False) -> Identity:
        """With `keeps_seat` a signature is enough while accounts is down, as a stake is at risk."""
        try:
            # The expiry is checked below, by our own clock.
            claims = jwt.decode(
                token,
                self._key,
                [_ALGORITHM],
                options={"require": ["sub", "sid", "exp"], "verify_exp": False},
            )
        except (jwt.InvalidTokenError, UnicodeError):
            detail = "Send a valid token, as `Authorization: Bearer TOKEN`."
            raise Unauthenticated("unauthenticated", detail) from None
        identity = Identity(claims["sub"], claims["sid"], claims["exp"] * 1000)
        await self._check(identity.session_id, keeps_seat)
        if identity.session_id in self._ended or identity.expires_at_ms <= self._clock.now_ms():
            raise Unauthenticated("unauthenticated", "The session has ended. Sign in again.")
        return identity

    async def _check(self, session_id: str, keeps_seat: bool) -> None:
        now_ms = self._clock.steady_ms()
        if session_id in self._good_until_ms:
            until_ms, for_ms = self._good_until_ms, RECHECK_MS
        elif keeps_seat:
            until_ms, for_ms = self._on_trust_until_ms, _ON_TRUST_MS
        else:
            return await self._ask_accounts(session_id)
        if until_ms.get(session_id, now_ms) <= now_ms:
            try:
                with deadlines.at_most(ACCOUNTS_WAIT_SECONDS):
                    await self._ask_accounts(session_id)
            except Unavailable:
                # A match must not stop because accounts is down.
                until_ms[session_id] = now_ms + for_ms
        return None

    async def _ask_accounts(self, session_id: str) -> None:
        now_ms = self._clock.steady_ms()
        try:
            await self._accounts.check_session(pb.CheckSessionRequest(session_id=session_id))
        except Unauthenticated:
            self._ended[session_id] = True
            raise
        self._good_until_ms[session_id] = now_ms + RECHECK_MS

    async def ended_among(self, session_ids: Sequence[str]) -> set[str]:
        ended = set(session_ids)
        for start in range(0, len(session_ids), _CHECKED_AT_ONCE):
            some = pb.CheckSessionsRequest(
                session_ids=session_ids[start : start + _CHECKED_AT_ONCE]
            )
            ended.difference_update((await self._accounts.check_sessions(some)).open_session_ids)
        self._ended.update(dict.fromkeys(ended, True))
        return ended

    def end(self, event: pb.SessionEnded) -> None:
        self._ended[event.session_id] = True
        self._on_end(event.account_id, event.session_id)
