"""Holds in the database: the one answer to each request for stakes, and each hold's one ending."""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from typing import Final

from sqlalchemy import func, select

from pisti_contracts import wallet_pb2 as pb
from pisti_contracts.table_pb2 import TableClosed, TableSpec
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_platform.ids import shard_of
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.ledger.rules import Posting
from pisti_wallet.schema import bot_gains, holds, open_holds
from pisti_wallet.stakes import rules
from pisti_wallet.stakes.rules import Hold

_IS_MEANT: Final = is_among(holds.c.table_id, "ids")
_ANSWERED: Final = select(holds.c.table_id).where(_IS_MEANT)
_HELD: Final = select(holds.c.table_id, holds.c.spec, holds.c.rates).where(
    _IS_MEANT, holds.c.rates.is_not(None)
)
_ADD: Final = holds.insert()
_CLOSE: Final = open_holds.delete().where(is_among(open_holds.c.table_id, "ids"))


def is_answered(transaction: Transaction, table_id: str) -> bool:
    known = select(holds.c.table_id).where(holds.c.table_id == table_id)
    return transaction.execute(known).first() is not None


def find_all(transaction: Transaction, table_ids: Collection[str]) -> dict[str, Hold]:
    """Those that were not refused."""
    rows = transaction.execute(_HELD, ids=list(table_ids))
    return {table_id: Hold(TableSpec.FromString(spec), rates) for table_id, spec, rates in rows}


def lock_answers(transaction: Transaction, specs: Sequence[TableSpec]) -> dict[str, TableSpec]:
    """Gives the tables that have had no answer. Nobody else can give them one until we commit."""
    by_id = {spec.table_id: spec for spec in specs}
    if not by_id:
        return {}
    transaction.lock(*(f"stakes {table_id}" for table_id in sorted(by_id)))
    for table_id in transaction.execute(_ANSWERED, ids=list(by_id)).scalars():
        del by_id[table_id]
    return by_id


def add_holds(transaction: Transaction, held: Sequence[Hold]) -> None:
    if held:
        transaction.connection.execute(_ADD, [_row(*hold) for hold in held])
        watch(transaction, [hold.spec for hold in held])


def watch(
    transaction: Transaction, specs: Iterable[TableSpec], opened: Container[str] = ()
) -> None:
    rows = [(spec.table_id, spec.open_by_ms, spec.table_id in opened, 1) for spec in specs]
    transaction.insert_rows(open_holds, rows)


def refuse(transaction: Transaction, spec: TableSpec, refusals: Mapping[str, str]) -> None:
    transaction.execute(_ADD, **_row(spec, None))
    refused = [pb.RefusedStake(account_id=key, code=code) for key, code in sorted(refusals.items())]
    transaction.emit(spec.table_id, pb.StakesRefused(table_id=spec.table_id, refused=refused))


def end(transaction: Transaction, closings: Sequence[TableClosed], now_ms: int) -> None:
    """An outcome also comes with a voiding, so only the first counts."""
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


def count_open(transaction: Transaction) -> int:
    return int(transaction.execute(select(func.count()).select_from(open_holds)).scalar_one())


def bot_gain(transaction: Transaction) -> int:
    return int(transaction.execute(select(func.sum(bot_gains.c.chips))).scalar() or 0)


def _row(spec: TableSpec, rates: Mapping[str, int] | None) -> dict[str, object]:
    stored = spec.SerializeToString()
    seal = rules.seal(stored, rates)
    return {"table_id": spec.table_id, "spec": stored, "rates": rates, "seal": seal}


def _book_endings(
    transaction: Transaction, closings: Sequence[TableClosed], now_ms: int
) -> list[Posting]:
    staked = {closed.spec.table_id: closed for closed in closings if closed.spec.stake}
    if not staked:
        return []
    # A table that was given up can be heard of before the request for its stakes.
    given_up = [closed.spec for closed in staked.values() if closed.outcome.void_reason]
    for spec in lock_answers(transaction, given_up).values():
        refuse(transaction, spec, {})
    held = find_all(transaction, staked)
    endings = [rules.ending(held[key], staked[key].outcome) for key in staked if key in held]
    booked = ledger_store.post(transaction, endings, now_ms)
    transaction.execute(_CLOSE, ids=list(held))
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
    transaction.insert_rows(bot_gains, sorted(by_shard.items()), adding=True)
