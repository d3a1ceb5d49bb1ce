"""NamesService: the gRPC calls for changing a player's name."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Final

from pisti_accounts.identity import ban_store, confirmation, views
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.identity.rules import bans
from pisti_accounts.identity.rules.account import Account
from pisti_accounts.identity.rules.usernames import (
    as_nickname,
    read_username,
    require_allowed,
    taken,
)
from pisti_accounts.moment import Moment
from pisti_accounts.renaming import rules, store
from pisti_contracts import names_pb2 as pb
from pisti_moderation.nicknames import nickname
from pisti_platform.passwords import Passwords
from pisti_platform.refusals import Conflict, Forbidden
from pisti_platform.storage.database import Database, Transaction

_NICKNAME_DRAWS: Final = 20


class NamesApi:
    def __init__(
        self, database: Database, passwords: Passwords, now: Callable[[], Moment], random: Random
    ) -> None:
        self._database = database
        self._passwords = passwords
        self._now = now
        self._random = random

    async def get_renaming(self, request: pb.GetRenamingRequest) -> pb.GetRenamingResponse:
        account = await self._database.read(accounts_store.get, request.account_id)
        history = await self._database.read(store.history, account.account_id)
        return rules.allowance(history, self._now())

    async def rename(self, request: pb.RenameRequest) -> pb.RenameResponse:
        account = await self._database.read(accounts_store.get, request.account_id)
        if account.is_guest:
            raise Forbidden("guest_account", "A guest chooses a name by making a full account.")
        if (username := read_username(request.username)) != account.username:
            require_allowed(username)
            await confirmation.confirm(
                self._passwords,
                account,
                password=request.password,
                session_id=request.session_id,
                now_ms=self._now().now_ms,
            )
            rules.require_not_the_password(username, request.password)
            account = await self._database.write(_choose, account, username, self._now())
        return pb.RenameResponse(account=views.account(account, self._now()))

    async def impose_name(self, request: pb.ImposeNameRequest) -> pb.ImposeNameResponse:
        if request.HasField("username"):
            require_allowed(username := read_username(request.username))
            account = await self._database.write(_impose, request.account_id, username, self._now())
        else:
            account = await self._impose_nickname(request.account_id)
        return pb.ImposeNameResponse(account=views.account(account, self._now()))

    async def _impose_nickname(self, account_id: str) -> Account:
        for _ in range(_NICKNAME_DRAWS):
            with suppress(Conflict):
                drawn = nickname(self._random)
                return await self._database.write(_impose_drawn, account_id, drawn, self._now())
        raise taken()


def _choose(transaction: Transaction, confirmed: Account, username: str, moment: Moment) -> Account:
    accounts_store.require_same_password(transaction, confirmed)
    account_id, now_ms = confirmed.account_id, moment.now_ms
    if (account := accounts_store.get(transaction, account_id)).username == username:
        return account
    bans.require_none(ban_store.current(transaction, account_id, now_ms))
    rules.require_allowance(store.history(transaction, account_id), moment)
    _lock_both(transaction, account, username)
    accounts_store.reserve_name(transaction, username, account_id, moment, is_chosen=True)
    return store.rename(transaction, account, username, now_ms, by_staff=False)


def _impose(transaction: Transaction, account_id: str, username: str, moment: Moment) -> Account:
    """Staff may give a name that is held back, as to the player whom an impostor took it from."""
    if (account := accounts_store.get_locked(transaction, account_id)).username == username:
        return account
    _lock_both(transaction, account, username)
    if accounts_store.bearer_of(transaction, username) not in (None, account_id):
        raise taken()
    return store.rename(transaction, account, username, moment.now_ms, by_staff=True)


def _impose_drawn(transaction: Transaction, account_id: str, drawn: str, moment: Moment) -> Account:
    if as_nickname((account := accounts_store.get_locked(transaction, account_id)).username):
        return account
    _lock_both(transaction, account, drawn)
    accounts_store.reserve_name(transaction, drawn, account_id, moment, is_chosen=False)
    return store.rename(transaction, account, drawn, moment.now_ms, by_staff=True)


def _lock_both(transaction: Transaction, account: Account, username: str) -> None:
    """The old name too, or a sign-up could find it neither borne nor yet held."""
    accounts_store.lock_names(transaction, account.username, username)
