"""Takes off an address or a provider's link that would let a thief back in after a reset."""

from typing import Final

from pisti_accounts.identity import ban_store
from pisti_accounts.identity.rules.account import Account
from pisti_accounts.protection import store as protection_store
from pisti_accounts.provider import store as provider_store
from pisti_accounts.recovery import emails, mail_store, ways_back
from pisti_accounts.recovery.rules.codes import Kind
from pisti_platform.calendar import DAY_MS
from pisti_platform.storage.database import Transaction

_RECENT_MS: Final = 30 * DAY_MS


def shut_out(transaction: Transaction, locked: Account, way: Kind, now_ms: int) -> None:
    """A link from staff is the last resort, so it trusts nothing. The others trust what is old."""
    account_id, by_staff = locked.account_id, way is Kind.STAFF_LINK
    trusted_until_ms = 0 if by_staff else now_ms - _RECENT_MS

    address = mail_store.address_of(transaction, account_id, confirmed_after_ms=trusted_until_ms)
    if address and way is not Kind.MAIL_LINK:
        emails.take_off(transaction, address, now_ms)
        ways_back.announce(transaction, account_id, "email_dropped", now_ms)

    # Once unlinked, the subject could open a new account that has no break and no ban.
    if protection_store.guards_of(transaction, account_id).away_until_ms > now_ms:
        return
    if not by_staff and ban_store.current(transaction, account_id, now_ms):
        return
    # The link that made the account is its owner's.
    after_ms = max(trusted_until_ms, locked.created_at_ms)
    if provider_store.remove_all(transaction, account_id, linked_after_ms=after_ms):
        ways_back.announce(transaction, account_id, "provider_dropped", now_ms)
