"""Adding, confirming and removing a player's e-mail address."""

from pisti_accounts.account_changes import announce_change
from pisti_accounts.identity import store as accounts
from pisti_accounts.recovery import code_store, mail_store, ways_back
from pisti_accounts.recovery.rules import codes, mails
from pisti_accounts.recovery.rules.addresses import Recipient
from pisti_contracts import recovery_pb2 as pb
from pisti_platform.calendar import DAY_MS
from pisti_platform.storage.database import Transaction


def ask_to_confirm(transaction: Transaction, to: Recipient, now_ms: int) -> pb.Recovery:
    """Whether another account has the address makes no difference, so that none is given away."""
    transaction.lock(f"accounts: mailbox {to.mailbox}")
    for whose in ({"account_id": to.account_id}, {"mailbox": to.mailbox}):
        earlier = mail_store.asked_at(transaction, mails.Kind.CONFIRM, now_ms - DAY_MS, **whose)
        mails.require_room_to_confirm(earlier, now_ms)
    ways_back.void_confirmation(transaction, to.account_id)
    mail_store.queue(transaction, mails.Kind.CONFIRM, to, now_ms)
    announce_change(transaction, to.account_id)
    return ways_back.shown(transaction, to.account_id, now_ms)


def owner_of(transaction: Transaction, typed: str, now_ms: int) -> str:
    if code := code_store.find(transaction, typed, [codes.Kind.CONFIRMATION], now_ms):
        return code.account_id
    raise codes.does_not_confirm()


def confirm(
    transaction: Transaction, account_id: str, typed: str, now_ms: int
) -> pb.ConfirmEmailResponse:
    accounts.lock(transaction, account_id)
    owner_of(transaction, typed, now_ms)
    if not (mail := mail_store.pending_confirmation(transaction, account_id, now_ms)):
        raise codes.does_not_confirm()
    if (old := mail_store.address_of(transaction, account_id)) and old.mailbox != mail.mailbox:
        take_off(transaction, old, now_ms)
    ways_back.void_confirmation(transaction, account_id)
    new = Recipient(account_id, mail.address, mail.mailbox, mail.language)
    mail_store.add_address(transaction, new, now_ms)
    ways_back.announce(transaction, account_id, "email_confirmed", now_ms)
    username = accounts.get(transaction, account_id).username
    return pb.ConfirmEmailResponse(username=username, email=mail.address)


def cancel(transaction: Transaction, account_id: str, now_ms: int) -> pb.Recovery:
    accounts.get_locked(transaction, account_id)
    if mail_store.pending_confirmation(transaction, account_id, now_ms):
        ways_back.void_confirmation(transaction, account_id)
        announce_change(transaction, account_id)
    return ways_back.shown(transaction, account_id, now_ms)


def remove(transaction: Transaction, account_id: str, now_ms: int) -> pb.Recovery:
    if old := mail_store.address_of(transaction, account_id):
        take_off(transaction, old, now_ms)
        ways_back.announce(transaction, account_id, "email_removed", now_ms)
    return cancel(transaction, account_id, now_ms)


def take_off(transaction: Transaction, old: Recipient, now_ms: int) -> None:
    mail_store.remove_address(transaction, old.account_id)
    ways_back.void_mail_links(transaction, old.account_id)
    mail_store.queue(transaction, mails.Kind.ADDRESS_GONE, old, now_ms)
