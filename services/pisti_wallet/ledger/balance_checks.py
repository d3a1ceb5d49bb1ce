"""For the audit: reads a slice of the ledger, and checks it against itself."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from sqlalchemy import func, select

from pisti_contracts import wallet_pb2 as pb
from pisti_contracts.table_pb2 import TableSpec
from pisti_platform.auditing.slice import Slice
from pisti_platform.storage.database import Transaction
from pisti_wallet import schema
from pisti_wallet.grants import rules as grants
from pisti_wallet.ledger import rules
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.ledger.rules import Entry, House, Kind, Posting, Record
from pisti_wallet.stakes import rules as stakes
from pisti_wallet.stakes import store as holds
from pisti_wallet.stakes.rules import Hold


@dataclass
class Books:
    """What the audit goes on to compare with other services' events. Entries are sorted."""

    faults: list[str] = field(default_factory=list)
    holds: dict[str, Hold] = field(default_factory=dict)
    refused: set[str] = field(default_factory=set)
    # The open holds that will never be reported as overdue.
    opened: set[str] = field(default_factory=set)
    # By table id.
    endings: dict[str, list[Entry]] = field(default_factory=dict)
    voidings: dict[str, list[Record]] = field(default_factory=dict)
    # By the posting's key.
    prizes: dict[str, Posting] = field(default_factory=dict)
    refunds: dict[str, Record] = field(default_factory=dict)
    # By the key of the grant.
    reversals: dict[str, list[Record]] = field(default_factory=dict)
    # Account ids.
    welcomed: set[str] = field(default_factory=set)
    closed: set[str] = field(default_factory=set)


def total_faults(transaction: Transaction) -> list[str]:
    """About the sums over the whole ledger, which the database works out."""
    columns, faults = schema.entries.c, []
    chips = select(func.coalesce(func.sum(columns.amount + columns.held), 0))
    if total := transaction.execute(chips).scalar_one():
        faults.append(f"the ledger sums to {total}, not to zero")
    has_ended = columns.key.startswith(stakes.END_PREFIX) | columns.key.startswith(
        stakes.VOID_PREFIX
    )
    gain = transaction.execute(chips.where(columns.account == House.BOTS, has_ended)).scalar_one()
    if (stored := holds.bot_gain(transaction)) != gain:
        faults.append(f"the bots gained {gain} chips, not {stored}; rebuild `bot_gains`")
    return faults


def read(part: Slice) -> Books:
    books = Books()
    books.faults += part.read(_read_holds, books)
    books.faults += part.read(_read_postings, books)
    books.faults += _voiding_faults(books)
    books.faults += part.read(_reversal_faults, books)
    books.faults += part.read(_projection_faults, books)
    books.faults += _announcement_faults(part, books)
    return books


def _read_holds(transaction: Transaction, books: Books) -> Iterator[str]:
    for table_id, spec, rates, seal in transaction.execute(select(schema.holds)):
        if seal not in (None, stakes.seal(spec, rates)):
            yield f"the answer about the stakes of table {table_id} was changed"
        if rates is None:
            books.refused.add(table_id)
        else:
            books.holds[table_id] = Hold(TableSpec.FromString(spec), rates)


def _read_postings(transaction: Transaction, books: Books) -> Iterator[str]:
    unbooked = set(books.holds)
    for key, records in ledger_store.every_posting(transaction):
        entries = sorted(record.entry for record in records)
        if excess := sum(entry.amount + entry.held for entry in entries):
            yield f"posting {key} sums to {excess}, not to zero"
        yield from _label_faults(books, key, records)
        if key.startswith(stakes.HOLD_PREFIX):
            unbooked.discard(table_id := key.removeprefix(stakes.HOLD_PREFIX))
            if not (hold := books.holds.get(table_id)):
                yield f"chips are held for table {table_id}, which has no hold"
            elif entries != sorted(stakes.holding(hold.spec).entries):
                yield f"the chips held for table {table_id} are not its stakes"
        elif key.startswith(stakes.END_PREFIX):
            books.endings[key.removeprefix(stakes.END_PREFIX)] = entries
        elif key.startswith(stakes.VOID_PREFIX):
            books.voidings[key.removeprefix(stakes.VOID_PREFIX)] = records
        elif key.startswith(reversed_prefix := grants.reversal_key("")):
            books.reversals[key.removeprefix(reversed_prefix)] = records
        else:
            yield from _read_gift_or_closing(books, key, records)
    for table_id in sorted(unbooked):
        yield f"table {table_id} has a hold, but no chips were held"


