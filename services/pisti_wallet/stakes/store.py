"""Holds in the database: answering a request for stakes once, and ending a hold once."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Final, NamedTuple

from sqlalchemy import func, select

from pisti_contracts import wallet_pb2 as pb
from pisti_contracts.matchmaking_pb2 import StakesRequested
from pisti_contracts.table_pb2 import TableClosed, TableSpec
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_platform.ids import shard_of
from pisti_platform.storage.database import Transaction
from pisti_wallet.grants import rules as grants
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.ledger.rules import Posting
from pisti_wallet.schema import bot_gains, holds, open_holds
from pisti_wallet.stakes import rules
from pisti_wallet.stakes.rules import Hold

# A new hold counts as checked when its table is due, which is a minute ahead at most.
_AHEAD_MS: Final = 120_000


class Admission(NamedTuple):
    """What the accounts service said of a table's people, by account."""

    rates: dict[str, int]
    refusals: dict[str, str]


def is_answered(transaction: Transaction, table_id: str) -> bool:
    known = select(holds.c.table_id).where(holds.c.table_id == table_id)
    return transaction.execute(known).first() is not None


def find_all(transaction: Transaction, table_ids: Collection[str]) -> dict[str, Hold]:
    """Those that were not refused."""
    rows = transaction.execute(
        select(holds).where(holds.c.table_id.in_(table_ids), holds.c.rates.is_not(None))
    )
    return {table_id: Hold(TableSpec.FromString(spec), rates) for table_id, spec, rates in rows}


def answer(
    transaction: Transaction,
    request: StakesRequested,
    admission: Admission,
    welcome_chips: int,
    now_ms: int,
) -> None:
    """Holds every seat's stake or none, unless the request has had its answer."""
    spec = request.spec
    if not _is_first_answer(transaction, spec.table_id):
        return
    if now_ms > spec.open_by_ms:
        _refuse(transaction, spec, {})
        return
    # Whoever may stake has a full account, whose registration we may not have heard of yet.
    welcomes = [grants.welcome(account_id, welcome_chips) for account_id in admission.rates]
    ledger_store.post(transaction, welcomes, now_ms)
    refusals = dict(admission.refusals)
    for account_id, purse in ledger_store.lock_purses(transaction, admission.rates).items():
        if purse.is_closed:
            refusals[account_id] = "account_not_found"
        elif purse.balance < max(request.minimum_balance, spec.stake):
            refusals[account_id] = "insufficient_chips"
    if refusals:
        _refuse(transaction, spec, refusals)
        return
    _record(transaction, spec, admission.rates)
    ledger_store.post(transaction, [rules.holding(spec)], now_ms)
    transaction.insert_rows(open_holds, [(spec.table_id, spec.open_by_ms, False, 1)])
    transaction.emit(spec.table_id, pb.StakesHeld(table_id=spec.table_id))


def refuse_unanswered(transaction: Transaction, spec: TableSpec) -> None:
    if _is_first_answer(transaction, spec.table_id):
        _refuse(transaction, spec, {})


def end(transaction: Transaction, closings: Sequence[TableClosed], now_ms: int) -> None:
    """We hear of an outcome by event and also by asking the table, so only the first counts."""
    _follow_up(transaction, _book_endings(transaction, closings, now_ms))


def void(transaction: Transaction, voided: Sequence[MatchVoided], now_ms: int) -> None:
    """Settles first if need be, so that the ledger reads the same whichever event comes first."""
    closings = [TableClosed(spec=one.spec, outcome=one.outcome) for one in voided]
    booked = _book_endings(transaction, closings, now_ms)
    for one in voided:
        key = rules.END_PREFIX + one.spec.table_id
        settled = sorted(record.entry for record in ledger_store.records_under(transaction, [key]))
        if settled and not rules.is_return(settled):
            purses = ledger_store.lock_purses(transaction, rules.people_of(one.spec))
            balances = {account_id: purse.balance for account_id, purse in purses.items()}
            booked += ledger_store.post(
                transaction, [rules.voiding(one.spec, settled, balances)], now_ms
            )
    _follow_up(transaction, booked)


def unchecked_since(
    transaction: Transaction, since_ms: int, now_ms: int, limit: int
) -> list[TableSpec]:
    """Also those last checked far ahead of now, before the clock was set back."""
    specs = transaction.execute(
        select(holds.c.spec)
        .join(open_holds, open_holds.c.table_id == holds.c.table_id)
        .where(
            (open_holds.c.checked_ms < since_ms) | (open_holds.c.checked_ms > now_ms + _AHEAD_MS)
        )
        .order_by(open_holds.c.checked_ms)
        .limit(limit)
    )
    return [TableSpec.FromString(spec) for spec in specs.scalars()]


def mark_checked(transaction: Transaction, table_id: str, now_ms: int) -> None:
    transaction.execute(
        open_holds.update().where(open_holds.c.table_id == table_id).values(checked_ms=now_ms)
    )


def count_open(transaction: Transaction) -> int:
    return int(transaction.execute(select(func.count()).select_from(open_holds)).scalar_one())


def bot_gain(transaction: Transaction) -> int:
    return int(transaction.execute(select(func.sum(bot_gains.c.chips))).scalar() or 0)


def _is_first_answer(transaction: Transaction, table_id: str) -> bool:
    transaction.lock(f"stakes {table_id}")
    return not is_answered(transaction, table_id)


def _record(transaction: Transaction, spec: TableSpec, rates: Mapping[str, int] | None) -> None:
    row = {"table_id": spec.table_id, "spec": spec.SerializeToString(), "rates": rates}
    transaction.execute(holds.insert().values(row))


def _refuse(transaction: Transaction, spec: TableSpec, refusals: Mapping[str, str]) -> None:
    _record(transaction, spec, None)
    refused = [pb.RefusedStake(account_id=key, code=code) for key, code in sorted(refusals.items())]
    transaction.emit(spec.table_id, pb.StakesRefused(table_id=spec.table_id, refused=refused))


def _book_endings(
    transaction: Transaction, closings: Sequence[TableClosed], now_ms: int
) -> list[Posting]:
    staked = {closed.spec.table_id: closed for closed in closings if closed.spec.stake}
    if not staked:
        return []
    for table_id in sorted(staked):
        # A table that was given up can be heard of before the request for its stakes.
        if staked[table_id].outcome.void_reason:
            refuse_unanswered(transaction, staked[table_id].spec)
    held = find_all(transaction, staked)
    endings = [rules.ending(held[key], staked[key].outcome) for key in staked if key in held]
    booked = ledger_store.post(transaction, endings, now_ms)
    transaction.execute(open_holds.delete().where(open_holds.c.table_id.in_(held)))
    return booked


def _follow_up(transaction: Transaction, booked: Sequence[Posting]) -> None:
    _add_bot_gains(transaction, booked)
    for posting in booked:
        if rules.is_return(posting.entries):
            transaction.emit(posting.reference, pb.StakesReturned(table_id=posting.reference))


def _add_bot_gains(transaction: Transaction, booked: Sequence[Posting]) -> None:
    by_shard = Counter[int]()
    for posting in booked:
        if gain := rules.bots_gain(posting.entries):
            by_shard[shard_of(posting.reference)] += gain
    if by_shard:
        insert = transaction.insert(bot_gains).values(sorted(by_shard.items()))
        total = {"chips": bot_gains.c.chips + insert.excluded.chips}
        transaction.execute(insert.on_conflict_do_update(index_elements=["shard"], set_=total))
