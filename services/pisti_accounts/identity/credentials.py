"""A guest's upgrade, and a new password. Each may be sent again when its answer was lost."""

from pisti_accounts.account_changes import announce_change
from pisti_accounts.admission import gate
from pisti_accounts.friends import announcements
from pisti_accounts.identity import ban_store, sign_ins, store
from pisti_accounts.identity.confirmation import require_recent_sign_in
from pisti_accounts.identity.rules import bans
from pisti_accounts.identity.rules.account import Account
from pisti_accounts.identity.rules.registration import PASSWORD_RULE, Person
from pisti_accounts.identity.rules.usernames import require_allowed, skeleton
from pisti_accounts.moment import Moment
from pisti_accounts.recovery import ways_back
from pisti_accounts.renaming import store as renames
from pisti_contracts.accounts_pb2 import ChangePasswordRequest, SessionEnded
from pisti_platform.passwords import Passwords, wrong_password
from pisti_platform.refusals import Conflict, Forbidden
from pisti_platform.storage.database import Database, Transaction


class Credentials:
    def __init__(self, database: Database, passwords: Passwords) -> None:
        self._database = database
        self._passwords = passwords

    async def upgrade_guest(
        self, account_id: str, person: Person, password: str, invite_code: str, moment: Moment
    ) -> Account:
        account = await self._database.read(store.get, account_id)
        if account.is_guest:
            await self._database.read(gate.check, invite_code, moment)
            if person.username != account.username:
                require_allowed(person.username)
            password_hash = await self._passwords.hash(password)
            account = await self._database.write(
                upgrade, account_id, person, password_hash, invite_code, moment
            )
            if account.password_hash == password_hash:
                return account
        is_same_person = person == (account.username, account.birth_date, account.gender)
        if is_same_person and await self._passwords.verify(password, account.password_hash):
            return account
        raise not_a_guest()

    async def change_password(
        self, request: ChangePasswordRequest, now_ms: int
    ) -> list[SessionEnded]:
        account = await self._database.read(store.get, request.account_id)
        if account.is_guest:
            raise Forbidden("guest_account", "A guest has no password. Make a full account first.")
        names = await self._database.read(renames.names_to_sign_in, account)
        PASSWORD_RULE.check(request.new_password, "new_password", *names)
        if account.passwordless:
            require_recent_sign_in(request.session_id, now_ms)
        if account.passwordless or await self._passwords.verify(
            request.current_password, account.password_hash
        ):
            new_hash = await self._passwords.hash(request.new_password)
            changed = account._replace(
                password_hash=new_hash,
                password_change_hash=await self._passwords.hash(_change(request, new_hash)),
            )
            ended = await self._database.write(
                _change_password, account, changed, request.session_id, now_ms
            )
            if ended is not None:
                return ended
            # Another change came first, which may have been the first try of this one.
            account = await self._database.read(store.get, request.account_id)
        if account.password_change_hash and await self._passwords.verify(
            _change(request, account.password_hash), account.password_change_hash
        ):
            return []
        raise wrong_password(field="current_password")


def not_a_guest() -> Conflict:
    return Conflict("not_a_guest", "This is already a full account.")


def _change(request: ChangePasswordRequest, new_hash: str | None) -> str:
    """It takes both passwords, so it helps to guess neither. Any later change outdates it."""
    return f"{new_hash}\n{request.current_password}\n{request.new_password}"


def upgrade(
    transaction: Transaction,
    account_id: str,
    person: Person,
    password_hash: str,
    invite_code: str,
    moment: Moment,
) -> Account:
    """An account that has meanwhile become a full one stays as it is."""
    if not (account := store.get_locked(transaction, account_id)).is_guest:
        return account
    bans.require_none(ban_store.current(transaction, account_id, moment.now_ms))
    store.reserve_name(transaction, person.username, account_id, moment, is_chosen=True)
    name_key = skeleton(person.username)
    store.change(
        transaction, account_id, **person._asdict(), skeleton=name_key, password_hash=password_hash
    )
    gate.admit(transaction, account_id, invite_code, moment)
    ways_back.void_links(transaction, account_id, moment.now_ms)
    store.announce_registration(transaction, account_id, moment.now_ms)
    announcements.of_new_name(transaction, account_id, moment.now_ms)
    return store.accept_terms(transaction, account_id, moment)


def _change_password(
    transaction: Transaction, confirmed: Account, changed: Account, session_id: str, now_ms: int
) -> list[SessionEnded] | None:
    """None if the password has changed since it was confirmed."""
    if not store.has_same_password(transaction, confirmed):
        return None
    store.change(
        transaction,
        changed.account_id,
        password_hash=changed.password_hash,
        password_change_hash=changed.password_change_hash,
        passwordless=False,
    )
    if confirmed.passwordless:
        announce_change(transaction, changed.account_id)
    ways_back.void_links(transaction, changed.account_id, now_ms)
    return sign_ins.sign_out_others(transaction, changed.account_id, session_id, now_ms)
