"""Spending a code: a new password, a new session, and an end to every other way in."""

import secrets
from collections.abc import Callable
from random import Random

from pisti_accounts.friends import announcements
from pisti_accounts.identity import ban_events, ban_sessions, ban_store, sessions, sign_ins, store
from pisti_accounts.identity.rules import bans
from pisti_accounts.identity.rules.account import Account
from pisti_accounts.identity.rules.registration import PASSWORD_RULE
from pisti_accounts.moment import Moment
from pisti_accounts.privacy import expired_guests
from pisti_accounts.recovery import code_store, intruders, mail_store, ways_back
from pisti_accounts.recovery.code_store import LastReset
from pisti_accounts.recovery.rules import codes, mails
from pisti_accounts.recovery.rules.codes import Code, Kind
from pisti_accounts.renaming import store as renames
from pisti_contracts import recovery_pb2 as pb
from pisti_contracts.accounts_pb2 import Session, SignInResponse
from pisti_platform.passwords import Passwords
from pisti_platform.storage.database import Database, Transaction


class Resets:
    def __init__(
        self,
        database: Database,
        passwords: Passwords,
        now: Callable[[], Moment],
        random: Random,
        code_life_ms: int,
    ) -> None:
        self._database = database
        self._passwords = passwords
        self._now = now
        self._random = random
        self._code_life_ms = code_life_ms

    async def preview(self, typed: str) -> pb.PreviewResetResponse:
        if not (found := await self._database.read(_find, typed, self._now().now_ms)):
            raise codes.does_not_open()
        _, account = found
        return pb.PreviewResetResponse(
            account_id=account.account_id, username=account.username, guest=account.is_guest
        )

    async def reset(self, request: pb.ResetPasswordRequest) -> pb.ResetPasswordResponse:
        if answer := await self._first_time(request) or await self._again(request):
            return answer
        raise codes.does_not_open()

    async def _first_time(
        self, request: pb.ResetPasswordRequest
    ) -> pb.ResetPasswordResponse | None:
        if not (found := await self._database.read(_find, request.code, self._now().now_ms)):
            return None
        _, account = found
        # A password would make a guest a full account, with no birth date and no invite.
        new_hash = None
        if not account.is_guest:
            names = await self._database.read(renames.names_to_sign_in, account)
            PASSWORD_RULE.check(request.new_password, "new_password", *names)
            new_hash = await self._passwords.hash(request.new_password)
        now = self._now()
        session = sessions.new(account.account_id, request.device, now, self._random)
        return await self._database.write(
            _reset, request, new_hash, session, now.now_ms, self._code_life_ms
        )

    async def _again(self, request: pb.ResetPasswordRequest) -> pb.ResetPasswordResponse | None:
        """For a lost answer, which would otherwise cost a guest the account."""
        if not request.request_id:
            return None
        if not (found := await self._database.read(_recall, request, self._now().now_ms)):
            return None
        account, answer = found
        is_same = account.is_guest or await self._passwords.verify(
            request.new_password, account.password_hash
        )
        return answer if is_same else None


def _find(transaction: Transaction, typed: str, now_ms: int) -> tuple[Code, Account] | None:
    code = code_store.find(transaction, typed, codes.OPENERS, now_ms)
    return (code, store.get(transaction, code.account_id)) if code else None


def _reset(
    transaction: Transaction,
    request: pb.ResetPasswordRequest,
    new_hash: str | None,
    session: Session,
    now_ms: int,
    code_life_ms: int,
) -> pb.ResetPasswordResponse | None:
    """None if the code was spent, or the guest made a full account, since it was looked up."""
    store.lock(transaction, account_id := session.account_id)
    found = _find(transaction, request.code, now_ms)
    if not found or found[1].is_guest != (new_hash is None):
        return None
    code, account = found
    if new_hash:
        changes = {"password_hash": new_hash, "password_change_hash": None, "passwordless": False}
        store.change(transaction, account_id, **changes)
    # A ban that has just run out gives a guest's session back, which must end like the rest.
    ban_events.publish_due(transaction, [account_id], now_ms)
    ended = sign_ins.end_every_session(transaction, account_id, now_ms)
    ways_back.void_links(transaction, account_id, now_ms)
    intruders.shut_out(transaction, account, Kind(code.kind), now_ms)
    expired_guests.reprieve(transaction, account_id)
    begun = _begin(transaction, account, session, now_ms)

    # Whoever else had the account may have made its recovery code, so that never survives.
    salt = successor = None
    if account.is_guest or code_store.of_account(transaction, account_id, Kind.KEPT, now_ms):
        successor = codes.successor(request.code, salt := secrets.token_hex(32))
        keep_code(transaction, account_id, successor, now_ms, code_life_ms)
    if request.request_id:
        digest, until_ms = (
            codes.repeat_digest(request.code, request.request_id),
            now_ms + codes.REPEAT_MS,
        )
        code_store.note_reset(
            transaction, LastReset(account_id, digest, session.session_id, salt, until_ms)
        )

    if to := mail_store.address_of(transaction, account_id):
        mail_store.queue(transaction, mails.Kind.RECOVERED, to, now_ms)
    ways_back.announce(transaction, account_id, f"{code.kind}_used", now_ms)
    announcements.to_friends(transaction, account_id, now_ms)
    return pb.ResetPasswordResponse(
        session=session,
        ban=begun.ban if begun.HasField("ban") else None,
        guest=account.is_guest,
        recovery_code=successor,
        ended_sessions=ended,
    )


def keep_code(
    transaction: Transaction, account_id: str, code: str, now_ms: int, life_ms: int
) -> None:
    ends = (
        *sessions.expiries(transaction, account_id),
        *ban_sessions.expiries(transaction, account_id),
    )
    code_store.void(transaction, account_id, Kind.KEPT)
    code_store.add(transaction, code, account_id, Kind.KEPT, now_ms, max(now_ms, *ends) + life_ms)


def _begin(
    transaction: Transaction, account: Account, session: Session, now_ms: int
) -> SignInResponse:
    ban = ban_store.current(transaction, account.account_id, now_ms)
    if not (ban and account.is_guest):
        return sign_ins.begin(transaction, session, now_ms, allow_banned=True)
    # As the session that the ban suspended would have, this one opens when the ban ends.
    ban_sessions.add(transaction, session, resumes=True)
    if ban.until_ms:
        back_by_ms = ban.until_ms + bans.GUESTS_RETURN_MS
        ban_sessions.keep_until(transaction, account.account_id, back_by_ms, now_ms)
    return SignInResponse(session=session, ban=bans.refusal(ban).to_message())


def _recall(
    transaction: Transaction, request: pb.ResetPasswordRequest, now_ms: int
) -> tuple[Account, pb.ResetPasswordResponse] | None:
    digest = codes.repeat_digest(request.code, request.request_id)
    if not (last := code_store.find_reset(transaction, digest, now_ms)):
        return None
    session = sessions.find(transaction, last.session_id, now_ms)
    ban = ban_store.current(transaction, last.account_id, now_ms)
    if ban and (kept := ban_sessions.find(transaction, last.session_id, now_ms)):
        session = kept.as_message()
    if not session:
        return None
    account = store.get(transaction, last.account_id)
    return account, pb.ResetPasswordResponse(
        session=session,
        ban=bans.refusal(ban).to_message() if ban else None,
        guest=account.is_guest,
        recovery_code=codes.successor(request.code, last.salt) if last.salt else None,
    )
