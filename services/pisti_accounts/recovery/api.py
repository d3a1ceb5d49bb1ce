"""RecoveryService: the gRPC calls for a player's ways back into their account."""

from collections.abc import Callable
from random import Random
from typing import Final, TypeVar

from pisti_accounts.identity import sessions, store
from pisti_accounts.identity.confirmation import confirm
from pisti_accounts.identity.presence import Presence
from pisti_accounts.identity.rules.account import Account
from pisti_accounts.identity.rules.usernames import read_username
from pisti_accounts.mail.reachability import Reachability
from pisti_accounts.moment import Moment
from pisti_accounts.recovery import code_store, emails, reset_requests, resets, ways_back
from pisti_accounts.recovery.rules.addresses import Recipient, read_address
from pisti_accounts.recovery.rules.letters import LANGUAGES
from pisti_contracts import recovery_pb2 as pb
from pisti_platform.ids import new_id
from pisti_platform.passwords import Passwords
from pisti_platform.refusals import Forbidden, invalid_field
from pisti_platform.storage.database import Database, Transaction
from pisti_table_link.options import require_one_of

T = TypeVar("T")

_MAX_REQUEST_ID: Final = 64


class RecoveryApi:
    def __init__(
        self,
        database: Database,
        passwords: Passwords,
        presence: Presence,
        now: Callable[[], Moment],
        random: Random,
        mail: Reachability | None,
        code_life_ms: int,
    ) -> None:
        self._database = database
        self._passwords = passwords
        self._presence = presence
        self._now = now
        self._random = random
        self._mail = mail
        self._code_life_ms = code_life_ms
        self._resets = resets.Resets(database, passwords, now, random, code_life_ms)

    async def get_recovery(self, request: pb.GetRecoveryRequest) -> pb.GetRecoveryResponse:
        account = await self._database.read(store.get, request.account_id)
        shown = await self._database.read(ways_back.shown, account.account_id, self._now().now_ms)
        return pb.GetRecoveryResponse(recovery=shown)

    async def make_recovery_code(
        self, request: pb.MakeRecoveryCodeRequest
    ) -> pb.MakeRecoveryCodeResponse:
        code, account_id = code_store.draw(), request.proof.account_id

        def keep(transaction: Transaction, now_ms: int) -> None:
            resets.keep_code(transaction, account_id, code, now_ms, self._code_life_ms)
            code_store.forget_reset(transaction, account_id)
            ways_back.announce(transaction, account_id, "code_made", now_ms)

        await self._with_proof(request.proof, keep)
        return pb.MakeRecoveryCodeResponse(code=code)

    async def set_email(self, request: pb.SetEmailRequest) -> pb.SetEmailResponse:
        self._require_mail()
        account = await self._database.read(store.get, request.proof.account_id)
        if account.is_guest:
            detail = "A guest has no e-mail address. Keep a recovery code, or make a full account."
            raise Forbidden("guest_account", detail)
        address, language = read_address(request.email), _language(request.language) or "tr"
        to = Recipient(account.account_id, address.shown, address.mailbox, language)
        shown = await self._with_proof(
            request.proof,
            lambda transaction, now_ms: emails.ask_to_confirm(transaction, to, now_ms),
        )
        return pb.SetEmailResponse(recovery=shown)

    async def confirm_email(self, request: pb.ConfirmEmailRequest) -> pb.ConfirmEmailResponse:
        now_ms = self._now().now_ms
        # A read, so that strangers never queue for the writer.
        account_id = await self._database.read(emails.owner_of, request.code, now_ms)
        return await self._database.write(emails.confirm, account_id, request.code, now_ms)

    async def cancel_email(self, request: pb.CancelEmailRequest) -> pb.CancelEmailResponse:
        shown = await self._database.write(emails.cancel, request.account_id, self._now().now_ms)
        return pb.CancelEmailResponse(recovery=shown)

    async def remove_email(self, request: pb.RemoveEmailRequest) -> pb.RemoveEmailResponse:
        proof = request.proof
        shown = await self._with_proof(
            proof, lambda transaction, now_ms: emails.remove(transaction, proof.account_id, now_ms)
        )
        return pb.RemoveEmailResponse(recovery=shown)

    async def request_reset_mail(
        self, request: pb.RequestResetMailRequest
    ) -> pb.RequestResetMailResponse:
        mail, now_ms = self._require_mail(), self._now().now_ms
        if bool(request.email) == bool(request.username):
            raise invalid_field("email", "give either this or `username`")
        asked = reset_requests.ResetRequest(
            request_id=new_id(now_ms, self._random),
            username=read_username(request.username) if request.username else None,
            mailbox=read_address(request.email).mailbox if request.email else None,
            language=_language(request.language),
            at_ms=now_ms,
        )
        # First, so that the mail that this causes cannot slow the answer.
        is_up = await mail.is_up()
        await self._database.write(reset_requests.add, asked)
        return pb.RequestResetMailResponse(delayed=not is_up)

    async def preview_reset(self, request: pb.PreviewResetRequest) -> pb.PreviewResetResponse:
        return await self._resets.preview(request.code)

    async def reset_password(self, request: pb.ResetPasswordRequest) -> pb.ResetPasswordResponse:
        if len(request.request_id) > _MAX_REQUEST_ID:
            raise invalid_field("request_id", f"may have at most {_MAX_REQUEST_ID} characters")
        answer = await self._resets.reset(request)
        await self._presence.tell([answer.session.account_id])
        return answer

    def _require_mail(self) -> Reachability:
        if not self._mail:
            detail = "This site sends no mail. Use a recovery code, or ask the staff for a link."
            raise Forbidden("mail_off", detail)
        return self._mail

    async def _with_proof(self, proof: pb.Proof, work: Callable[[Transaction, int], T]) -> T:
        account = await self._database.read(store.get, proof.account_id)
        await confirm(
            self._passwords,
            account,
            password=proof.password,
            session_id=proof.session_id,
            now_ms=self._now().now_ms,
        )
        return await self._database.write(
            _if_still_theirs, account, proof.session_id, work, self._now().now_ms
        )


def _if_still_theirs(
    transaction: Transaction,
    confirmed: Account,
    session_id: str,
    work: Callable[[Transaction, int], T],
    now_ms: int,
) -> T:
    """A gateway may trust a token for a minute after a reset has shut its holder out."""
    store.require_same_password(transaction, confirmed)
    session = sessions.find(transaction, session_id, now_ms)
    if not session or session.account_id != confirmed.account_id:
        raise sessions.has_ended()
    return work(transaction, now_ms)


def _language(asked: str) -> str | None:
    if asked:
        require_one_of("language", asked, LANGUAGES)
    return asked or None
