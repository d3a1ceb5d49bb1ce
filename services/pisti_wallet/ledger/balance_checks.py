"""For the audit: reads one snapshot of the wallet's database, and checks it against itself."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter

from sqlalchemy import select

from pisti_contracts import wallet_pb2 as pb
from pisti_contracts.table_pb2 import TableSpec
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction
from pisti_wallet import schema
from pisti_wallet.feed import checks as feed_checks
from pisti_wallet.grants import rules as grants
from pisti_wallet.ledger import rules
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.ledger.rules import Entry, House, Kind, Posting, Purse, Record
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
    purses: set[str] = field(default_factory=set)
    welcomed: set[str] = field(default_factory=set)
    closed: set[str] = field(default_factory=set)


def read(transaction: Transaction) -> Books:
    books = Books()
    books.faults += _read_holds(transaction, books)
    books.faults += _read_postings(transaction, books)
    books.faults += _voiding_faults(books)
    books.faults += _reversal_faults(transaction, books)
    books.faults += _purse_faults(transaction, books)
    books.faults += _projection_faults(transaction, books)
    books.faults += _announcement_faults(transaction, books)
    books.faults += feed_checks.faults(transaction)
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
    total = 0
    unbooked = set(books.holds)
    for key, records in ledger_store.every_posting(transaction):
        entries = sorted(record.entry for record in records)
        if excess := sum(entry.amount + entry.held for entry in entries):
            total += excess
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
    if total:
        yield f"the ledger sums to {total}, not to zero"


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


def _purse_faults(transaction: Transaction, books: Books) -> Iterator[str]:
    rows = transaction.execute(select(*ledger_store.PURSE_COLUMNS))
    stored = {row[0]: Purse(*row[1:]) for row in rows}
    books.purses.update(stored)
    columns = schema.entries.c
    players = select(schema.entries).where(columns.account.not_in(list(House)))
    in_order = ledger_store.stream(transaction, players.order_by(columns.account, columns.line))
    for account_id, records in groupby(in_order, attrgetter("account")):
        purse, is_sound = Purse(), True
        for record in records:
            purse = purse.after(record.entry)
            if is_sound and (fault := _line_fault(record, purse)):
                is_sound = False
                yield f"account {account_id} {fault} at line {purse.lines}"
        if purse.is_closed and purse.balance:
            yield f"account {account_id} is closed, but has {purse.balance} chips"
        if stored.pop(account_id, Purse()) != purse:
            yield f"the purse of {account_id} differs from its entries; rebuild `balances`"
    for account_id, purse in stored.items():
        if purse != Purse():
            yield f"the purse of {account_id} has no entries behind it; rebuild `balances`"


def _line_fault(record: Record, after: Purse) -> str | None:
    if record.line != after.lines:
        return "has a gap in its statement"
    if record.balance != after.balance:
        return "shows a balance that its entries do not give"
    return "is overdrawn" if after.balance < 0 or after.held < 0 else None


def _projection_faults(transaction: Transaction, books: Books) -> Iterator[str]:
    rows = transaction.execute(select(schema.open_holds)).all()
    watched = {row.table_id for row in rows}
    books.opened.update(row.table_id for row in rows if row.has_opened)
    unended = books.holds.keys() - books.endings.keys()
    for table_id in sorted(unended - watched):
        yield f"the hold of table {table_id} is orphaned: nothing watches it; rebuild `open_holds`"
    for table_id in sorted(watched - unended):
        yield f"table {table_id} is listed as held, but is not; rebuild `open_holds`"
    gain = sum(map(stakes.bots_gain, books.endings.values()))
    for records in books.voidings.values():
        gain += stakes.bots_gain([record.entry for record in records])
    if (stored := holds.bot_gain(transaction)) != gain:
        yield f"the bots gained {gain} chips, not {stored}; rebuild `bot_gains`"


def _announcement_faults(transaction: Transaction, books: Books) -> Iterator[str]:
    published = defaultdict[str, Counter[str]](Counter)
    for envelope in outbox.read_all(transaction, "wallet"):
        published[envelope.type][envelope.key] += 1
    returned = [key for key, entries in books.endings.items() if stakes.is_return(entries)]
    for event, table_ids in (
        (pb.StakesHeld.DESCRIPTOR, list(books.holds)),
        (pb.StakesRefused.DESCRIPTOR, list(books.refused)),
        (pb.StakesReturned.DESCRIPTOR, [*returned, *books.voidings]),
    ):
        times, expected = published[event.full_name], Counter(table_ids)
        for table_id in sorted((times - expected) | (expected - times)):
            yield (
                f"{event.name} was published {times[table_id]} times "
                f"for table {table_id}, not {expected[table_id]}"
            )
