"""The welcome grant, the daily bonus, prizes and staff's grants. A key makes each happen once."""

from datetime import datetime, time, timedelta
from typing import Final

from pisti_contracts.league_pb2 import PrizeAwarded
from pisti_contracts.voids_pb2 import RefundOrdered
from pisti_contracts.wallet_pb2 import GrantRequest, RefundAnswered
from pisti_platform.calendar import ISTANBUL, day_of
from pisti_platform.ids import is_id
from pisti_platform.refusals import invalid_field
from pisti_wallet.ledger.rules import Entry, House, Kind, Posting, Record

MAX_AMOUNT: Final = 1_000_000_000
MAX_KEY: Final = 128
MAX_NOTE: Final = 200
REFUND_PREFIX: Final = "refund/"

_SOURCES: Final = {
    Kind.WELCOME: House.WELCOME,
    Kind.DAILY_BONUS: House.DAILY_BONUS,
    Kind.GRANT: House.GRANTS,
    Kind.PRIZE: House.PRIZES,
}


def gift(
    kind: Kind, name: str, account_id: str, amount: int, reference: str = "", note: str = ""
) -> Posting:
    entries = Entry(account_id, kind, amount), Entry(_SOURCES[kind], kind, -amount)
    return Posting(f"{kind}/{name}", entries, reference, note)


def welcome(account_id: str, amount: int) -> Posting:
    return gift(Kind.WELCOME, account_id, account_id, amount)


def daily_bonus(account_id: str, amount: int, at_ms: int) -> Posting:
    day = day_of(at_ms)
    return gift(Kind.DAILY_BONUS, f"{account_id}/{day}", account_id, amount, reference=str(day))


def next_bonus_ms(now_ms: int) -> int:
    tomorrow = day_of(now_ms) + timedelta(days=1)
    return int(datetime.combine(tomorrow, time(), ISTANBUL).timestamp()) * 1000


def grant(request: GrantRequest) -> Posting:
    _check_amount(request.amount)
    checked_key(request.key)
    checked_note(request.note)
    account_id = checked_id(request.account_id)
    return gift(Kind.GRANT, request.key, account_id, request.amount, note=request.note)


def grant_key(name: str) -> str:
    return f"{Kind.GRANT}/{name}"


def reversal_key(key_of_grant: str) -> str:
    return f"{Kind.REVERSAL}/{key_of_grant}"


def reversal(granted: Record, free_balance: int, note: str) -> Posting:
    """The house gets the whole grant back, and writes off what the player no longer has."""
    taken = min(granted.amount, free_balance)
    entries = [
        Entry(granted.account, Kind.REVERSAL, -taken),
        Entry(House.GRANTS, Kind.REVERSAL, granted.amount),
    ]
    if taken < granted.amount:
        entries.append(Entry(House.WRITE_OFFS, Kind.REVERSAL, taken - granted.amount))
    return Posting(reversal_key(granted.key), tuple(entries), str(granted.line), note)


def cancellation(key_of_grant: str, note: str) -> Posting:
    """The reversal of a grant that has not come yet. It moves nothing, and uses up the key."""
    return Posting(reversal_key(key_of_grant), (Entry(House.GRANTS, Kind.REVERSAL, 0),), note=note)


def refund_key(order: RefundOrdered | RefundAnswered) -> str:
    return grant_key(_refund_name(order))


def refund(order: RefundOrdered) -> Posting:
    """It has the key of the first release's refund, so that an upgrade pays none twice."""
    request = GrantRequest(
        key=_refund_name(order),
        account_id=order.account_id,
        amount=order.amount,
        note=f"İade / refund: {order.table_id}",
    )
    # On the feed, only this tells it from an operator's grant.
    return grant(request)._replace(reference=order.table_id)


def is_same(given: Posting, paid: Record) -> bool:
    """Whether the gift repeats what was paid under its key."""
    return (paid.entry, paid.note) == (given.entries[0], given.note)


def prize(event: PrizeAwarded) -> Posting:
    _check_amount(event.amount)
    account_id = checked_id(event.account_id)
    return gift(Kind.PRIZE, event.key, account_id, event.amount, event.reference, event.reason)


def checked_id(text: str, field: str = "account_id") -> str:
    if not is_id(tidied := text.strip().lower()):
        raise invalid_field(field, "must be an id, of 26 letters and digits")
    return tidied


def checked_key(key: str) -> str:
    if not (key.strip() and _is_text(key, MAX_KEY)):
        raise invalid_field("key", f"must be 1 to {MAX_KEY} printable characters")
    return key


def checked_note(note: str) -> str:
    if not _is_text(note, MAX_NOTE):
        raise invalid_field("note", f"must be at most {MAX_NOTE} printable characters")
    return note


def _refund_name(order: RefundOrdered | RefundAnswered) -> str:
    return f"{REFUND_PREFIX}{order.table_id}/{order.account_id}"


def _check_amount(amount: int) -> None:
    if not 1 <= amount <= MAX_AMOUNT:
        raise invalid_field("amount", f"must be from 1 to {MAX_AMOUNT:,}")


def _is_text(text: str, longest: int) -> bool:
    return len(text) <= longest and text.isprintable()
