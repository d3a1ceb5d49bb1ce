"""Tokens. One is good while its signature holds and the accounts service has its session open."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Final, NamedTuple

import jwt
from cachetools import LRUCache

from pisti_contracts import accounts_pb2 as pb
from pisti_contracts.account_admin_pb2 import BanBegan, BanEnded
from pisti_contracts.interfaces import AccountsService
from pisti_platform import deadlines
from pisti_platform.clock import Clock
from pisti_platform.refusals import Forbidden, Unauthenticated, Unavailable

_ALGORITHM: Final = "HS256"
# A sign-out or a ban arrives as an event at once. This bounds the harm if that event is lost.
RECHECK_MS: Final = 60_000
# How long a match waits for accounts, before it goes on without.
ACCOUNTS_WAIT_SECONDS: Final = 2
_ON_TRUST_MS: Final = 10_000
_CHECKED_AT_ONCE: Final = 1000
_REMEMBERED: Final = 100_000
_TOKENS_REMEMBERED: Final = 30_000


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
        # Checking a signature costs more than most requests. A bad token is not remembered.
        self._read_token = lru_cache(_TOKENS_REMEMBERED)(partial(_read_token, key))
        self._accounts = accounts
        self._clock = clock
        self._on_end = on_end
        self._good_until_ms: LRUCache[str, int] = LRUCache(_REMEMBERED)
        self._on_trust_until_ms: LRUCache[str, int] = LRUCache(_REMEMBERED)
        self._lengthened_ms: LRUCache[str, int] = LRUCache(_REMEMBERED)
        self._ended: LRUCache[str, bool] = LRUCache(_REMEMBERED)
        # By account. An event may be late, so accounts has the last word while it answers.
        self._bans: LRUCache[str, BanBegan] = LRUCache(_REMEMBERED)

    def issue(self, session: pb.Session, *, is_banned: bool = False) -> str:
        if not is_banned:
            self._good_until_ms[session.session_id] = self._clock.steady_ms() + RECHECK_MS
        claims = {
            "sub": session.account_id,
            "sid": session.session_id,
            "exp": session.expires_at_ms // 1000,
        }
        # It is never taken on trust, while accounts is down.
        return jwt.encode(claims | {"ban": True} if is_banned else claims, self._key, _ALGORITHM)

    async def identify(
        self, token: str, *, keeps_seat: bool = False, allow_banned: bool = False
    ) -> Identity:
        """With `keeps_seat` a signature is enough while accounts is down, as a stake is at risk."""
        identity, was_banned = self._read_token(token)
        if identity.expires_at_ms <= self._clock.now_ms():
            identity = identity._replace(expires_at_ms=await self._later_expiry(identity))
        if allow_banned:
            request = pb.CheckSessionRequest(session_id=identity.session_id, allow_banned=True)
            await self._accounts.check_session(request)
            return identity
        if was_banned or identity.session_id in self._ended:
            raise _ended()
        await self._check(identity, keeps_seat)
        # Either may have been heard during the check.
        if ban := self._bans.get(identity.account_id):
            await self._check_ban(identity, ban)
        if identity.session_id in self._ended:
            raise _ended()
        return identity

    async def confirm(self, identity: Identity) -> None:
        """For what a session that was taken on trust may not do."""
        if identity.session_id not in self._good_until_ms:
            await self._ask_accounts(identity)

    async def _later_expiry(self, identity: Identity) -> int:
        """A ban lengthens a guest's session beyond the date in its token."""
        session_id = identity.session_id
        if session_id in self._ended:
            raise _ended()
        if self._lengthened_ms.get(session_id, 0) <= self._clock.now_ms():
            request = pb.CheckSessionRequest(session_id=session_id, allow_banned=True)
            session = (await self._accounts.check_session(request)).session
            self._lengthened_ms[session_id] = session.expires_at_ms
        return self._lengthened_ms[session_id]

    async def _check(self, identity: Identity, keeps_seat: bool) -> None:
        session_id, now_ms = identity.session_id, self._clock.steady_ms()
        if session_id in self._good_until_ms:
            until_ms, for_ms = self._good_until_ms, RECHECK_MS
        elif keeps_seat:
            until_ms, for_ms = self._on_trust_until_ms, _ON_TRUST_MS
        else:
            return await self._ask_accounts(identity)
        if until_ms.get(session_id, now_ms) <= now_ms:
            try:
                with deadlines.at_most(ACCOUNTS_WAIT_SECONDS):
                    await self._ask_accounts(identity)
            except Unavailable:
                # A match must not stop because accounts is down.
                until_ms[session_id] = now_ms + for_ms
        return None

    async def _check_ban(self, identity: Identity, ban: BanBegan) -> None:
        try:
            with deadlines.at_most(ACCOUNTS_WAIT_SECONDS):
                await self._ask_accounts(identity)
        except Unavailable:
            until_ms = ban.until_ms or None
            if until_ms is None or self._clock.now_ms() < until_ms:
                detail = "This account is banned."
                raise Forbidden("account_banned", detail, until_ms=until_ms) from None
        if self._bans.get(identity.account_id) is ban:
            del self._bans[identity.account_id]

    async def _ask_accounts(self, identity: Identity) -> None:
        session_id, now_ms = identity.session_id, self._clock.steady_ms()
        try:
            await self._accounts.check_session(pb.CheckSessionRequest(session_id=session_id))
        except Unauthenticated:
            self._ended[session_id] = True
            raise
        except Forbidden as refusal:
            until_ms = refusal.facts.get("until_ms")
            assert isinstance(until_ms, int | None)
            self.begin_ban(BanBegan(account_id=identity.account_id, until_ms=until_ms))
            self._recheck(session_id)
            raise
        self._good_until_ms[session_id] = now_ms + RECHECK_MS

    def _recheck(self, session_id: str) -> None:
        if session_id in self._good_until_ms:
            self._good_until_ms[session_id] = self._clock.steady_ms()

    async def shut_among(self, session_ids: Sequence[str]) -> set[str]:
        """Those that have ended, or are suspended."""
        shut: set[str] = set()
        for start in range(0, len(session_ids), _CHECKED_AT_ONCE):
            some = session_ids[start : start + _CHECKED_AT_ONCE]
            until_ms = self._clock.steady_ms() + RECHECK_MS
            found = await self._accounts.check_sessions(pb.CheckSessionsRequest(session_ids=some))
            # So the requests of somebody who has a socket need no check of their own.
            self._good_until_ms.update(dict.fromkeys(found.open_session_ids, until_ms))
            for session_id in set(some).difference(found.open_session_ids):
                shut.add(session_id)
                if session_id in found.suspended_session_ids:
                    self._recheck(session_id)
                else:
                    self._ended[session_id] = True
        return shut

    def end(self, event: pb.SessionEnded) -> None:
        self._ended[event.session_id] = True
        self._on_end(event.account_id, event.session_id)

    def begin_ban(self, event: BanBegan) -> None:
        self._bans[event.account_id] = event

    def end_ban(self, event: BanEnded) -> None:
        self._bans.pop(event.account_id, None)


def _read_token(key: str, token: str) -> tuple[Identity, bool]:
    """Also gives whether it was issued under a ban. Its expiry is for our own clock to judge."""
    try:
        claims = jwt.decode(
            token,
            key,
            [_ALGORITHM],
            options={"require": ["sub", "sid", "exp"], "verify_exp": False},
        )
    except (jwt.InvalidTokenError, UnicodeError):
        detail = "Send a valid token, as `Authorization: Bearer TOKEN`."
        raise Unauthenticated("unauthenticated", detail) from None
    return Identity(claims["sub"], claims["sid"], claims["exp"] * 1000), "ban" in claims


def _ended() -> Unauthenticated:
    return Unauthenticated("unauthenticated", "The session has ended. Sign in again.")
