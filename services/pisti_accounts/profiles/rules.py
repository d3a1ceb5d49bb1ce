"""Whose profile is public, who may see it, and who may choose an avatar."""

from pisti_accounts.identity.rules.account import Account
from pisti_platform.refusals import Forbidden, NotFound, invalid_field
from pisti_site.avatars import AVATARS


def is_public(account: Account, *, is_banned: bool) -> bool:
    return not (account.is_guest or account.profile_hidden or is_banned)


def may_see(viewer_id: str, owner: Account, *, is_banned: bool, is_blocked: bool) -> bool:
    if viewer_id == owner.account_id:
        return not owner.is_guest
    return is_public(owner, is_banned=is_banned) and not is_blocked


def no_profile() -> NotFound:
    """One answer for every cause, or it would give away a bot, a block or a ban."""
    return NotFound("player_not_found", "There is no public profile with that name.")


def read_avatar(typed: str, account: Account) -> str:
    if (avatar := typed.strip().lower()) not in AVATARS:
        raise invalid_field("avatar", f"must be one of {', '.join(AVATARS)}")
    # Guests and bots bear the same nicknames, so a chosen avatar would tell them apart.
    if account.is_guest:
        raise Forbidden("guest_account", "Only a full account can choose an avatar.")
    return avatar
