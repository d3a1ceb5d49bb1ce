"""Double-entry bookkeeping in whole chips.

A posting is a set of entries that sum to zero, made at most once for its key. An entry changes one
account's free chips and its staked chips. A player's entries are the lines of their statement.
"""

from collections.abc import Iterable, Iterator, MutableMapping
from enum import StrEnum, auto
from typing import Final, NamedTuple

HOUSE_PREFIX: Final = "house:"


class House(StrEnum):
    """Every chip enters and leaves the game through one of these. They may go below zero."""

    WELCOME = "house:welcome"
    DAILY_BONUS = "house:daily_bonus"
    GRANTS = "house:grants"
    PRIZES = "house:prizes"
    COMMISSION = "house:commission"
    BOTS = "house:bots"
    CLOSED_ACCOUNTS = "house:closed_accounts"
    WRITE_OFFS = "house:write_offs"


class Kind(StrEnum):
    WELCOME = auto()
    DAILY_BONUS = auto()
    GRANT = auto()
    REVERSAL = auto()
    PRIZE = auto()
    STAKE = auto()
    WON = auto()
    LOST = auto()
    LEFT = auto()
    RELEASED = auto()
    EXPIRED = auto()
    VOIDED = auto()
    ACCOUNT_CLOSED = auto()
    FORFEITED = auto()
    # The house's side of a match that was played out.
    SETTLED = auto()


class Entry(NamedTuple):
    account: str
    kind: str
    amount: int
    held: int = 0
    # For the statement only: `amount` is net of it, and the house has its own entry.
    commission: int = 0


class Posting(NamedTuple):
    key: str
    entries: tuple[Entry, ...]
    reference: str = ""
    note: str = ""


class Purse(NamedTuple):
    """What a player's entries add up to."""

    balance: int = 0
    held: int = 0
    lines: int = 0
    is_closed: bool = False

    def after(self, entry: Entry) -> "Purse":
        return Purse(
            self.balance + entry.amount,
            self.held + entry.held,
            self.lines + 1,
            self.is_closed or entry.kind == Kind.ACCOUNT_CLOSED,
        )


class Record(NamedTuple):
    """An entry as it is stored. The house's have no line or balance, so they wait for nothing."""

    key: str
    account: str
    kind: str
    amount: int
    held: int
    commission: int
    reference: str
    note: str
    at_ms: int
    line: int | None
    balance: int | None

    @property
    def entry(self) -> Entry:
        return Entry(self.account, self.kind, self.amount, self.held, self.commission)


class BrokenPosting(Exception):
    """It would make or lose chips, or overdraw a player."""


def is_player(account: str) -> bool:
    return not account.startswith(HOUSE_PREFIX)


def players_in(postings: Iterable[Posting]) -> set[str]:
    return {e.account for posting in postings for e in posting.entries if is_player(e.account)}


def closing(account_id: str) -> Posting:
    return Posting(f"closed/{account_id}", (Entry(account_id, Kind.ACCOUNT_CLOSED, 0),))


def forfeit(account_id: str, amount: int, after_line: int) -> Posting:
    entries = (
        Entry(account_id, Kind.FORFEITED, -amount),
        Entry(House.CLOSED_ACCOUNTS, Kind.FORFEITED, amount),
    )
    return Posting(f"forfeit/{account_id}/{after_line}", entries)


def book(purses: MutableMapping[str, Purse], posting: Posting, at_ms: int) -> Iterator[Record]:
    """Applies the posting to the purses. What reaches a closed account goes on to the house."""
    if sum(entry.amount + entry.held for entry in posting.entries):
        raise BrokenPosting(f"{posting.key} does not sum to zero")
    forfeits = []
    for entry in posting.entries:
        line = balance = None
        if is_player(entry.account):
            purse = purses[entry.account] = purses[entry.account].after(entry)
            line, balance = purse.lines, purse.balance
            if balance < 0 or purse.held < 0:
                raise BrokenPosting(f"{posting.key} overdraws {entry.account}")
            if purse.is_closed and balance:
                forfeits.append(forfeit(entry.account, balance, line))
        yield Record(posting.key, *entry, posting.reference, posting.note, at_ms, line, balance)
    for follow_up in forfeits:
        yield from book(purses, follow_up, at_ms)
