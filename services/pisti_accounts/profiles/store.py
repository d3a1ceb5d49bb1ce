"""Avatars and the two switches in the database."""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import select

from pisti_accounts.account_changes import announce_change
from pisti_accounts.friends import announcements, blocks
from pisti_accounts.identity import ban_store, views
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.identity.rules.account import Account
from pisti_accounts.identity.rules.usernames import read_username
from pisti_accounts.moment import Moment
from pisti_accounts.profiles import rules
from pisti_accounts.schema import ban_orders
from pisti_contracts import profiles_pb2 as pb
from pisti_platform.refusals import Invalid
from pisti_platform.storage.database import Transaction


def change(transaction: Transaction, request: pb.ChangeProfileRequest, now_ms: int) -> Account:
    """A repeat changes nothing, and so publishes nothing."""
    account_id = request.account_id
    after = before = accounts_store.get_locked(transaction, account_id)
    if request.HasField("avatar"):
        after = after._replace(avatar=rules.read_avatar(request.avatar, before))
    if request.HasField("profile_hidden"):
        after = after._replace(profile_hidden=request.profile_hidden)
    if request.HasField("refuses_onlookers"):
        after = after._replace(refuses_onlookers=request.refuses_onlookers)
    if after == before:
        return after
    hidden, refuses = after.profile_hidden, after.refuses_onlookers
    accounts_store.change(
        transaction,
        account_id,
        avatar=after.avatar,
        profile_hidden=hidden,
        refuses_onlookers=refuses,
    )
    changed = pb.ProfileChanged(
        account_id=account_id, profile_hidden=hidden, refuses_onlookers=refuses, at_ms=now_ms
    )
    transaction.emit(account_id, changed)
    announce_change(transaction, account_id)
    if after.avatar != before.avatar:
        announcements.to_friends(transaction, account_id, now_ms)
    return after


def visibilities(
    transaction: Transaction, account_ids: Sequence[str], moment: Moment
) -> list[pb.Visibility]:
    found = accounts_store.find_all(transaction, account_ids)
    banned = _banned_among(transaction, [one.account_id for one in found], moment.now_ms)
    return [_visibility(one, moment, is_banned=one.account_id in banned) for one in found]


def find(
    transaction: Transaction, request: pb.FindProfileRequest, moment: Moment
) -> pb.FindProfileResponse:
    viewer_id, owner = request.viewer_id, None
    with suppress(Invalid):
        owner = accounts_store.find_by_name(transaction, read_username(request.username))
    # Read in any case, so that a bot's name takes no less time than a guest's.
    owner_id = owner.account_id if owner else viewer_id
    is_banned = bool(_banned_among(transaction, [owner_id], moment.now_ms))
    is_blocked = blocks.between(transaction, viewer_id, owner_id)
    if not (owner and rules.may_see(viewer_id, owner, is_banned=is_banned, is_blocked=is_blocked)):
        raise rules.no_profile()
    return pb.FindProfileResponse(
        visibility=_visibility(owner, moment, is_banned=is_banned),
        created_at_ms=owner.created_at_ms,
    )


def _banned_among(transaction: Transaction, account_ids: list[str], now_ms: int) -> set[str]:
    ever = select(ban_orders.c.account_id).where(ban_orders.c.account_id.in_(account_ids))
    suspects = transaction.execute(ever.distinct()).scalars().all()
    return {one for one in suspects if ban_store.current(transaction, one, now_ms)}


def _visibility(account: Account, moment: Moment, *, is_banned: bool) -> pb.Visibility:
    return pb.Visibility(
        profile=views.profile(account, moment),
        is_public=rules.is_public(account, is_banned=is_banned),
        profile_hidden=account.profile_hidden,
        refuses_onlookers=account.refuses_onlookers,
    )