def _label_faults(books: Books, key: str, records: list[Record]) -> Iterator[str]:
    """About the columns that move no chips."""
    for column in ("reference", "note", "at_ms"):
        if len({getattr(record, column) for record in records}) > 1:
            yield f"the entries of posting {key} differ in their {column}"
    for record in records:
        if not rules.is_player(record.account) and (record.line, record.balance) != (None, None):
            yield f"posting {key} gives {record.account} a line or a balance"
    if hold := books.holds.get(stakes.table_of(key)):
        yield from _mislabelled(records[0], stakes.holding(hold.spec))


def _mislabelled(record: Record, proper: Posting) -> Iterator[str]:
    for column in ("reference", "note"):
        if getattr(record, column) != getattr(proper, column):
            yield f"posting {record.key} has the wrong {column}"


def _read_gift_or_closing(books: Books, key: str, records: list[Record]) -> Iterator[str]:
    """It must be a well-formed one, between a player and the right house account."""
    mine = next((record for record in records if rules.is_player(record.account)), None)
    proper, name = None, key.partition("/")[2]
    match mine:
        case Record(kind=Kind.WELCOME):
            books.welcomed.add(mine.account)
            proper = grants.welcome(mine.account, mine.amount)
        case Record(kind=Kind.DAILY_BONUS):
            proper = grants.daily_bonus(mine.account, mine.amount, mine.at_ms)
        case Record(kind=Kind.GRANT):
            proper = grants.gift(Kind.GRANT, name, mine.account, mine.amount, note=mine.note)
            if name.startswith(grants.REFUND_PREFIX):
                books.refunds[key] = mine
                # Earlier releases gave a refund no reference.
                proper = proper._replace(reference=mine.reference and name.split("/")[1])
        case Record(kind=Kind.PRIZE):
            labels = mine.reference, mine.note
            proper = grants.gift(Kind.PRIZE, name, mine.account, mine.amount, *labels)
            books.prizes[key] = proper
        case Record(kind=Kind.ACCOUNT_CLOSED):
            books.closed.add(mine.account)
            proper = rules.closing(mine.account)
        case Record(kind=Kind.FORFEITED, line=int(line)):
            proper = rules.forfeit(mine.account, -mine.amount, line - 1)
    entries = sorted(record.entry for record in records)
    if proper and (key, entries) == (proper.key, sorted(proper.entries)):
        yield from _mislabelled(records[0], proper)
    else:
        yield f"posting {key} is none that the wallet makes"


def _voiding_faults(books: Books) -> Iterator[str]:
    for table_id, records in books.voidings.items():
        hold, settled = books.holds.get(table_id), books.endings.get(table_id)
        if not hold or not settled or stakes.is_return(settled):
            yield f"table {table_id} was refunded, but never settled"
            continue
        before = {
            one.account: one.balance - one.amount for one in records if one.balance is not None
        }
        proper = stakes.voiding(hold.spec, settled, defaultdict(int, before))
        if sorted(record.entry for record in records) != sorted(proper.entries):
            yield f"table {table_id} was refunded wrongly"


def _reversal_faults(transaction: Transaction, books: Books) -> Iterator[str]:
    for key, records in books.reversals.items():
        first, granted = records[0], ledger_store.gift_record(transaction, key)
        proper = grants.cancellation(key, first.note)
        if granted and granted.kind == Kind.GRANT:
            before = sum(one.balance - one.amount for one in records if one.balance is not None)
            proper = grants.reversal(granted, before, first.note)
        if sorted(record.entry for record in records) != sorted(proper.entries):
            yield f"posting {first.key} is not the reversal of its grant"
        else:
            yield from _mislabelled(first, proper)


def _projection_faults(transaction: Transaction, books: Books) -> Iterator[str]:
    rows = transaction.execute(select(schema.open_holds)).all()
    watched = {row.table_id for row in rows}
    books.opened.update(row.table_id for row in rows if row.has_opened)
    unended = books.holds.keys() - books.endings.keys()
    for table_id in sorted(unended - watched):
        yield f"the hold of table {table_id} is orphaned: nothing watches it; rebuild `open_holds`"
    for table_id in sorted(watched - unended):
        yield f"table {table_id} is listed as held, but is not; rebuild `open_holds`"


def _announcement_faults(part: Slice, books: Books) -> Iterator[str]:
    returned = [key for key, entries in books.endings.items() if stakes.is_return(entries)]
    for event, table_ids in (
        (pb.StakesHeld, list(books.holds)),
        (pb.StakesRefused, list(books.refused)),
        (pb.StakesReturned, [*returned, *books.voidings]),
    ):
        times, expected = Counter(one.key for one in part.emitted(event)), Counter(table_ids)
        for table_id in sorted((times - expected) | (expected - times)):
            yield (
                f"{event.DESCRIPTOR.name} was published {times[table_id]} times "
                f"for table {table_id}, not {expected[table_id]}"
            )
