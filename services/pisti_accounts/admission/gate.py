"""Lets a new account in, or says why not."""

from pisti_accounts.admission import rules, store
from pisti_accounts.admission.rules import Invite
from pisti_accounts.moment import Moment
from pisti_accounts.typed_codes import digest
from pisti_platform.refusals import Forbidden
from pisti_platform.storage.database import Transaction


def check(transaction: Transaction, invite_code: str, moment: Moment) -> Invite | None:
    """Gives the invite that a full account would spend. An open site looks at no code."""
    if moment.settings.sign_up == "open":
        return None
    if moment.settings.sign_up == "closed":
        raise Forbidden("sign_up_closed", "This site takes no new accounts.")
    if not invite_code.strip():
        detail = "This site is by invitation. Send the code as `invite_code`."
        raise Forbidden("invite_required", detail, field="invite_code")
    return rules.require_open(store.find(transaction, digest(invite_code)), moment.now_ms)


def admit(transaction: Transaction, account_id: str, invite_code: str, moment: Moment) -> None:
    """For the transaction that makes a full account, once its row is written.

    If that transaction is refused later on, it has spent nothing.
    """
    if invite := check(transaction, invite_code, moment):
        locked = store.get_locked(transaction, invite.invite_id)
        store.spend(transaction, rules.require_open(locked, moment.now_ms), account_id)


def admit_guest(moment: Moment) -> None:
    if not moment.settings.guests:
        raise Forbidden("guests_off", "This site takes no guests. Sign in, or sign up.")
