"""An account's ways back: what its player is shown, saying that one changed, and voiding links."""

from pisti_accounts.account_changes import announce_change
from pisti_accounts.recovery import code_store, mail_store
from pisti_accounts.recovery.rules import codes, mails
from pisti_contracts import recovery_pb2 as pb
from pisti_platform.storage.database import Transaction


def shown(transaction: Transaction, account_id: str, now_ms: int) -> pb.Recovery:
    kept = code_store.of_account(transaction, account_id, codes.Kind.KEPT, now_ms)
    link = code_store.of_account(transaction, account_id, codes.Kind.STAFF_LINK, now_ms)
    confirmed = mail_store.address_of(transaction, account_id)
    pending = None
    if mail := mail_store.pending_confirmation(transaction, account_id, now_ms):
        until_ms = mail.at_ms + mails.KEPT_MS
        pending = pb.PendingEmail(email=mail.address, state=mail.state, expires_at_ms=until_ms)
    return pb.Recovery(
        code_made_at_ms=kept.made_at_ms if kept else None,
        email=confirmed.address if confirmed else None,
        pending_email=pending,
        staff_link_until_ms=link.expires_at_ms if link else None,
    )


def announce(transaction: Transaction, account_id: str, change: str, now_ms: int) -> None:
    event = pb.RecoveryChanged(account_id=account_id, at_ms=now_ms, change=change)
    transaction.emit(account_id, event)


def void_links(transaction: Transaction, account_id: str, now_ms: int) -> None:
    """For a new password. Whoever knew the old one may have asked for any of them."""
    before = shown(transaction, account_id, now_ms)
    code_store.void(transaction, account_id, codes.Kind.STAFF_LINK)
    code_store.forget_reset(transaction, account_id)
    void_mail_links(transaction, account_id)
    void_confirmation(transaction, account_id)
    if before.staff_link_until_ms or before.HasField("pending_email"):
        announce_change(transaction, account_id)


def void_mail_links(transaction: Transaction, account_id: str) -> None:
    code_store.void(transaction, account_id, codes.Kind.MAIL_LINK)
    mail_store.call_off(transaction, account_id, mails.Kind.RESET)


def void_confirmation(transaction: Transaction, account_id: str) -> None:
    code_store.void(transaction, account_id, codes.Kind.CONFIRMATION)
    mail_store.call_off(transaction, account_id, mails.Kind.CONFIRM)
