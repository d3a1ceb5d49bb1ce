"""AccountAdminService: the gRPC calls with which staff find and ban an account."""

from collections.abc import Callable
from contextlib import suppress

from pisti_accounts.friends import announcements
from pisti_accounts.idempotent_calls import require_label
from pisti_accounts.identity import ban_events, ban_sessions, ban_store, store, views
from pisti_accounts.identity.rules import bans
from pisti_accounts.identity.rules.bans import Order
from pisti_accounts.identity.rules.usernames import read_username
from pisti_accounts.moment import Moment
from pisti_accounts.privacy import store as deletions
from pisti_accounts.protection import store as protection_store
from pisti_accounts.protection.rules.stake_conditions import require_within
from pisti_accounts.renaming import store as renames
from pisti_contracts import account_admin_pb2 as pb
from pisti_platform.refusals import Invalid, NotFound
from pisti_platform.storage.database import Database, Transaction


class AccountAdminApi:
    def __init__(self, database: Database, now: Callable[[], Moment]) -> None:
        self._database = database
        self._now = now

    async def find_account(self, request: pb.FindAccountRequest) -> pb.FindAccountResponse:
        standing = await self._database.read(_find, request.query, self._now())
        return pb.FindAccountResponse(standing=standing)

    async def ban_account(self, request: pb.BanAccountRequest) -> pb.BanAccountResponse:
        hours = request.hours if request.HasField("hours") else None
        if hours is not None:
            require_within("hours", hours, 1, bans.MAX_HOURS)
        order = Order(request.key, request.account_id, bans.read_reason(request.reason), hours)
        return pb.BanAccountResponse(standing=await self._database.write(_obey, order, self._now()))

    async def lift_ban(self, request: pb.LiftBanRequest) -> pb.LiftBanResponse:
        order = Order(request.key, request.account_id)
        return pb.LiftBanResponse(standing=await self._database.write(_obey, order, self._now()))


def _find(transaction: Transaction, query: str, moment: Moment) -> pb.AccountStanding:
    # The id first: a player can take another's id as a name, but cannot choose an id.
    for account in store.find_all(transaction, [query.strip().lower()]):
        return _standing(transaction, account.account_id, moment)
    with suppress(Invalid):
        if named := renames.find_to_sign_in(transaction, read_username(query)):
            return _standing(transaction, named.account_id, moment)
    raise NotFound("account_not_found", "No account has that name or id.")


def _obey(transaction: Transaction, order: Order, moment: Moment) -> pb.AccountStanding:
    require_label("key", order.key)
    account = store.get_locked(transaction, order.account_id)
    account_id, now_ms = account.account_id, moment.now_ms
    # A ban that has just run out must end first, or its sessions would pass to the next one.
    ban_events.publish_due(transaction, [account_id], now_ms)
    if ban_store.record(transaction, order, now_ms):
        ban_events.publish_due(transaction, [account_id], now_ms)
        if order.reason is not None:
            ban_sessions.begin_ban(transaction, account, now_ms)
            if until_ms := bans.end_of(now_ms, order.hours):
                back_by_ms = until_ms + bans.GUESTS_RETURN_MS
                ban_sessions.keep_until(transaction, account_id, back_by_ms, now_ms)
            announcements.to_friends(transaction, account_id, now_ms)
            transaction.emit(account_id, pb.AccountBanned(account_id=account_id, at_ms=now_ms))
    return _standing(transaction, account_id, moment)


def _standing(transaction: Transaction, account_id: str, moment: Moment) -> pb.AccountStanding:
    standing = protection_store.standing_of(transaction, account_id, moment)
    deletion = deletions.find(transaction, account_id)
    return pb.AccountStanding(
        account=views.account(standing.account, moment),
        created_at_ms=standing.account.created_at_ms,
        protection=views.protection(standing, moment),
        deletion=views.deletion(deletion, standing.guards, moment.now_ms),
        ban=standing.ban,
        bans=ban_store.history(transaction, account_id),
        former_names=renames.history(transaction, account_id),
    )
