"""A table's stakes: how they are held, and who gets them.

A hold has one ending, since settling, releasing and expiring all post under the same key. Voiding
a settled match is a further posting, which undoes the settlement.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Final, NamedTuple

from pisti_contracts.table_pb2 import VOID_REASON_NOT_OPENED, Outcome, TableSpec
from pisti_wallet.ledger.rules import Entry, House, Kind, Posting, is_player

BASIS_POINTS: Final = 10_000
HOLD_PREFIX: Final = "hold/"
END_PREFIX: Final = "end/"
VOID_PREFIX: Final = "void/"
# In the order in which a table's postings are made.
PREFIXES: Final = (HOLD_PREFIX, END_PREFIX, VOID_PREFIX)
RETURNS: Final = (Kind.RELEASED, Kind.EXPIRED, Kind.VOIDED)


class Hold(NamedTuple):
    spec: TableSpec
    # Each person's commission in basis points, fixed on sitting down.
    rates: dict[str, int]


def people_of(spec: TableSpec) -> list[str]:
    return [seat.account_id for seat in spec.seats if seat.account_id]


def seal(spec: bytes, rates: Mapping[str, int] | None) -> str:
    """No event holds the rates, so the audit has only this to check them by."""
    return hashlib.sha256(spec + json.dumps(rates, sort_keys=True).encode()).hexdigest()[:32]


def commission_on(share: int, rate: int) -> int:
    """Rounded down, so a fraction of a chip is the player's."""
    return share * rate // BASIS_POINTS


def holding(spec: TableSpec) -> Posting:
    entries = (Entry(owner, Kind.STAKE, -stake, stake) for owner, stake in _stakes(spec))
    return _posting(HOLD_PREFIX, spec, tuple(entries))


def ending(hold: Hold, outcome: Outcome) -> Posting:
    if not outcome.void_reason:
        return _posting(END_PREFIX, hold.spec, tuple(_settlement(hold, outcome)))
    kind = Kind.EXPIRED if outcome.void_reason == VOID_REASON_NOT_OPENED else Kind.RELEASED
    entries = (Entry(owner, kind, stake, -stake) for owner, stake in _stakes(hold.spec))
    return _posting(END_PREFIX, hold.spec, tuple(entries))


def voiding(spec: TableSpec, settled: Sequence[Entry], balances: Mapping[str, int]) -> Posting:
    """Undoes each account's gain or loss. What a winner no longer has free, the house makes up."""
    entries, spent = [], 0
    for entry in settled:
        amount = -(entry.amount + entry.held)
        if is_player(entry.account):
            missing = max(0, -amount - balances[entry.account])
            amount, spent = amount + missing, spent + missing
        entries.append(Entry(entry.account, Kind.VOIDED, amount, 0, -entry.commission))
    if spent:
        entries.append(Entry(House.WRITE_OFFS, Kind.VOIDED, -spent))
    return _posting(VOID_PREFIX, spec, tuple(entries))


def keys_of(table_id: str) -> list[str]:
    return [prefix + table_id for prefix in PREFIXES]


def table_of(key: str) -> str:
    """Empty unless the posting concerns a table's stakes."""
    return key.partition("/")[2] if key.startswith(PREFIXES) else ""


def is_return(entries: Sequence[Entry]) -> bool:
    return entries[0].kind in RETURNS


def bots_gain(entries: Sequence[Entry]) -> int:
    return sum(e.amount + e.held for e in entries if e.account == House.BOTS)


def _posting(prefix: str, spec: TableSpec, entries: tuple[Entry, ...]) -> Posting:
    return Posting(prefix + spec.table_id, entries, spec.table_id, spec.lounge)


def _stakes(spec: TableSpec) -> Iterator[tuple[str, int]]:
    people = people_of(spec)
    yield from ((account_id, spec.stake) for account_id in people)
    if bots := len(spec.seats) - len(people):
        yield House.BOTS, bots * spec.stake


def _settlement(hold: Hold, outcome: Outcome) -> Iterator[Entry]:
    stake = hold.spec.stake
    # Half of the seats win, so each one's share of the pot is two stakes and nothing is left over.
    share = 2 * stake
    commissions = bots_staked = bots_won = 0
    for number, (seat, result) in enumerate(zip(hold.spec.seats, outcome.seats, strict=True)):
        side_won = number % 2 == outcome.winner
        if side_won and (result.left or not seat.account_id):
            bots_won += share
        if not seat.account_id:
            bots_staked += stake
        elif result.left or not side_won:
            yield Entry(seat.account_id, Kind.LEFT if result.left else Kind.LOST, 0, -stake)
        else:
            commission = commission_on(share, hold.rates[seat.account_id])
            commissions += commission
            yield Entry(seat.account_id, Kind.WON, share - commission, -stake, commission)
    if commissions:
        yield Entry(House.COMMISSION, Kind.SETTLED, commissions)
    if bots_staked or bots_won:
        yield Entry(House.BOTS, Kind.SETTLED, bots_won, -bots_staked)
